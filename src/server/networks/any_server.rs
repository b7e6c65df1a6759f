//! Calling a server that the team has named: Bluesky's, Mastodon's or a webhook's. Nothing that it says is trusted.

use std::time::Duration;

use reqwest::{Method, RequestBuilder, header::HeaderMap};

use url::Url;

use super::{Failure, Session, reply::Reply};
use crate::plan::Instant;

/// For the largest video over a slow line.
pub const UPLOAD_DEADLINE: Duration = Duration::from_secs(15 * 60);

/// From a name or an address, as a person types it.
pub fn origin(server: &str) -> Result<String, Failure> {
    let server = server.trim();
    let address = if server.contains("://") { server.to_owned() } else { format!("https://{server}") };
    Ok(web_address(&address)?.origin().ascii_serialization())
}

pub fn web_address(text: &str) -> Result<Url, Failure> {
    let url = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
    url.ok_or_else(|| {
        Failure::Refused("That is not a web address. It should start with https://.".to_owned())
    })
}

/// With its port, unless that is the usual one.
pub fn host_of(address: &str) -> String {
    let url = Url::parse(address);
    url.map(|url| url[url::Position::BeforeHost..url::Position::AfterPort].to_owned()).unwrap_or_default()
}

pub fn request(session: &Session, method: Method, url: &str) -> Result<RequestBuilder, Failure> {
    Ok(session.outbound.request(method, url)?)
}

/// Turns into failures the statuses that mean the same on every server.
pub async fn send(session: &Session, request: RequestBuilder) -> Result<Reply, Failure> {
    let (client, request) = request.build_split();
    let request =
        request.map_err(|_| Failure::Refused("The address or the token is malformed.".to_owned()))?;
    let (host, is_a_post) = (host_of(request.url().as_str()), request.method() == Method::POST);
    let answer = session.outbound.send(RequestBuilder::from_parts(client, request)).await?;
    match answer.status.as_u16() {
        // Some receivers redirect to a result once they have acted.
        302 | 303 if is_a_post => Err(Failure::NoAnswer(format!("{host} answered with a redirect."))),
        300..400 => {
            Err(Failure::Refused(format!("{host} has moved. Connect the account at its new address.")))
        }
        429 => Err(Failure::Later {
            cause: format!("{host} has had too many requests for now."),
            seconds: wait(&answer.headers, session.clock.now()),
        }),
        status @ (408 | 500..) => Err(Failure::NoAnswer(format!("{host} had a fault (HTTP {status})."))),
        _ => Ok(Reply::of(answer, host)),
    }
}

/// In seconds, from HTTP's own header, Bluesky's or Mastodon's.
fn wait(headers: &HeaderMap, now: Instant) -> Option<i64> {
    let text = |name| headers.get(name)?.to_str().ok();
    let until = text("retry-after")
        .and_then(|after| after.parse().ok().map(|seconds| now.plus(seconds)).or_else(|| http_date(after)))
        .or_else(|| text("ratelimit-reset")?.parse().ok().map(Instant))
        .or_else(|| iso_time(text("x-ratelimit-reset")?))?;
    Some(until.0.saturating_sub(now.0).max(1))
}

pub fn http_date(text: &str) -> Option<Instant> {
    chrono::DateTime::parse_from_rfc2822(text).ok().map(|time| Instant(time.timestamp()))
}

pub fn iso_time(text: &str) -> Option<Instant> {
    chrono::DateTime::parse_from_rfc3339(text).ok().map(|time| Instant(time.timestamp()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_to_ask_for_a_wait_is_read() {
        for (name, value) in [
            ("retry-after", "90"),
            ("retry-after", "Sat, 02 Jan 2027 08:16:30 GMT"),
            ("ratelimit-reset", "1798877790"),
            ("x-ratelimit-reset", "2027-01-02T08:16:30.000000Z"),
        ] {
            let headers = HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]);
            assert_eq!(wait(&headers, Instant(1_798_877_700)), Some(90), "{value}");
        }
    }
}
