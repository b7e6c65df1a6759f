//! Calling X's API, and what its errors mean.

use reqwest::{Method, RequestBuilder};

use crate::{
    plan::Network,
    server::networks::{Failure, Session, reply::Reply},
};

/// Each has a header that ends in `-remaining`, and one in `-reset`.
const LIMITS: [&str; 3] = ["x-rate-limit", "x-user-limit-24hour", "x-app-limit-24hour"];

pub fn request(session: &Session, method: Method, path: &str) -> Result<RequestBuilder, Failure> {
    let request = session.outbound.request(method, &format!("https://api.x.com/2/{path}"))?;
    Ok(request.bearer_auth(&session.credentials.token))
}

pub async fn call(session: &Session, request: RequestBuilder) -> Result<Reply, Failure> {
    let reply = Reply::to(request, Network::X, session).await?;
    if reply.is_success() { Ok(reply) } else { Err(failure(session, &reply)) }
}

fn failure(session: &Session, reply: &Reply) -> Failure {
    // The `detail` of a malformed request says only that it is one.
    let pointer = if reply.text("/errors/0/message").is_empty() { "/detail" } else { "/errors/0/message" };
    let (words, kind) = (reply.text(pointer).to_lowercase(), reply.text("/type"));
    let refused = |cause: &str| Failure::Refused(cause.to_owned());
    match reply.status {
        400 if words.contains("media ids are invalid") => {
            Failure::Stale("X no longer has the uploaded files.".to_owned())
        }
        402 => refused("The app has no credit left at X. Buy some at console.x.com, and try again."),
        403 if words.contains("duplicate") => refused(
            "X takes it for a repeat of a recent post. If it is not on X, change the copy and queue it again.",
        ),
        403 if kind.ends_with("/client-forbidden") => refused(
            "X does not let the app use its API. Check the app at console.x.com, and connect the account again.",
        ),
        429 if kind.ends_with("/usage-capped") => refused(
            "The app has reached its cap at X for this month. Raise it at console.x.com, and queue the post again.",
        ),
        429 => reply.slow_down(reset(reply).map(|at| at.saturating_sub(session.clock.now().0).max(1))),
        _ => reply.failure(pointer, session),
    }
}

/// When every limit that is used up starts anew.
fn reset(reply: &Reply) -> Option<i64> {
    let used_up = LIMITS.iter().filter(|limit| reply.number_in(&format!("{limit}-remaining")) == Some(0));
    let resets = used_up.filter_map(|limit| reply.number_in(&format!("{limit}-reset")));
    resets.max().or_else(|| reply.number_in("x-rate-limit-reset"))
}
