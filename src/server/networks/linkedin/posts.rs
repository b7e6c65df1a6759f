//! Making a post on LinkedIn, and finding one among a page's.

use reqwest::Method;
use serde_json::{Value, json};

use super::{api, little_text};
use crate::{
    plan::{Instant, delivery::Sent},
    server::networks::{
        Failure, Job, Lookup, Session,
        likeness::{CLOCK_SLACK_SECONDS, recognise},
    },
};

/// `content` is null for text alone.
pub fn body(job: &Job<'_>, content: Value) -> Value {
    let mut post = json!({
        "author": job.remote.id,
        "commentary": little_text::encode(&job.part.text),
        "visibility": "PUBLIC",
        "lifecycleState": "PUBLISHED",
        "distribution": {"feedDistribution": "MAIN_FEED", "targetEntities": [], "thirdPartyDistributionChannels": []},
    });
    if !content.is_null() {
        post["content"] = content;
    }
    post
}

pub async fn create(session: &Session, body: &Value) -> Result<Sent, Failure> {
    let reply = api::call(session, api::request(session, Method::POST, "rest/posts")?.json(body)).await?;
    reply.header("x-restli-id").map(sent).ok_or_else(|| reply.unreadable())
}

pub async fn look_up(job: &Job<'_>, since: Instant) -> Result<Lookup, Failure> {
    // Only its author is shown a post that is still being processed.
    let path = format!(
        "rest/posts?q=author&author={}&sortBy=CREATED&viewContext=AUTHOR&count={}",
        api::encoded(&job.remote.id),
        api::PAGE_SIZE
    );
    let request = api::request(job.session, Method::GET, &path)?.header("x-restli-method", "FINDER");
    let reply = api::call(job.session, request).await?;
    let from = since.plus(-CLOCK_SLACK_SECONDS).0 * 1_000;
    let is_older = |post: &Value| post["createdAt"].as_i64().is_some_and(|at| at < from);
    let posts = reply.list("/elements")?;
    if api::has_more(&reply) && !posts.iter().any(is_older) {
        return Ok(Lookup::CannotTell);
    }
    let recent =
        posts.iter().rev().filter(|post| !is_older(post) && post["lifecycleState"] != "PUBLISH_FAILED");
    let listed = recent.map(|post| {
        Some((
            sent(post["id"].as_str()?),
            little_text::decode(post["commentary"].as_str().unwrap_or_default()),
        ))
    });
    Ok(recognise(job, listed.collect::<Option<_>>().ok_or_else(|| reply.unreadable())?))
}

fn sent(urn: &str) -> Sent {
    Sent {
        id: urn.to_owned(),
        link: Some(format!("https://www.linkedin.com/feed/update/{urn}/")),
        version: None,
    }
}
