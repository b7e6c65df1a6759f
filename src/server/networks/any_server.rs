//! Calling a server that the team has named: Bluesky's, Mastodon's or a webhook's. Nothing that it says is trusted.

use std::time::Duration;

use reqwest::{Method, RequestBuilder, StatusCode, header::HeaderMap};
use serde_json::Value;
use url::Url;

use super::{Failure, Session};
use crate::plan::Instant;

/// For the largest video over a slow line.
pub const UPLOAD_DEADLINE: Duration = Duration::from_secs(15 * 60);
const PROCESSING_DEADLINE: Duration = Duration::from_secs(15 * 60);
const QUOTED_CHARACTERS: usize = 200;

/// An answer that is the server's own decision, for or against.
pub struct Reply {
    pub status: StatusCode,
    pub headers: HeaderMap,
    /// Null if it is not JSON.
    pub json: Value,
    /// Safe to name, unlike the rest of the address.
    pub host: String,
}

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
    let host = host_of(request.url().as_str());
    let answer = session.outbound.send(RequestBuilder::from_parts(client, request)).await?;
    match answer.status.as_u16() {
        300..400 => {
            Err(Failure::Refused(format!("{host} has moved. Connect the account at its new address.")))
        }
        429 => Err(Failure::Later {
            cause: format!("{host} has had too many requests for now."),
            seconds: wait(&answer.headers, session.clock.now()),
        }),
        status @ (408 | 500..) => Err(Failure::NoAnswer(format!("{host} had a fault (HTTP {status})."))),
        _ => {
            let json = serde_json::from_slice(&answer.body).unwrap_or_default();
            Ok(Reply { status: answer.status, headers: answer.headers, json, host })
        }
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

impl Reply {
    /// Something that a success always has.
    pub fn text(&self, pointer: &str) -> Result<String, Failure> {
        let text = self.json.pointer(pointer).and_then(Value::as_str);
        text.map(str::to_owned).ok_or_else(|| self.unreadable())
    }

    pub fn unreadable(&self) -> Failure {
        Failure::NoAnswer(format!("The answer from {} could not be read.", self.host))
    }

    /// The server's own words in `field`, shortened and without any credentials that it repeats; or else its status.
    pub fn reason(&self, field: &str, session: &Session) -> String {
        let Some(said) = self.json[field].as_str() else { return format!("HTTP {}", self.status.as_u16()) };
        quoted(&session.credentials.blank_out(said))
    }
}

/// Somebody else's words, on one short line.
pub fn quoted(said: &str) -> String {
    let line = said.trim().chars().map(|next| if next.is_control() { ' ' } else { next });
    format!("“{}”", String::from_iter(line.take(QUOTED_CHARACTERS)))
}

/// Between two questions about an upload that is being processed: briefly at first, and not for ever.
pub struct Polling {
    waited: Duration,
}

impl Polling {
    pub fn new() -> Self {
        Self { waited: Duration::ZERO }
    }

    pub async fn pause(&mut self, host: &str) -> Result<(), Failure> {
        self.pause_as_asked(host, None).await
    }

    /// The pauses grow long, since every question counts against a quota.
    pub async fn pause_as_asked(&mut self, host: &str, seconds: Option<u64>) -> Result<(), Failure> {
        if self.waited > PROCESSING_DEADLINE {
            return Err(Failure::later(format!("{host} is taking too long to process a file.")));
        }
        let pause = seconds.map_or(self.waited / 2, Duration::from_secs);
        let pause = pause.clamp(Duration::from_millis(250), Duration::from_secs(60));
        self.waited += pause;
        tokio::time::sleep(pause).await;
        Ok(())
    }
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
