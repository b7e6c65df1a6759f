//! The service's state, and who may connect an account.

use crate::{
    plan::{AccountKey, Code, Error, Result, Role, Team, account::no_such_account},
    server::{
        Clock,
        auth::Caller,
        db::Database,
        networks::{Credentials, Failure, Session},
        publishing::Publisher,
        secret_key::SecretKey,
    },
    wire::connecting::Standing,
};

#[derive(Clone)]
pub struct Connector {
    pub(super) db: Database,
    pub(super) clock: Clock,
    pub(super) key: SecretKey,
    pub(super) publisher: Publisher,
}

impl Connector {
    pub fn new(publisher: &Publisher) -> Self {
        let Publisher { db, clock, key, .. } = publisher.clone();
        Self { db, clock, key, publisher: publisher.clone() }
    }

    pub async fn standing(&self, caller: &Caller, account: AccountKey) -> Result<Standing> {
        let connection = caller.team.publishing.connections.get(&account).cloned();
        let link = self.link_for(account).await?;
        let is_asked = link.is_some_and(|(holder, _)| holder == Some(caller.person.id));
        if !is_asked && !may_manage(caller, account) {
            return Ok(Standing { connection, ..Standing::default() });
        }
        Ok(Standing {
            connection,
            may_connect: true,
            is_asked,
            link_ends_at: link.map(|(_, ends_at)| ends_at),
            apps: self.stored_apps(account.network()).await?,
            outcome: self.outcome(caller, account).await?,
            queued: self.waiting().await?.iter().filter(|delivery| delivery.account == account).count(),
        })
    }

    pub(super) async fn check_may_connect(&self, caller: &Caller, account: AccountKey) -> Result<()> {
        let is_asked =
            self.link_for(account).await?.is_some_and(|(holder, _)| holder == Some(caller.person.id));
        if !is_asked && !may_manage(caller, account) {
            return Err(Code::Forbidden
                .because("An admin connects accounts, or gives you a link to connect your own profile."));
        }
        self.check_connectable(&caller.team, account)
    }

    /// Before anybody is sent to a network for nothing.
    pub(super) fn check_connectable(&self, team: &Team, account: AccountKey) -> Result<()> {
        if !team.settings.has_account(account) {
            return Err(no_such_account("account", account));
        }
        if !team.settings.is_on(account) {
            let message =
                format!("The team does not use the account {account}. Add it or bring it back first.");
            return Err(Error::invalid("account", message));
        }
        self.key.check()
    }

    /// For the requests that come before there are credentials.
    pub(super) fn session(&self) -> Session {
        self.publisher.session(Credentials::default())
    }
}

/// Admins, and the person whose own profile it is.
pub(super) fn may_manage(caller: &Caller, account: AccountKey) -> bool {
    let connection = caller.team.publishing.connections.get(&account);
    caller.role == Role::Admin
        || connection.is_some_and(|connection| connection.owner == Some(caller.person.id))
}

/// Never `Unavailable`, which would tell a tab that this server is away.
pub(super) fn refusal(failure: Failure) -> Error {
    Code::InvalidInput.because(match failure {
        Failure::Expired => {
            "The network did not accept those credentials. Check them, and try again.".to_owned()
        }
        Failure::Later { cause, .. } | Failure::NoAnswer(cause) => format!("{cause} Try again in a moment."),
        Failure::Refused(cause) | Failure::Revoked(cause) | Failure::Stale(cause) => cause,
    })
}
