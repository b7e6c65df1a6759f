//! LinkedIn, for a member's profile or a page. A `Remote`'s id is the author's URN.

mod api;
mod comments;
mod content;
mod little_text;
mod posts;
mod sign_in;
mod uploads;

use async_trait::async_trait;
use serde_json::Value;

pub use self::sign_in::LinkedinSignIn;
use super::{Adapter, Credentials, Failure, Job, Lookup, Session};
use crate::plan::{Instant, connection::Remote, delivery::Sent};

pub struct Linkedin;

#[async_trait]
impl Adapter for Linkedin {
    async fn check(&self, session: &Session, remote: &Remote) -> Result<(), Failure> {
        sign_in::check(session, remote).await
    }

    async fn renew(&self, session: &Session) -> Result<Credentials, Failure> {
        sign_in::renew(session).await
    }

    async fn prepare(&self, job: &Job<'_>) -> Result<Value, Failure> {
        if job.part.is_comment { Ok(Value::Null) } else { content::upload(job).await }
    }

    async fn stage(&self, job: &Job<'_>, prepared: Value) -> Result<Value, Failure> {
        Ok(match job.sent.first() {
            Some(post) => comments::body(job, post),
            None => posts::body(job, prepared),
        })
    }

    async fn publish(&self, job: &Job<'_>, staged: &Value) -> Result<Sent, Failure> {
        match job.sent.first() {
            Some(post) => comments::create(job.session, post, staged).await,
            None => posts::create(job.session, staged).await,
        }
    }

    async fn look_up(&self, job: &Job<'_>, _: &Value, since: Instant) -> Result<Lookup, Failure> {
        match job.sent.first() {
            // Reading a member's posts takes a permission that LinkedIn no longer gives out.
            _ if !api::is_page(job.remote) => Ok(Lookup::CannotTell),
            Some(post) => comments::look_up(job, post).await,
            None => posts::look_up(job, since).await,
        }
    }
}
