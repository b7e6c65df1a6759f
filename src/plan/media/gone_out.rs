//! The files that went out on an account stay as they were, while the post waits for its other accounts.

use super::Media;
use crate::plan::{AccountKey, Code, Content, MediaId, Result, Settings};

impl Content {
    /// An account that is posted both here and in `after`, and whose files differ between them.
    pub(in crate::plan) fn posted_with_other_files(&self, after: &Content) -> Option<AccountKey> {
        let place = |file: &Media| (file.id, file.placement.part);
        let differs = |account: &AccountKey| {
            after.posted.contains_key(account)
                && self.media_for(*account).map(place).ne(after.media_for(*account).map(place))
        };
        self.posted.keys().copied().find(differs)
    }

    pub(in crate::plan) fn check_posted_files_stay(
        &self,
        after: &Content,
        settings: &Settings,
    ) -> Result<()> {
        let Some(account) = self.posted_with_other_files(after) else { return Ok(()) };
        let message =
            format!("This has been posted on {}, so its files there are history.", settings.caption(account));
        Err(Code::AlreadyPosted.because(message).at("images"))
    }

    /// A file that comes late is for the accounts that are still to go.
    pub(super) fn for_those_waiting(&self, media: &Media, settings: &Settings) -> Media {
        let mut media = media.clone();
        if media.placement.accounts.is_empty() && !self.posted.is_empty() {
            media.placement.accounts = self.accounts_in_use(settings);
            media.placement.accounts.retain(|account| !self.posted.contains_key(account));
        }
        media
    }

    /// One that has gone out somewhere stays for those accounts.
    pub(in crate::plan) fn remove_media(&mut self, id: MediaId) {
        let Some(index) = self.media.iter().position(|file| file.id == id) else { return };
        let placement = &mut self.media[index].placement;
        let mut posted =
            self.posted.keys().copied().filter(|account| placement.includes(*account)).peekable();
        if posted.peek().is_none() {
            self.media.remove(index);
        } else {
            placement.accounts = posted.collect();
        }
    }

    /// Whether taking it off would change nothing.
    pub fn has_only_gone_out(&self, id: MediaId) -> bool {
        let accounts = self.media.iter().find(|file| file.id == id).map(|file| &file.placement.accounts);
        accounts.is_some_and(|accounts| {
            !accounts.is_empty() && accounts.iter().all(|account| self.posted.contains_key(account))
        })
    }
}
