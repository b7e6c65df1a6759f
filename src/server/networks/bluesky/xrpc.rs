//! Calling a method of a PDS, and what its refusals mean.

use reqwest::{Method, RequestBuilder};

use crate::server::networks::{Failure, Session, any_server, reply::Reply};

/// Without a token.
pub fn anonymous(session: &Session, verb: Method, method: &str) -> Result<RequestBuilder, Failure> {
    any_server::request(session, verb, &format!("{}/xrpc/{method}", session.credentials.server))
}

pub fn query(session: &Session, method: &str) -> Result<RequestBuilder, Failure> {
    Ok(anonymous(session, Method::GET, method)?.bearer_auth(&session.credentials.token))
}

pub fn procedure(session: &Session, method: &str) -> Result<RequestBuilder, Failure> {
    Ok(anonymous(session, Method::POST, method)?.bearer_auth(&session.credentials.token))
}

pub async fn call(session: &Session, request: RequestBuilder) -> Result<Reply, Failure> {
    accepted(session, any_server::send(session, request).await?)
}

pub fn accepted(session: &Session, reply: Reply) -> Result<Reply, Failure> {
    if reply.is_success() {
        return Ok(reply);
    }
    Err(match (reply.status, error_of(&reply)) {
        (_, "AccountTakedown") => Failure::Revoked("Bluesky has suspended the account.".to_owned()),
        (_, "AccountDeactivated") => {
            Failure::Revoked("The account is deactivated, or has moved to another server.".to_owned())
        }
        (_, "ExpiredToken" | "InvalidToken") | (401, _) => Failure::Expired,
        (_, "BlobNotFound") => Failure::Stale("Bluesky no longer has a file that was uploaded.".to_owned()),
        // The key is taken, which may well be by this very post.
        (_, "InvalidSwap") => {
            Failure::NoAnswer("Bluesky’s answer left it open whether it has the post.".to_owned())
        }
        (_, "") => Failure::Refused(format!(
            "{} does not answer as a Bluesky server (HTTP {}). Check the server’s address.",
            reply.source, reply.status
        )),
        _ => Failure::Refused(format!(
            "Bluesky refused it: {}. Change the post, then queue it again.",
            reply.reason("message", session)
        )),
    })
}

/// The name of a refusal, or nothing.
pub fn error_of(reply: &Reply) -> &str {
    reply.json["error"].as_str().unwrap_or_default()
}
