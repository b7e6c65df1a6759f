//! A post is a record under a key that we choose. Writing the same again changes nothing, and the key can be asked for.

use async_trait::async_trait;
use serde_json::{Value, json};

use super::{embeds, rich_text, sessions, xrpc};
use crate::{
    plan::{Instant, connection::Remote, delivery::Sent},
    server::networks::{Adapter, Credentials, Failure, Job, Lookup, Session, any_server, reply::Reply},
};

const POST: &str = "app.bsky.feed.post";

pub struct Bluesky;

#[async_trait]
impl Adapter for Bluesky {
    async fn check(&self, session: &Session, _: &Remote) -> Result<(), Failure> {
        sessions::check(session).await
    }

    async fn renew(&self, session: &Session) -> Result<Credentials, Failure> {
        sessions::renew(session).await
    }

    async fn prepare(&self, job: &Job<'_>) -> Result<Value, Failure> {
        let (text, facets) = rich_text::with_facets(job.session, &job.part.text).await?;
        let mut record = json!({"$type": POST, "text": text});
        if !facets.is_empty() {
            record["facets"] = facets.into();
        }
        if let Some(embed) = embeds::upload(job).await? {
            record["embed"] = embed;
        }
        Ok(record)
    }

    async fn stage(&self, job: &Job<'_>, mut record: Value) -> Result<Value, Failure> {
        // Feeds sort by these, and several parts leave within one second.
        let (now, millisecond) = (job.session.clock.now(), job.index.min(999) as u64);
        record["createdAt"] = json!(format!("{}.{millisecond:03}Z", now.utc().format("%FT%T")));
        if let (Some(root), Some(parent)) = (job.sent.first(), job.sent.last()) {
            let [root, parent] = [root, parent].map(|sent| json!({"uri": sent.id, "cid": sent.version}));
            record["reply"] = json!({"root": root, "parent": parent});
        }
        let microseconds =
            now.0.cast_unsigned() * 1_000_000 + millisecond * 1_000 + rand::random_range(0..1_000);
        Ok(json!({
            "repo": job.remote.id,
            "collection": POST,
            "rkey": record_key(microseconds, rand::random_range(0..1_024)),
            "record": record,
            // Never over another record.
            "swapRecord": null,
        }))
    }

    async fn publish(&self, job: &Job<'_>, staged: &Value) -> Result<Sent, Failure> {
        let request = xrpc::procedure(job.session, "com.atproto.repo.putRecord")?.json(staged);
        sent(job, staged, &xrpc::call(job.session, request).await?)
    }

    async fn look_up(&self, job: &Job<'_>, staged: &Value, _: Instant) -> Result<Lookup, Failure> {
        let place = ["repo", "collection", "rkey"].map(|name| (name, staged[name].as_str()));
        let request = xrpc::query(job.session, "com.atproto.repo.getRecord")?.query(&place);
        let reply = any_server::send(job.session, request).await?;
        if xrpc::error_of(&reply) == "RecordNotFound" {
            return Ok(Lookup::Found(Vec::new()));
        }
        let reply = xrpc::accepted(job.session, reply)?;
        if reply.json["value"]["text"] != staged["record"]["text"] {
            return Ok(Lookup::CannotTell);
        }
        Ok(Lookup::Found(vec![sent(job, staged, &reply)?]))
    }
}

fn sent(job: &Job<'_>, staged: &Value, reply: &Reply) -> Result<Sent, Failure> {
    let link =
        staged["rkey"].as_str().map(|key| format!("https://bsky.app/profile/{}/post/{key}", job.remote.id));
    Ok(Sent { id: reply.required("/uri")?, link, version: Some(reply.required("/cid")?) })
}

/// A TID, as the protocol calls it: the time and ten more bits, in digits that sort.
fn record_key(microseconds: u64, clock: u64) -> String {
    const DIGITS: &[u8; 32] = b"234567abcdefghijklmnopqrstuvwxyz";
    let bits = microseconds << 10 | clock;
    (0..13).rev().map(|place| char::from(DIGITS[(bits >> (5 * place) & 31) as usize])).collect()
}
