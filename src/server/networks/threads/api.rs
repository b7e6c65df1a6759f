//! Calling Threads' API, and what its errors mean.

use reqwest::{Method, RequestBuilder};

use crate::{
    plan::Network,
    server::networks::{Failure, Session, reply::Reply},
};

pub const HOST: &str = "https://graph.threads.net";

pub fn request(session: &Session, method: Method, path: &str) -> Result<RequestBuilder, Failure> {
    let request = session.outbound.request(method, &format!("{HOST}/v1.0/{path}"))?;
    Ok(request.bearer_auth(&session.credentials.token))
}

/// For the `fields` of what is at `path`.
pub fn reading(session: &Session, path: &str, fields: &str) -> Result<RequestBuilder, Failure> {
    Ok(request(session, Method::GET, path)?.query(&[("fields", fields)]))
}

/// Whatever its status.
pub async fn send(session: &Session, request: RequestBuilder) -> Result<Reply, Failure> {
    Reply::to(request, Network::Threads, session).await
}

pub async fn call(session: &Session, request: RequestBuilder) -> Result<Reply, Failure> {
    let reply = send(session, request).await?;
    if reply.is_success() { Ok(reply) } else { Err(failure(session, &reply)) }
}

/// Threads says this of containers that it made seconds ago, and calls it permanent. It is not.
pub fn is_not_found_yet(reply: &Reply) -> bool {
    reply.is_refusal() && codes(reply) == (24, 4_279_009)
}

pub fn could_not_fetch() -> Failure {
    Failure::later(
        "Threads could not fetch a file from this server, whose public address it must be able to reach.",
    )
}

pub fn failure(session: &Session, reply: &Reply) -> Failure {
    match codes(reply) {
        _ if !reply.is_refusal() => reply.failure("/error/message", session),
        _ if is_not_found_yet(reply) => Failure::later("Threads does not yet find what it was just given."),
        // A token that has run out cannot be renewed.
        (102 | 190, _) => Failure::Revoked("Threads no longer takes the connection’s token.".to_owned()),
        (_, 2_207_051 | 4_279_013) | (368, _) => Failure::Refused(
            "Threads has restricted the account, or takes the post for spam. Look in the Threads app, and then queue \
             it again."
                .to_owned(),
        ),
        (_, 2_207_052) => could_not_fetch(),
        (_, 2_207_042) => Failure::Later {
            cause: "The account has made as many posts as Threads allows in a day.".to_owned(),
            seconds: Some(15 * 60),
        },
        (4 | 17 | 32 | 613, _) => reply.slow_down(None),
        (10 | 200..=299, _) => Failure::Refused(
            "Threads does not allow this. Check that the app has its permissions and that the profile is one of its \
             testers. Then connect the account again."
                .to_owned(),
        ),
        (code, _) if matches!(code, 1 | 2) || reply.json["error"]["is_transient"] == true => {
            Failure::later("Threads has a passing fault.")
        }
        _ => reply.failure("/error/message", session),
    }
}

fn codes(reply: &Reply) -> (i64, i64) {
    let code = |name: &str| reply.json["error"][name].as_i64().unwrap_or_default();
    (code("code"), code("error_subcode"))
}
