//! One signed request for the whole post. A receiver cannot be asked what became of it, only tell.

use async_trait::async_trait;
use reqwest::Method;
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::{event, signing};
use crate::{
    plan::{Instant, connection::Remote, delivery::Sent},
    server::networks::{Adapter, Credentials, Failure, Job, Lookup, Session, any_server},
};

pub struct Webhook;

/// With a new secret. Whoever knows the address can set the workflow off, so a tab sees only its host.
pub fn new(url: &str) -> Result<(Credentials, Remote), Failure> {
    let server = any_server::web_address(url)?.to_string();
    let id = format!("webhook {}", hex::encode(&Sha256::digest(&server)[..6]));
    let remote = Remote { id, name: any_server::host_of(&server), handle: String::new() };
    Ok((Credentials { server, token: signing::new_secret(), ..Credentials::default() }, remote))
}

pub async fn send_test(session: &Session) -> Result<(), Failure> {
    let id = format!("test_{}", hex::encode(rand::random::<[u8; 6]>()));
    send(session, &id, &event::envelope("webhook.test", session.clock.now(), event::sample())).await
}

async fn send(session: &Session, id: &str, event: &Value) -> Result<(), Failure> {
    let (Credentials { server, token, .. }, now, body) =
        (&session.credentials, session.clock.now(), event.to_string());
    let request = any_server::request(session, Method::POST, server)?
        .header("content-type", "application/json")
        .header("webhook-id", id)
        .header("webhook-timestamp", now.0)
        .header("webhook-signature", signing::signature(token, id, now, &body)?);
    let reply = any_server::send(session, request.body(body)).await?;
    // Its words are not quoted, since they often repeat the address.
    match reply.status {
        200..300 => Ok(()),
        410 => Err(Failure::Revoked(format!("{} says that the webhook no longer exists.", reply.source))),
        status => Err(Failure::Refused(format!(
            "The webhook at {} refused it (HTTP {status}). Check that its workflow is on, then try again.",
            reply.source
        ))),
    }
}

#[async_trait]
impl Adapter for Webhook {
    fn hands_over(&self) -> bool {
        true
    }

    /// Any request would set the workflow off.
    async fn check(&self, _: &Session, _: &Remote) -> Result<(), Failure> {
        Ok(())
    }

    async fn renew(&self, session: &Session) -> Result<Credentials, Failure> {
        Ok(session.credentials.clone())
    }

    async fn prepare(&self, job: &Job<'_>) -> Result<Value, Failure> {
        event::data(job).await
    }

    async fn stage(&self, job: &Job<'_>, data: Value) -> Result<Value, Failure> {
        Ok(event::envelope("post.due", job.session.clock.now(), data))
    }

    async fn publish(&self, job: &Job<'_>, staged: &Value) -> Result<Sent, Failure> {
        let id = job.delivery.to_string();
        send(job.session, &id, staged).await.map(|()| Sent { id, ..Sent::default() })
    }

    async fn look_up(&self, _: &Job<'_>, _: &Value, _: Instant) -> Result<Lookup, Failure> {
        Ok(Lookup::CannotTell)
    }
}
