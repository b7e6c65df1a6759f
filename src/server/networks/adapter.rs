//! What the sender asks of a network.

use async_trait::async_trait;
use serde_json::Value;

use super::{Credentials, Failure, Files, Session};
use crate::plan::{
    Account, AccountKey, DeliveryId, Instant, Post,
    connection::Remote,
    delivery::{Part, Payload, Sent},
};

/// One part of a delivery.
pub struct Job<'a> {
    pub session: &'a Session,
    pub files: &'a Files,
    pub remote: &'a Remote,
    pub key: AccountKey,
    pub account: &'a Account,
    /// For its id and title. What goes out is in the payload.
    pub post: &'a Post,
    /// The same in every attempt of one go-ahead.
    pub delivery: DeliveryId,
    pub payload: &'a Payload,
    pub index: usize,
    pub part: &'a Part,
    /// The parts that are out. While it is only being prepared, those before it may not be.
    pub sent: &'a [Sent],
}

pub enum Lookup {
    /// The posts that could be this one, the earliest first. None if the network does not have it.
    Found(Vec<Sent>),
    /// The network says that it is out. Any of these could be it, or one that is not listed yet.
    Published(Vec<Sent>),
    /// There is no way to ask.
    CannotTell,
}

/// Only `publish` makes anything public. Every other call may be repeated at will.
#[async_trait]
pub trait Adapter: Send + Sync {
    /// Whether one `publish` takes all the parts, and only passes them on.
    fn hands_over(&self) -> bool {
        false
    }

    /// Fails if the credentials no longer open `remote`.
    async fn check(&self, session: &Session, remote: &Remote) -> Result<(), Failure>;

    /// Called once `renew_at` has come, and after `Failure::Expired`; never twice at the same time.
    async fn renew(&self, session: &Session) -> Result<Credentials, Failure>;

    /// Uploads the part's files and its link's card, up to an hour ahead, and waits until they can be used.
    async fn prepare(&self, job: &Job<'_>) -> Result<Value, Failure>;

    /// Makes the request, now that the parts before it are out. It is stored before it leaves.
    async fn stage(&self, job: &Job<'_>, prepared: Value) -> Result<Value, Failure>;

    /// Any failure but `NoAnswer` promises that nothing was published.
    async fn publish(&self, job: &Job<'_>, staged: &Value) -> Result<Sent, Failure>;

    /// After a lost answer to a `publish` that left at `since` or later.
    async fn look_up(&self, job: &Job<'_>, staged: &Value, since: Instant) -> Result<Lookup, Failure>;
}
