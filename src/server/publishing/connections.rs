//! Storing a connection whose credentials have been tried, and trying it again.

use super::{Publisher, tokens::purpose};
use crate::{
    plan::{
        AccountKey, Code, Error, Result, UserId,
        account::no_such_account,
        connection::{Connection, Remote, Route},
    },
    server::{
        db::{self, jobs::Task},
        networks::{Credentials, Failure, webhook},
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
        if owner.is_some_and(|owner| team.person(owner).is_none()) {
            return Err(Error::signed_out());
        }
        // A post for both would go out there twice. One workflow may well serve several accounts.
        let is_twin = |other: &AccountKey, earlier: &Connection| {
            *other != account && other.network() == account.network() && earlier.remote.id == remote.id
        };
        if route == Route::Direct
            && let Some((twin, _)) =
                team.publishing.connections.iter().find(|(other, earlier)| is_twin(other, earlier))
        {
            let (profile, twin) = (remote.caption(), team.settings.caption(*twin));
            return Err(Code::Conflict.because(format!(
                "{profile} is already connected as {twin}. Disconnect that, or sign in as somebody else."
            )));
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

    /// Because a person asks. A webhook gets a test event.
    pub async fn test_connection(&self, account: AccountKey) -> Result<(), Failure> {
        let access = self.open(account).await?;
        if access.connection.route == Route::Webhook {
            return match webhook::send_test(&access.session).await {
                Ok(()) => Ok(self.note_working(&access).await?),
                Err(failure) => Err(self.mend(&access, failure).await),
            };
        }
        match self.try_connection(account, self.clock.now()).await {
            // Its token has just been renewed.
            Err(Failure::Expired) => self.try_connection(account, self.clock.now()).await,
            tried => tried,
        }
    }
}
