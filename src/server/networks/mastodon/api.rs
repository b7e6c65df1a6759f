//! Calling a Mastodon server, and what its refusals mean.

use reqwest::{Method, RequestBuilder};

use crate::server::networks::{Failure, Session, any_server, reply::Reply};

/// Without a token.
pub fn anonymous(session: &Session, method: Method, path: &str) -> Result<RequestBuilder, Failure> {
    any_server::request(session, method, &format!("{}{path}", session.credentials.server))
}

pub fn post(session: &Session, path: &str) -> Result<RequestBuilder, Failure> {
    Ok(anonymous(session, Method::POST, path)?.bearer_auth(&session.credentials.token))
}

pub async fn get(session: &Session, path: &str) -> Result<Reply, Failure> {
    call(session, anonymous(session, Method::GET, path)?.bearer_auth(&session.credentials.token)).await
}

pub async fn call(session: &Session, request: RequestBuilder) -> Result<Reply, Failure> {
    let reply = any_server::send(session, request).await?;
    if reply.is_success() {
        return Ok(reply);
    }
    let (host, reason) = (&reply.source, reply.reason("error", session));
    Err(match reply.status {
        401 => Failure::Revoked(format!("{host} does not take the access token.")),
        403 => Failure::Refused(format!(
            "{host} does not allow it: {reason}. Check the account there, and the token’s scopes."
        )),
        413 => Failure::Refused(format!("{host} does not take a file of that size. Attach a smaller one.")),
        _ if !reply.json["error"].is_string() => Failure::Refused(format!(
            "{host} does not answer as a Mastodon server ({reason}). Check the server’s address."
        )),
        _ => Failure::Refused(format!("{host} refused it: {reason}. Put that right, then try again.")),
    })
}
