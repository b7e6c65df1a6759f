//! What can be done with a connection that exists: checking it, limiting who may queue for it, and ending it.

use std::collections::BTreeSet;

use super::{
    Connector,
    service::{may_manage, refusal},
};
use crate::{
    plan::{AccountKey, Code, Error, Result, UserId, connection::Connection},
    server::{auth::Caller, db},
};

fn check_may_manage(caller: &Caller, account: AccountKey) -> Result<()> {
    if may_manage(caller, account) {
        return Ok(());
    }
    Err(Code::Forbidden.because("That is for an admin, or the person whose profile it is."))
}

fn not_connected(account: AccountKey) -> Error {
    Code::NotFound.because(format!("The account {account} is not connected."))
}

impl Connector {
    /// A webhook gets a test event.
    pub async fn check(&self, caller: &Caller, account: AccountKey) -> Result<()> {
        check_may_manage(caller, account)?;
        caller.team.publishing.connections.get(&account).ok_or_else(|| not_connected(account))?;
        self.publisher.test_connection(account).await.map_err(refusal)
    }

    /// `None` lets every editor queue.
    pub async fn limit_queuers(
        &self,
        caller: &Caller,
        account: AccountKey,
        queuers: Option<BTreeSet<UserId>>,
    ) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        let team = self.db.team(&mut transaction).await?;
        let connection = team.publishing.connections.get(&account);
        let Some(own) = connection.filter(|connection| connection.owner == Some(caller.person.id)) else {
            return Err(
                Code::Forbidden.because("Only the person whose profile it is chooses who may queue for it.")
            );
        };
        let queuers = queuers.map(|ids| ids.into_iter().filter(|id| team.person(*id).is_some()).collect());
        db::connections::set_summary(&mut transaction, account, &Connection { queuers, ..own.clone() })
            .await?;
        self.db.commit_and_announce(transaction).await
    }

    pub async fn disconnect_as(&self, caller: &Caller, account: AccountKey) -> Result<()> {
        check_may_manage(caller, account)?;
        self.disconnect(account).await
    }

    /// Its queued posts leave the queue.
    pub async fn disconnect(&self, account: AccountKey) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        db::connections::find(&mut transaction, account).await?.ok_or_else(|| not_connected(account))?;
        db::connections::remove(&mut transaction, account, self.clock.now()).await?;
        tracing::info!(%account, "disconnected");
        self.db.commit_and_announce(transaction).await
    }
}
