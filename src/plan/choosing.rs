//! Which accounts a post is for.

use std::collections::BTreeSet;

use super::{AccountKey, Content, Error, Field, Result, Settings, rules::write};

impl Content {
    /// The accounts that it is for, with or without copy as yet.
    pub fn accounts_in_use(&self, settings: &Settings) -> BTreeSet<AccountKey> {
        let mut in_use: BTreeSet<_> = self.texts().keys().filter_map(|field| field.account()).collect();
        in_use.extend(&self.emptied);
        match &self.chosen {
            Some(chosen) => in_use.extend(chosen.iter().filter(|account| settings.is_on(**account))),
            // Whoever wrote it for an occasional account, with a tool or in a sheet, has named them all.
            None if in_use.iter().any(|account| settings.is_on(*account) && !settings.is_usual(*account)) => {
            }
            None => {
                in_use.extend(settings.accounts().into_iter().filter(|account| settings.is_usual(*account)))
            }
        }
        in_use
    }

    /// From another account on its network, or else from the first that has copy. A thread is joined where there are none.
    pub fn copy_to_start_from(&self, account: AccountKey) -> Option<(AccountKey, String)> {
        let others = self.accounts().filter(|other| *other != account);
        let source = others.min_by_key(|other| other.network() != account.network())?;
        let copy = self.text(Field::Copy(source));
        let parts: Vec<&str> = source.network().parts(copy).into_iter().map(|part| &copy[part]).collect();
        let keeps_form = account.description().threads || parts.len() == 1;
        Some((source, if keeps_form { copy.to_owned() } else { parts.join("\n\n") }))
    }

    pub(super) fn add_account(&mut self, account: AccountKey, settings: &Settings) -> Result<()> {
        if !settings.is_on(account) {
            let message = format!("{} is not one of the team’s accounts.", settings.caption(account));
            return Err(Error::invalid("account", message));
        }
        let (field, mut chosen) = (Field::Copy(account), self.accounts_in_use(settings));
        if self.text(field).trim().is_empty()
            && let Some((_, copy)) = self.copy_to_start_from(account)
        {
            write(self, &[(field, copy)].into(), settings)?;
        }
        chosen.insert(account);
        self.chosen = Some(chosen);
        Ok(())
    }

    pub(super) fn remove_account(&mut self, account: AccountKey, settings: &Settings) -> Result<()> {
        let mut chosen = self.accounts_in_use(settings);
        write(self, &Field::of(account).map(|field| (field, String::new())).collect(), settings)?;
        chosen.remove(&account);
        self.chosen = Some(chosen);
        self.emptied.remove(&account);
        self.forget_media_for(account);
        if let Some(schedule) = &mut self.schedule {
            schedule.own.remove(&account);
        }
        Ok(())
    }
}
