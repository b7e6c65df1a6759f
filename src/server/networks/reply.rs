//! A network's answer, read as JSON.

use reqwest::{RequestBuilder, header::HeaderMap};
use serde_json::Value;

use super::{Failure, Session};
use crate::{plan::Network, server::outbound::Answer};

const QUOTED_CHARACTERS: usize = 200;

pub struct Reply {
    /// A network's name or a server's host. The rest of an address may be a secret.
    pub source: String,
    pub status: u16,
    headers: HeaderMap,
    /// Null if the body is something else.
    pub json: Value,
}

impl Reply {
    /// Whatever its status.
    pub async fn to(request: RequestBuilder, network: Network, session: &Session) -> Result<Self, Failure> {
        Ok(Self::of(session.outbound.send(request).await?, network.name().to_owned()))
    }

    pub fn of(answer: Answer, source: String) -> Self {
        let json = serde_json::from_slice(&answer.body).unwrap_or_default();
        Self { source, status: answer.status.as_u16(), headers: answer.headers, json }
    }

    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// Only these statuses say that the request was not carried out.
    pub fn is_refusal(&self) -> bool {
        (400..500).contains(&self.status) && self.status != 408
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name)?.to_str().ok()
    }

    pub fn number_in(&self, header: &str) -> Option<i64> {
        self.header(header)?.trim().parse().ok()
    }

    /// Empty if there is none.
    pub fn text(&self, pointer: &str) -> &str {
        self.json.pointer(pointer).and_then(Value::as_str).unwrap_or_default()
    }

    pub fn required(&self, pointer: &str) -> Result<String, Failure> {
        match self.text(pointer) {
            "" => Err(self.unreadable()),
            text => Ok(text.to_owned()),
        }
    }

    pub fn list(&self, pointer: &str) -> Result<&Vec<Value>, Failure> {
        self.json.pointer(pointer).and_then(Value::as_array).ok_or_else(|| self.unreadable())
    }

    pub fn unreadable(&self) -> Failure {
        Failure::NoAnswer(format!("{}’s answer could not be read.", self.source))
    }

    /// `seconds` is the wait that the network asks for in a way of its own.
    pub fn slow_down(&self, seconds: Option<i64>) -> Failure {
        Failure::Later {
            cause: format!("{} has had too many requests, and asks for a wait.", self.source),
            seconds: seconds.or_else(|| self.number_in("retry-after")).or(Some(60)),
        }
    }

    /// Its own words in `field`, shortened and without any credentials that it repeats; or else its status.
    pub fn reason(&self, field: &str, session: &Session) -> String {
        let Some(said) = self.json[field].as_str() else { return format!("HTTP {}", self.status) };
        quoted(&session.credentials.blank_out(said))
    }

    /// For a failure that the adapter has no words of its own for. The network's are at `pointer`.
    pub fn failure(&self, pointer: &str, session: &Session) -> Failure {
        let (name, status) = (&self.source, self.status);
        if !self.is_refusal() {
            return Failure::NoAnswer(format!("{name} had a fault of its own (status {status})."));
        }
        match (status, session.credentials.blank_out(self.text(pointer))) {
            (401, _) => Failure::Expired,
            (429, _) => self.slow_down(None),
            (_, words) => {
                let why = if words.is_empty() { format!("status {status}") } else { quoted(&words) };
                Failure::Refused(format!(
                    "{name} refused it ({why}). Put that right and queue it again, or post it by hand."
                ))
            }
        }
    }
}

/// Somebody else's words, on one short line.
pub fn quoted(said: &str) -> String {
    let line = said.trim().chars().map(|next| if next.is_control() { ' ' } else { next });
    format!("“{}”", String::from_iter(line.take(QUOTED_CHARACTERS)))
}
