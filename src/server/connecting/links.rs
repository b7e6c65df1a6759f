//! The link with which an admin asks somebody to connect their own profile. An account has one at most.

use super::Connector;
use crate::{
    plan::{AccountKey, Code, Instant, Result, Role, UserId},
    server::{
        auth::Caller,
        db::{
            self,
            secrets::{Grant, Kind},
        },
    },
};

impl Connector {
    /// Returns its secret.
    pub async fn make_link(&self, caller: &Caller, account: AccountKey) -> Result<String> {
        caller.role.require(Role::Admin)?;
        self.check_connectable(&caller.team, account)?;
        let (name, mut transaction) = (account.to_string(), self.db.writer().await?);
        db::secrets::revoke_named(&mut transaction, Kind::Connecting, &name).await?;
        let grant =
            Grant { name: &name, issuer: Some(caller.person.id), ..Grant::of(Kind::Connecting, None) };
        let issued = db::secrets::issue(&mut transaction, grant, self.clock.now()).await?;
        transaction.commit().await?;
        Ok(issued.secret)
    }

    /// It belongs to whoever opened it last, so an admin who tries it out does not use it up.
    pub async fn open_link(&self, caller: &Caller, account: AccountKey, secret: &str) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        let link = db::secrets::find(&mut transaction, Kind::Connecting, secret, self.clock.now()).await?;
        let lapsed =
            || Code::Forbidden.because("This link has expired or been used. Ask an admin for a new one.");
        let link = link.filter(|link| link.name == account.to_string()).ok_or_else(lapsed)?;
        db::secrets::hand_to(&mut transaction, link.id, caller.person.id).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn withdraw_link(&self, caller: &Caller, account: AccountKey) -> Result<()> {
        caller.role.require(Role::Admin)?;
        self.end_link(account).await
    }

    pub(super) async fn end_link(&self, account: AccountKey) -> Result<()> {
        if self.link_for(account).await?.is_none() {
            return Ok(());
        }
        let mut transaction = self.db.writer().await?;
        db::secrets::revoke_named(&mut transaction, Kind::Connecting, &account.to_string()).await?;
        Ok(transaction.commit().await?)
    }

    /// Who has opened it, and when it expires.
    pub(super) async fn link_for(&self, account: AccountKey) -> Result<Option<(Option<UserId>, Instant)>> {
        let db = &mut *self.db.reader().await?;
        db::secrets::named(db, Kind::Connecting, &account.to_string(), self.clock.now()).await
    }
}
