//! Putting files on a post, and saying where each goes.

use std::collections::BTreeSet;

use super::{Media, Placement};
use crate::plan::{AccountKey, Content, Error, MediaId, Result, Settings, account::no_such_account, limits};

impl Placement {
    /// As in "1.linkedin,x". Stored approvals hold a hash of it, so its form must not change.
    pub(in crate::plan) fn key(&self) -> String {
        let accounts: Vec<String> = self.accounts.iter().map(AccountKey::to_string).collect();
        format!("{}.{}", self.part, accounts.join(","))
    }

    /// With that one of the post's accounts put in or left out. `None` if it is the last.
    pub fn toggled(&self, account: AccountKey, all: &BTreeSet<AccountKey>) -> Option<Self> {
        let mut accounts = all.clone();
        accounts.retain(|other| self.includes(*other) != (*other == account));
        if accounts.is_empty() {
            return None;
        }
        if accounts == *all {
            accounts.clear();
        }
        Some(Self { accounts, part: self.part })
    }

    fn check(&self, settings: &Settings) -> Result<()> {
        match self.accounts.iter().find(|account| !settings.has_account(**account)) {
            Some(unknown) => Err(no_such_account("images", *unknown)),
            None => Ok(()),
        }
    }
}

impl Content {
    pub(in crate::plan) fn add_media(&mut self, media: &Media, settings: &Settings) -> Result<()> {
        media.placement.check(settings)?;
        if !self.media.iter().any(|held| held.id == media.id) {
            self.media.push(self.for_those_waiting(media, settings));
        }
        limits::check_count("images", self.media.len(), limits::IMAGES_ON_A_POST, "files on a post")
    }

    pub(in crate::plan) fn place_media(
        &mut self,
        placements: &[(MediaId, Placement)],
        settings: &Settings,
    ) -> Result<()> {
        for (id, placement) in placements {
            placement.check(settings)?;
            let gone = || Error::invalid("images", "That file is no longer on the post.");
            self.media
                .iter_mut()
                .find(|media| media.id == *id)
                .ok_or_else(gone)?
                .placement
                .clone_from(placement);
        }
        Ok(())
    }

    /// A file that was for that account alone goes with it: with no account named, it would be for all the others.
    pub(in crate::plan) fn forget_media_for(&mut self, account: AccountKey) {
        self.media.retain_mut(|Media { placement, .. }| {
            !(placement.accounts.remove(&account) && placement.accounts.is_empty())
        });
    }
}
