//! Publishing a container on Threads, and finding out whether that has happened.

use std::time::Duration;

use reqwest::Method;
use serde_json::Value;

use super::{
    api,
    containers::{self, Status},
};
use crate::{
    plan::{Instant, delivery::Sent},
    server::networks::{
        Failure, Job, Lookup, Session,
        likeness::{CLOCK_SLACK_SECONDS, recognise},
        reply::Reply,
    },
};

/// The post is live by then, and has yet to be recorded.
const LINK_DEADLINE: Duration = Duration::from_secs(5);

pub async fn publish(job: &Job<'_>, container: &str) -> Result<Sent, Failure> {
    let request = api::request(job.session, Method::POST, &format!("{}/threads_publish", job.remote.id))?;
    let reply = api::send(job.session, request.form(&[("creation_id", container)])).await?;
    if !reply.is_success() {
        return Err(confirmed_failure(job.session, container, &reply).await);
    }
    let id = reply.required("/id")?;
    // Only the first part's link is kept, and a live post does not fail for want of it.
    let link = if job.index == 0 { permalink(job.session, &id).await.ok() } else { None };
    Ok(Sent { id, link, version: None })
}

/// Meta sometimes answers with an error although it has published, so only the container's word counts.
async fn confirmed_failure(session: &Session, container: &str, reply: &Reply) -> Failure {
    let failure = api::failure(session, reply);
    if matches!(failure, Failure::NoAnswer(_) | Failure::Revoked(_) | Failure::Expired) {
        return failure;
    }
    match containers::status(session, container).await {
        Ok(Status::Finished) => failure,
        Ok(Status::NotFoundYet) if api::is_not_found_yet(reply) => failure,
        Ok(Status::Expired | Status::Error(_)) => containers::gone(),
        Ok(Status::Published | Status::InProgress | Status::NotFoundYet) | Err(_) => Failure::NoAnswer(
            "Threads answered with an error, which it may do of a post that is live.".to_owned(),
        ),
    }
}

async fn permalink(session: &Session, post: &str) -> Result<String, Failure> {
    api::call(session, api::reading(session, post, "permalink")?.timeout(LINK_DEADLINE))
        .await?
        .required("/permalink")
}

pub async fn look_up(job: &Job<'_>, container: &str, since: Instant) -> Result<Lookup, Failure> {
    match containers::status(job.session, container).await? {
        Status::Finished | Status::Expired | Status::Error(_) => Ok(Lookup::Found(Vec::new())),
        Status::InProgress | Status::NotFoundYet => Err(Failure::later("Threads cannot say yet.")),
        Status::Published => match recognise(job, recent(job, since).await?) {
            Lookup::Found(found) => Ok(Lookup::Published(found)),
            lookup => Ok(lookup),
        },
    }
}

/// The account's posts, or its replies to the part before this one. The earliest is first.
async fn recent(job: &Job<'_>, since: Instant) -> Result<Vec<(Sent, String)>, Failure> {
    let parent = job.sent.last().map(|parent| parent.id.as_str());
    let (list, fields) = match parent {
        Some(_) => ("replies", "id,text,permalink,replied_to"),
        None => ("threads", "id,text,permalink"),
    };
    let request = api::reading(job.session, &format!("{}/{list}", job.remote.id), fields)?;
    let request = request.query(&[("since", since.plus(-CLOCK_SLACK_SECONDS).0), ("limit", 100)]);
    let reply = api::call(job.session, request).await?;
    let listed = |post: &Value| {
        let link = post["permalink"].as_str().map(str::to_owned);
        Some((
            Sent { id: post["id"].as_str()?.to_owned(), link, version: None },
            post["text"].as_str()?.to_owned(),
        ))
    };
    let is_in_place = |post: &&Value| post["replied_to"]["id"].as_str().is_none_or(|id| Some(id) == parent);
    Ok(reply.list("/data")?.iter().rev().filter(is_in_place).filter_map(listed).collect())
}
