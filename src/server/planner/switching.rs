//! Undoing an import retires the accounts that it brought, and redoing it brings them back.

use std::collections::BTreeSet;

use super::work::Work;
use crate::{
    plan::{AccountKey, Result, Role, account::AccountChange, team::SettingsChange},
    server::db,
};

impl Work<'_> {
    /// For the commands at `positions`, once their posts have been taken back. An editor's undo leaves the accounts.
    pub(super) async fn switch_accounts_back(&mut self, positions: &BTreeSet<i64>) -> Result<()> {
        let Some(first) = positions.first().filter(|_| self.check_role(Role::Admin).is_ok()) else {
            return Ok(());
        };
        for (position, account, was_turned_on) in db::imports::switched_accounts(self.db, *first).await? {
            if positions.contains(&position) && (!was_turned_on || self.can_do_without(account).await?) {
                self.team
                    .settings
                    .change(&SettingsChange::Account(account, AccountChange::On(!was_turned_on)))?;
            }
        }
        Ok(())
    }

    async fn can_do_without(&mut self, account: AccountKey) -> Result<bool> {
        let settings = &self.team.settings;
        let has_another =
            settings.accounts().into_iter().any(|other| other != account && settings.is_usual(other));
        let has_slots = settings.slots_of(Some(account)).next().is_some();
        let is_connected = self.team.publishing.connections.contains_key(&account);
        Ok(has_another
            && !has_slots
            && !is_connected
            && !db::posts::is_account_in_use(self.db, account).await?)
    }
}
