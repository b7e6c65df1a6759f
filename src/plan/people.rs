//! Who may do what, and who did it.

use serde::{Deserialize, Serialize};

use super::{Code, Result, TokenId, UserId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Viewer,
    Editor,
    Admin,
}

impl Role {
    pub const ALL: [Self; 3] = [Self::Admin, Self::Editor, Self::Viewer];

    pub fn key(self) -> &'static str {
        match self {
            Self::Viewer => "viewer",
            Self::Editor => "editor",
            Self::Admin => "admin",
        }
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.key() == key)
    }

    pub fn require(self, needed: Self) -> Result<()> {
        if self >= needed {
            return Ok(());
        }
        let (needed, held) = (needed.key(), self.key());
        Err(Code::Forbidden
            .because(format!("That needs the {needed} role, and yours is {held}. Ask an admin.")))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: UserId,
    pub name: String,
    pub email: String,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    Page,
    Webmcp,
    Http,
    Mcp,
    CommandLine,
    /// The server, as it sends what was queued.
    Queue,
}

/// Who made a change, as the log keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    pub user: Option<UserId>,
    pub name: String,
    pub channel: Channel,
    /// The name of the token used, never its secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token: Option<String>,
    /// Keeps apart the runs of two tokens with one name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub token_id: Option<TokenId>,
}

impl Actor {
    pub fn of(person: &Person, channel: Channel) -> Self {
        Self { user: Some(person.id), name: person.name.clone(), channel, token: None, token_id: None }
    }

    pub fn command_line() -> Self {
        Self {
            user: None,
            name: "the command line".to_owned(),
            channel: Channel::CommandLine,
            token: None,
            token_id: None,
        }
    }

    pub fn queue() -> Self {
        Self { name: "Postboard".to_owned(), channel: Channel::Queue, ..Self::command_line() }
    }

    pub fn is_agent(&self) -> bool {
        matches!(self.channel, Channel::Webmcp | Channel::Http | Channel::Mcp)
    }

    /// "Ada", "Ada’s agent" or "Claude (Ada’s token)".
    pub fn caption(&self) -> String {
        match &self.token {
            Some(token) => format!("{token} ({}’s token)", self.name),
            None if self.is_agent() => format!("{}’s agent", self.name),
            None => self.name.clone(),
        }
    }
}
