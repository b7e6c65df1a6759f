//! Storing a connection whose credentials have been tried.

use super::{Publisher, tokens::purpose};
use crate::{
    plan::{
        AccountKey, Result, UserId,
        account::no_such_account,
        connection::{Connection, Remote, Route},
    },
    server::{
        db::{self, jobs::Task},
        networks::Credentials,
    },
};

pub struct NewConnection {
    pub route: Route,
    pub remote: Remote,
    pub credentials: Credentials,
    pub owner: Option<UserId>,
}

impl Publisher {
    /// It queues nothing. Connecting the same profile again keeps its queue, its owner and who may queue for it.
    pub async fn connect(&self, account: AccountKey, new: NewConnection) -> Result<()> {
        let NewConnection { route, remote, credentials, owner } = new;
        let sealed = self.key.seal(&purpose(account), &credentials)?;
        let mut transaction = self.db.writer().await?;
        let team = self.db.team(&mut transaction).await?;
        if !team.settings.has_account(account) {
            return Err(no_such_account("account", account));
        }
        let same = team.publishing.connections.get(&account).filter(|earlier| earlier.remote.id == remote.id);
        let connection = Connection {
            route,
            remote,
            owner: owner.or(same.and_then(|same| same.owner)),
            queuers: same.and_then(|same| same.queuers.clone()),
            ends_at: credentials.ends_at,
            outage: None,
        };
        db::connections::save(&mut transaction, account, &connection, sealed).await?;
        db::jobs::schedule(&mut transaction, Task::CheckConnection(account), self.clock.now()).await?;
        self.db.commit_and_announce(transaction).await
    }
}
