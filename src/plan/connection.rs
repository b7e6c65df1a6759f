//! What a tab may know of how accounts are connected. The credentials stay on the server.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{AccountKey, Instant, Network, UserId};

pub const CONNECT_AGAIN: &str = "Connect the account again in the settings.";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Publishing {
    pub connections: BTreeMap<AccountKey, Connection>,
    pub pause: Option<Pause>,
    /// Whether a network could fetch a file from this server.
    pub is_reachable: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Connection {
    pub route: Route,
    pub remote: Remote,
    /// Whose own profile it is. It ends when they leave the team.
    pub owner: Option<UserId>,
    /// Who may queue for it besides its owner, if not every editor.
    pub queuers: Option<BTreeSet<UserId>>,
    /// When somebody has to connect it again, where the server cannot renew it.
    pub ends_at: Option<Instant>,
    pub outage: Option<Outage>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Route {
    /// To the account's own network.
    Direct,
    Webhook,
}

/// The profile, page or webhook that posts go to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remote {
    /// The same whenever it is connected again, and different for any other.
    pub id: String,
    pub name: String,
    pub handle: String,
}

/// Why nothing can be sent through a connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outage {
    /// The server's secret key is not the one that encrypted the credentials.
    WrongKey,
    /// The network no longer takes the credentials. Holds a sentence.
    Revoked(String),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pause {
    By(String),
    AfterRestore,
}

impl Publishing {
    /// Whether it is paused, or a connection has died or will end.
    pub fn may_stop_posts(&self) -> bool {
        let is_mortal = |connection: &Connection| connection.outage.is_some() || connection.ends_at.is_some();
        self.pause.is_some() || self.connections.values().any(is_mortal)
    }
}

impl Remote {
    /// "Acme (@acme)", or whichever of the two it has.
    pub fn caption(&self) -> String {
        match (self.name.as_str(), self.handle.trim_start_matches('@')) {
            (name, "") => name.to_owned(),
            (name, handle) if name.is_empty() || name == handle => format!("@{handle}"),
            (name, handle) => format!("{name} (@{handle})"),
        }
    }
}

impl Outage {
    pub fn cause(&self) -> &str {
        match self {
            Self::WrongKey => "The server’s secret key is not the one that this connection was stored with.",
            Self::Revoked(cause) => cause,
        }
    }
}

impl Network {
    /// Whether each renewal moves a connection's `ends_at` on, so that it says nothing of a post that is further off.
    pub fn extends_connections(self) -> bool {
        self == Self::Threads
    }
}

impl Connection {
    pub fn lets_queue(&self, user: UserId) -> bool {
        self.owner == Some(user) || self.queuers.as_ref().is_none_or(|queuers| queuers.contains(&user))
    }

    /// Why a post at that time could not go out, and what to do about it.
    pub fn trouble_at(&self, at: Instant) -> Option<String> {
        let cause = match &self.outage {
            Some(outage) => outage.cause(),
            None if self.ends_at.is_some_and(|end| end <= at) => "The connection has expired.",
            None => return None,
        };
        Some(format!("{cause} {CONNECT_AGAIN}"))
    }
}
