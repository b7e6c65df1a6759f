//! Calling LinkedIn's API, and what its errors mean.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::{Method, RequestBuilder};

use crate::{
    plan::{Network, connection::Remote},
    server::networks::{Failure, Session, reply::Reply},
};

pub const PAGE_URN: &str = "urn:li:organization:";
/// The most that a list gives at once.
pub const PAGE_SIZE: usize = 100;
const DAY: i64 = 24 * 3_600;

pub fn is_page(remote: &Remote) -> bool {
    remote.id.starts_with(PAGE_URN)
}

/// A URN, for a path or a query.
pub fn encoded(urn: &str) -> String {
    // LinkedIn's own examples leave `-` and `_` as they are.
    const RESERVED: &percent_encoding::AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');
    utf8_percent_encode(urn, RESERVED).to_string()
}

/// `path` starts with `rest/`, or with `v2/` for the API that has no versions.
pub fn request(session: &Session, method: Method, path: &str) -> Result<RequestBuilder, Failure> {
    let request = session.outbound.request(method, &format!("https://api.linkedin.com/{path}"))?;
    let request =
        request.bearer_auth(&session.credentials.token).header("x-restli-protocol-version", "2.0.0");
    Ok(match path.starts_with("rest/") {
        true => request.header("linkedin-version", session.linkedin_version.to_string()),
        false => request,
    })
}

/// Whatever its status.
pub async fn send(session: &Session, request: RequestBuilder) -> Result<Reply, Failure> {
    Reply::to(request, Network::Linkedin, session).await
}

pub async fn call(session: &Session, request: RequestBuilder) -> Result<Reply, Failure> {
    accepted(session, send(session, request).await?)
}

pub async fn get(session: &Session, path: &str) -> Result<Reply, Failure> {
    call(session, request(session, Method::GET, path)?).await
}

/// A list can have more to it although it gives fewer than were asked for.
pub fn has_more(list: &Reply) -> bool {
    list.list("/elements").is_ok_and(|elements| elements.len() >= PAGE_SIZE)
        || list.list("/paging/links").is_ok_and(|links| links.iter().any(|link| link["rel"] == "next"))
}

pub fn accepted(session: &Session, reply: Reply) -> Result<Reply, Failure> {
    let message = reply.text("/message");
    Err(match reply.status {
        _ if reply.is_success() => return Ok(reply),
        401 if reply.text("/code") == "REVOKED_ACCESS_TOKEN" => {
            Failure::Revoked("The app’s access was withdrawn on LinkedIn.".to_owned())
        }
        403 => Failure::Refused(
            "LinkedIn does not allow this. Check that the app still has its products and, for a page, that whoever \
             connected it is still its admin. Then connect the account again."
                .to_owned(),
        ),
        409 => Failure::later("LinkedIn was busy with another change to the account."),
        // The post that it names may have been deleted, so this is no proof that ours is live.
        400 | 422 if message.to_lowercase().contains("duplicate") => Failure::Refused(
            "LinkedIn takes it for a repeat of a recent post, which may be one that was deleted. If it is not on \
             LinkedIn, change the copy or wait ten minutes, and queue it again."
                .to_owned(),
        ),
        426 => {
            let cause = format!(
                "LinkedIn does not serve version {} of its API. The server’s operator has to update Postboard, or \
                 set POSTBOARD_LINKEDIN_VERSION to a version that it serves.",
                session.linkedin_version
            );
            tracing::error!("{cause}");
            Failure::Refused(cause)
        }
        429 if message.contains("DAY") => Failure::Later {
            cause: "LinkedIn’s allowance of requests for today is used up, until midnight UTC.".to_owned(),
            seconds: Some(DAY - session.clock.now().0.rem_euclid(DAY)),
        },
        _ => reply.failure("/message", session),
    })
}
