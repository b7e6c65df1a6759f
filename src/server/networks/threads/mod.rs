//! Threads. A post is first made as a container, which nobody sees and which can be published only once.

mod api;
mod containers;
mod publishing;
mod sign_in;

use async_trait::async_trait;
use serde_json::{Value, json};

pub use self::sign_in::ThreadsSignIn;
use super::{Adapter, Credentials, Failure, Job, Lookup, Session};
use crate::plan::{Instant, connection::Remote, delivery::Sent};

pub struct Threads;

#[async_trait]
impl Adapter for Threads {
    async fn check(&self, session: &Session, remote: &Remote) -> Result<(), Failure> {
        if sign_in::profile(session).await?.id == remote.id {
            return Ok(());
        }
        Err(Failure::Revoked("The connection’s token belongs to another profile on Threads.".to_owned()))
    }

    async fn renew(&self, session: &Session) -> Result<Credentials, Failure> {
        sign_in::renew(session).await
    }

    async fn prepare(&self, job: &Job<'_>) -> Result<Value, Failure> {
        // A reply's container has to name the post above it, so it cannot be made yet. Its one file is tried as an
        // item all the same, so that a refusal comes before the thread has begun.
        let is_reply = job.index > 0;
        let items =
            if is_reply || job.part.files.len() > 1 { containers::items(job).await? } else { Vec::new() };
        Ok(if is_reply { json!(items) } else { json!(containers::post(job, &items).await?) })
    }

    /// Gives the id of the container to publish.
    async fn stage(&self, job: &Job<'_>, prepared: Value) -> Result<Value, Failure> {
        if job.index == 0 {
            return Ok(prepared);
        }
        let items: Vec<String> = serde_json::from_value(prepared).map_err(|_| containers::gone())?;
        Ok(json!(containers::post(job, &items).await?))
    }

    async fn publish(&self, job: &Job<'_>, staged: &Value) -> Result<Sent, Failure> {
        publishing::publish(job, staged.as_str().ok_or_else(containers::gone)?).await
    }

    async fn look_up(&self, job: &Job<'_>, staged: &Value, since: Instant) -> Result<Lookup, Failure> {
        let Some(container) = staged.as_str() else { return Ok(Lookup::CannotTell) };
        publishing::look_up(job, container, since).await
    }
}
