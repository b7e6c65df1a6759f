//! The first comment under a post on LinkedIn. Its text is plain, unlike the post's.

use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use super::api;
use crate::{
    plan::delivery::Sent,
    server::networks::{Failure, Job, Lookup, Session, likeness::recognise, reply::Reply},
};

pub fn body(job: &Job<'_>, post: &Sent) -> Value {
    json!({"actor": job.remote.id, "object": post.id, "message": {"text": job.part.text}})
}

pub async fn create(session: &Session, post: &Sent, body: &Value) -> Result<Sent, Failure> {
    let reply = send(session, Method::POST, post, |request| request.json(body)).await?;
    if reply.status == 404 {
        return Err(Failure::later("LinkedIn does not show the post yet, or it was deleted."));
    }
    let reply = api::accepted(session, reply)?;
    reply.header("x-restli-id").or(reply.json["id"].as_str()).map(sent).ok_or_else(|| reply.unreadable())
}

pub async fn look_up(job: &Job<'_>, post: &Sent) -> Result<Lookup, Failure> {
    let reply =
        send(job.session, Method::GET, post, |request| request.query(&[("count", api::PAGE_SIZE)])).await?;
    let reply = api::accepted(job.session, reply)?;
    if api::has_more(&reply) {
        return Ok(Lookup::CannotTell);
    }
    let own = reply.list("/elements")?.iter().filter(|comment| comment["actor"] == job.remote.id.as_str());
    let listed = own.map(|comment| {
        Some((sent(comment["id"].as_str()?), comment["message"]["text"].as_str()?.to_owned()))
    });
    Ok(recognise(job, listed.collect::<Option<_>>().ok_or_else(|| reply.unreadable())?))
}

/// The versioned API is closed to a self-serve app's comments, while the older one takes them.
async fn send(
    session: &Session,
    method: Method,
    post: &Sent,
    finish: impl Fn(RequestBuilder) -> RequestBuilder,
) -> Result<Reply, Failure> {
    let request = |root: &str| {
        let path = format!("{root}/socialActions/{}/comments", api::encoded(&post.id));
        api::request(session, method.clone(), &path).map(&finish)
    };
    let reply = api::send(session, request("rest")?).await?;
    if reply.status == 403 { api::send(session, request("v2")?).await } else { Ok(reply) }
}

fn sent(id: &str) -> Sent {
    Sent { id: id.to_owned(), ..Sent::default() }
}
