//! An answer from LinkedIn, X or Threads, read as JSON, and what its status means on all three.

use reqwest::{RequestBuilder, header::HeaderMap};
use serde_json::Value;

use super::{Failure, Session, any_server::quoted};
use crate::plan::Network;

pub struct Reply {
    network: Network,
    pub status: u16,
    headers: HeaderMap,
    /// Null if the body is something else.
    pub json: Value,
}

impl Reply {
    /// Whatever its status.
    pub async fn to(request: RequestBuilder, network: Network, session: &Session) -> Result<Self, Failure> {
        let answer = session.outbound.send(request).await?;
        let json = serde_json::from_slice(&answer.body).unwrap_or_default();
        Ok(Self { network, status: answer.status.as_u16(), headers: answer.headers, json })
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
        Failure::NoAnswer(format!("{}’s answer could not be read.", self.network.name()))
    }

    /// `seconds` is the wait that the network asks for in a way of its own.
    pub fn slow_down(&self, seconds: Option<i64>) -> Failure {
        Failure::Later {
            cause: format!("{} has had too many requests, and asks for a wait.", self.network.name()),
            seconds: seconds.or_else(|| self.number_in("retry-after")).or(Some(60)),
        }
    }

    /// For a failure that the adapter has no words of its own for. The network's are at `pointer`.
    pub fn failure(&self, pointer: &str, session: &Session) -> Failure {
        let (name, status) = (self.network.name(), self.status);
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
