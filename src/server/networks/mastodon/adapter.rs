//! A status carries a key against repeats. Not every server honours it, so a lost one is also looked for.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{
    api, attachments,
    signing_in::{account_id, profile},
};
use crate::{
    plan::{Instant, connection::Remote, delivery::Sent, posting::checked_link},
    server::networks::{
        Adapter, Credentials, Failure, Job, Lookup, Session,
        any_server::{http_date, iso_time},
    },
};

/// The most that one request lists.
const PAGE: usize = 40;
const SLACK_SECONDS: i64 = 60;

pub struct Mastodon;

#[async_trait]
impl Adapter for Mastodon {
    async fn check(&self, session: &Session, _: &Remote) -> Result<(), Failure> {
        profile(session).await.map(drop)
    }

    async fn renew(&self, _: &Session) -> Result<Credentials, Failure> {
        Err(Failure::Revoked("A Mastodon token cannot be renewed.".to_owned()))
    }

    async fn prepare(&self, job: &Job<'_>) -> Result<Value, Failure> {
        Ok(attachments::upload(job).await?.into())
    }

    /// Its visibility and its language are the account's own defaults.
    async fn stage(&self, job: &Job<'_>, media_ids: Value) -> Result<Value, Failure> {
        let mut status = json!({"status": job.part.text, "media_ids": media_ids});
        if !job.part.content_warning.is_empty() {
            status["spoiler_text"] = json!(job.part.content_warning);
            status["sensitive"] = json!(true);
        }
        if let Some(parent) = job.sent.last() {
            status["in_reply_to_id"] = json!(parent.id);
        }
        Ok(status)
    }

    async fn publish(&self, job: &Job<'_>, staged: &Value) -> Result<Sent, Failure> {
        let key = format!("postboard-{}-{}", job.delivery, job.index);
        let request = api::post(job.session, "/api/v1/statuses")?.header("idempotency-key", key).json(staged);
        let reply = api::call(job.session, request).await?;
        sent(&reply.json).ok_or_else(|| reply.unreadable())
    }

    async fn look_up(&self, job: &Job<'_>, staged: &Value, since: Instant) -> Result<Lookup, Failure> {
        let path =
            format!("/api/v1/accounts/{}/statuses?exclude_reblogs=true&limit={PAGE}", account_id(job.remote));
        let reply = api::get(job.session, &path).await?;
        let statuses = reply.json.as_array().ok_or_else(|| reply.unreadable())?;
        // On a server whose clock is behind ours, the post looks older than its request.
        let theirs = reply.header("date").and_then(http_date);
        let behind = theirs.map_or(0, |theirs| (job.session.clock.now().0 - theirs.0).max(0));
        let earliest = since.plus(-behind - SLACK_SECONDS);
        let is_recent = |status: &&Value| {
            status["created_at"].as_str().and_then(iso_time).is_none_or(|at| at >= earliest)
        };
        let recent = Vec::from_iter(statuses.iter().filter(is_recent));
        let mut found = Vec::new();
        for status in recent.iter().rev() {
            let candidate = sent(status).ok_or_else(|| reply.unreadable())?;
            if is_as_staged(job.session, status, &candidate.id, staged).await? {
                found.push(candidate);
            }
        }
        Ok(if found.is_empty() && recent.len() >= PAGE { Lookup::CannotTell } else { Lookup::Found(found) })
    }
}

fn sent(status: &Value) -> Option<Sent> {
    let link = status["url"].as_str().and_then(|url| checked_link(url).ok()).filter(|link| !link.is_empty());
    Some(Sent { id: status["id"].as_str()?.to_owned(), link, version: None })
}

async fn is_as_staged(session: &Session, status: &Value, id: &str, staged: &Value) -> Result<bool, Failure> {
    if status["in_reply_to_id"] != staged["in_reply_to_id"] {
        return Ok(false);
    }
    // An upload can be attached only once.
    if let Some(upload) = staged["media_ids"].get(0) {
        return Ok(status["media_attachments"]
            .as_array()
            .is_some_and(|all| all.iter().any(|one| one["id"] == *upload)));
    }
    // The listed content is HTML, with links and mentions rewritten.
    let source = api::get(session, &format!("/api/v1/statuses/{id}/source")).await?.required("/text")?;
    Ok(source.split_whitespace().eq(staged["status"].as_str().unwrap_or_default().split_whitespace()))
}
