//! Connecting an account. What holds a secret travels only to the server, and is not `Debug`.

use serde::{Deserialize, Serialize};

use crate::plan::{
    AccountKey, Instant, Network, PostId,
    connection::{Connection, Remote},
};

/// An app that the team registers at a network itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TeamApp {
    Linkedin,
    /// LinkedIn lets an app that manages pages do nothing else.
    LinkedinPage,
    X,
    Threads,
}

impl TeamApp {
    pub fn of(network: Network, is_for_a_page: bool) -> Option<Self> {
        match network {
            Network::Linkedin if is_for_a_page => Some(Self::LinkedinPage),
            Network::Linkedin => Some(Self::Linkedin),
            Network::X => Some(Self::X),
            Network::Threads => Some(Self::Threads),
            _ => None,
        }
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Linkedin => "linkedin",
            Self::LinkedinPage => "linkedin_page",
            Self::X => "x",
            Self::Threads => "threads",
        }
    }
}

/// Where a network sends a person back to. Teams have registered these, so they never change.
pub fn callback_path(network: Network) -> String {
    format!("/callback/{}", network.key())
}

#[derive(Serialize, Deserialize)]
pub struct AppCredentials {
    pub app: TeamApp,
    pub id: String,
    pub secret: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SignInStart {
    /// On Mastodon.
    pub server: String,
    pub is_for_a_page: bool,
}

/// A Mastodon token, or a Bluesky app password.
#[derive(Serialize, Deserialize)]
pub struct PastedSecret {
    pub server: String,
    #[serde(default)]
    pub handle: String,
    pub secret: String,
}

#[derive(Serialize, Deserialize)]
pub struct Choice {
    /// The id of one of the profiles found.
    pub remote: String,
    /// Only an admin connects a profile that is not their own.
    pub is_own: bool,
}

/// Where one person stands with connecting one account.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub connection: Option<Connection>,
    pub may_connect: bool,
    /// They have opened an admin's link for it.
    pub is_asked: bool,
    /// Of the link that is out for it.
    pub link_ends_at: Option<Instant>,
    /// Those of its network whose credentials are stored.
    pub apps: Vec<TeamApp>,
    pub outcome: Option<Outcome>,
    /// How many posts wait to go out on it.
    pub queued: usize,
}

/// Of a sign-in in this browser.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Found { remotes: Vec<Remote>, are_pages: bool },
    Failed { reason: String, is_for_a_page: bool },
}

/// A connection that has died or will end soon.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConnectionWarning {
    pub account: AccountKey,
    /// How many queued posts could not go out.
    pub affected: usize,
    /// The earliest of them.
    pub posts: Vec<AffectedPost>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AffectedPost {
    pub id: PostId,
    pub heading: String,
    pub due: Instant,
}
