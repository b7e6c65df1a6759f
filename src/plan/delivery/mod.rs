//! What happens to a post on a connected account. It stands beside the post's content, so no undo reaches it.

mod following;
mod go_ahead;
mod payload;
mod refusals;
mod standing;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::{
    go_ahead::{GoAhead, Seen},
    payload::{File, Part, Payload, Sent},
};
use super::{AccountKey, Instant, Post, Team};

/// A post that is later than this waits for a person.
pub const MOST_SECONDS_LATE: i64 = 3_600;

pub type Deliveries = BTreeMap<AccountKey, Delivery>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// Never stored: it is what an account without a connection has.
    ByHand,
    NotQueued,
    Queued,
    Sending,
    Posted,
    HandedOver,
    Failed,
    Unknown,
    Held,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Delivery {
    pub state: State,
    /// The account's time, or when somebody pressed "Post now".
    pub due: Instant,
    /// Who gave the go-ahead.
    pub by: String,
    /// The id of the profile that they gave it for.
    pub remote: String,
    /// How many of the payload's parts are on the network.
    pub parts_out: usize,
    /// To the first of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub link: Option<String>,
    /// What happened, and what to do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl State {
    pub fn key(self) -> &'static str {
        match self {
            Self::ByHand => "by_hand",
            Self::NotQueued => "not_queued",
            Self::Queued => "queued",
            Self::Sending => "sending",
            Self::Posted => "posted",
            Self::HandedOver => "handed_over",
            Self::Failed => "failed",
            Self::Unknown => "unknown",
            Self::Held => "held",
        }
    }

    pub fn is_out(self) -> bool {
        matches!(self, Self::Posted | Self::HandedOver)
    }

    /// Whether the server goes on with it unasked.
    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Queued | Self::Sending)
    }

    /// Whether a go-ahead stands, and nothing is in the air.
    pub fn is_waiting(self) -> bool {
        matches!(self, Self::Queued | Self::Held)
    }

    pub fn needs_attention(self) -> bool {
        matches!(self, Self::Failed | Self::Unknown | Self::Held)
    }
}

impl Delivery {
    pub fn because(&self, state: State, reason: impl Into<String>) -> Self {
        Self { state, reason: Some(reason.into()), ..self.clone() }
    }

    /// Without its go-ahead. Half a thread is something that a person has to see to.
    pub fn taken_out(&self, cause: &str) -> Self {
        match self.parts_out {
            0 => self.because(State::NotQueued, format!("Taken out of the queue: {cause}.")),
            _ => self.because(State::Failed, format!("Only the start has gone out, and then {cause}.")),
        }
    }
}

impl Post {
    pub fn delivery_state(&self, account: AccountKey, team: &Team) -> State {
        match self.deliveries.get(&account).map(|delivery| delivery.state) {
            Some(State::HandedOver) => State::HandedOver,
            _ if self.content.posted.contains_key(&account) => State::Posted,
            Some(state) if state != State::NotQueued => state,
            _ if team.publishing.connections.contains_key(&account) => State::NotQueued,
            _ => State::ByHand,
        }
    }
}
