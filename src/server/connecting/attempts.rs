//! An attempt to connect, until its person confirms the profile that was found.
//!
//! It is kept in the database, so that any instance can go on with it, and belongs to the sign-in that began it.

use serde::{Deserialize, Serialize};

use super::Connector;
use crate::{
    plan::{
        AccountKey, Code, Error, Result, Role,
        connection::{Remote, Route},
    },
    server::{
        auth::Caller,
        db,
        networks::{Authorization, Credentials},
        publishing::NewConnection,
    },
    wire::connecting::{Choice, Outcome},
};

/// For each step.
const LASTS_SECONDS: i64 = 15 * 60;

#[derive(Serialize, Deserialize)]
pub(super) enum Attempt {
    AtTheNetwork(Authorization),
    Found { credentials: Credentials, remotes: Vec<Remote>, are_pages: bool },
    Failed { reason: String, is_for_a_page: bool },
}

fn purpose(caller: &Caller, account: AccountKey) -> String {
    format!("attempt {} {account}", caller.secret)
}

impl Connector {
    pub(super) async fn attempt(
        &self,
        db: &mut db::Connection,
        caller: &Caller,
        account: AccountKey,
    ) -> Result<Option<Attempt>> {
        let sealed = db::connecting::attempt(db, caller.secret, account, self.clock.now()).await?;
        Ok(sealed.and_then(|sealed| self.key.open(&purpose(caller, account), &sealed)))
    }

    pub(super) async fn set_attempt(
        &self,
        caller: &Caller,
        account: AccountKey,
        attempt: Option<&Attempt>,
    ) -> Result<()> {
        let (mut transaction, now) = (self.db.writer().await?, self.clock.now());
        if !db::secrets::exists(&mut transaction, caller.secret).await? {
            return Err(Error::signed_out());
        }
        db::connecting::remove_attempt(&mut transaction, caller.secret, account, now).await?;
        if let Some(attempt) = attempt {
            let (sealed, until) =
                (self.key.seal(&purpose(caller, account), attempt)?, now.plus(LASTS_SECONDS));
            db::connecting::save_attempt(&mut transaction, caller.secret, account, sealed, until).await?;
        }
        Ok(transaction.commit().await?)
    }

    pub async fn give_up(&self, caller: &Caller, account: AccountKey) -> Result<()> {
        self.set_attempt(caller, account, None).await
    }

    pub(super) async fn outcome(&self, caller: &Caller, account: AccountKey) -> Result<Option<Outcome>> {
        Ok(match self.attempt(&mut *self.db.reader().await?, caller, account).await? {
            Some(Attempt::Found { remotes, are_pages, .. }) => Some(Outcome::Found { remotes, are_pages }),
            Some(Attempt::Failed { reason, is_for_a_page }) => {
                Some(Outcome::Failed { reason, is_for_a_page })
            }
            Some(Attempt::AtTheNetwork(_)) | None => None,
        })
    }

    /// After a refusal the attempt stays, so that another of its pages can be chosen.
    pub async fn choose(&self, caller: &Caller, account: AccountKey, choice: Choice) -> Result<()> {
        self.check_may_connect(caller, account).await?;
        let lapsed =
            || Code::Conflict.because("That sign-in is no longer open. Sign in at the network again.");
        let attempt = self.attempt(&mut *self.db.reader().await?, caller, account).await?;
        let Some(Attempt::Found { credentials, remotes, .. }) = attempt else { return Err(lapsed()) };
        let remote = remotes.into_iter().find(|remote| remote.id == choice.remote).ok_or_else(lapsed)?;
        let owner = (choice.is_own || caller.role < Role::Admin).then_some(caller.person.id);
        self.store(account, NewConnection { route: Route::Direct, remote, credentials, owner }).await?;
        self.set_attempt(caller, account, None).await
    }

    /// However an account is connected, a link for it has had its day.
    pub(super) async fn store(&self, account: AccountKey, connection: NewConnection) -> Result<()> {
        self.publisher.connect(account, connection).await?;
        tracing::info!(%account, "connected");
        self.end_link(account).await
    }
}
