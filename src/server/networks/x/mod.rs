//! X. It makes links, cards, hashtags and mentions from the text by itself.

mod api;
mod sign_in;
mod timeline;
mod uploads;

use async_trait::async_trait;
use reqwest::Method;
use serde_json::{Value, json};

pub use self::sign_in::XSignIn;
use super::{Adapter, Credentials, Failure, Job, Lookup, Session};
use crate::plan::{Instant, connection::Remote, delivery::Sent};

pub struct X;

#[async_trait]
impl Adapter for X {
    async fn check(&self, session: &Session, remote: &Remote) -> Result<(), Failure> {
        if sign_in::profile(session).await?.id == remote.id {
            return Ok(());
        }
        Err(Failure::Revoked("The connection’s token belongs to another profile on X.".to_owned()))
    }

    async fn renew(&self, session: &Session) -> Result<Credentials, Failure> {
        sign_in::renew(session).await
    }

    async fn prepare(&self, job: &Job<'_>) -> Result<Value, Failure> {
        let mut ids = Vec::new();
        for file in &job.part.files {
            ids.push(uploads::upload(job, file).await?);
        }
        Ok(ids.into())
    }

    async fn stage(&self, job: &Job<'_>, prepared: Value) -> Result<Value, Failure> {
        let mut post = json!({"text": job.part.text});
        if !job.part.files.is_empty() {
            post["media"] = json!({"media_ids": prepared});
        }
        if let Some(parent) = job.sent.last() {
            post["reply"] = json!({"in_reply_to_tweet_id": parent.id});
        }
        Ok(post)
    }

    async fn publish(&self, job: &Job<'_>, staged: &Value) -> Result<Sent, Failure> {
        let request = api::request(job.session, Method::POST, "tweets")?.json(staged);
        Ok(timeline::sent(&api::call(job.session, request).await?.required("/data/id")?))
    }

    async fn look_up(&self, job: &Job<'_>, _: &Value, since: Instant) -> Result<Lookup, Failure> {
        timeline::look_up(job, since).await
    }
}
