//! A request as a fake network reads it, and its answer.

use std::collections::BTreeMap;

use axum::{
    Json,
    body::Bytes,
    http::{HeaderMap, StatusCode, request::Parts},
    response::{IntoResponse, Response},
};
use serde_json::Value;
use url::form_urlencoded;

pub struct Incoming {
    pub method: String,
    pub host: String,
    /// Without the first `/`, and still percent-encoded.
    pub path: String,
    pub raw_query: String,
    /// From the query, and from a form in the body.
    parameters: BTreeMap<String, String>,
    headers: HeaderMap,
    pub body: Bytes,
}

pub struct Answer {
    status: u16,
    headers: Vec<(&'static str, String)>,
    body: Value,
}

/// A refusal is an `Err`, so that `?` gives it.
pub type Answered = Result<Answer, Answer>;

impl Incoming {
    pub fn new(parts: Parts, body: Bytes) -> Self {
        let (host, path) = parts.uri.path()[1..].split_once('/').unwrap_or_default();
        let raw_query = parts.uri.query().unwrap_or_default().to_owned();
        let is_form =
            parts.headers.get("content-type").is_some_and(|kind| kind == "application/x-www-form-urlencoded");
        let form = form_urlencoded::parse(if is_form { &body } else { b"" });
        let parameters =
            form_urlencoded::parse(raw_query.as_bytes()).into_owned().chain(form.into_owned()).collect();
        let (method, host, path) = (parts.method.to_string(), host.to_owned(), path.to_owned());
        Self { method, host, path, raw_query, parameters, headers: parts.headers, body }
    }

    pub fn segments(&self) -> Vec<&str> {
        self.path.split('/').collect()
    }

    /// Empty if there is none.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    /// Empty if there is none.
    pub fn parameter(&self, name: &str) -> &str {
        self.parameters.get(name).map_or("", String::as_str)
    }

    /// The access token, wherever a network takes it.
    pub fn token(&self) -> &str {
        self.header("authorization").strip_prefix("Bearer ").unwrap_or_else(|| self.parameter("access_token"))
    }

    /// Null unless it says that it is JSON.
    pub fn json(&self) -> Value {
        let body = serde_json::from_slice(&self.body).ok();
        body.filter(|_| self.header("content-type") == "application/json").unwrap_or_default()
    }

    /// One field of a multipart form.
    pub fn field(&self, name: &str) -> Option<&[u8]> {
        let find =
            |bytes: &[u8], text: &str| bytes.windows(text.len()).position(|window| window == text.as_bytes());
        let (_, boundary) = self.header("content-type").split_once("multipart/form-data; boundary=")?;
        let field = &self.body[find(&self.body, &format!("form-data; name=\"{name}\""))?..];
        let value = &field[find(field, "\r\n\r\n")? + 4..];
        Some(&value[..find(value, &format!("\r\n--{boundary}"))?])
    }
}

impl Answer {
    /// A null `body` is left out.
    pub fn new(status: u16, body: Value) -> Self {
        Self { status, headers: Vec::new(), body }
    }

    pub fn ok(body: Value) -> Answered {
        Ok(Self::new(200, body))
    }

    pub fn with(mut self, header: &'static str, value: impl ToString) -> Self {
        self.headers.push((header, value.to_string()));
        self
    }

    /// Is the answer, unless `holds`.
    pub fn unless(self, holds: bool) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(self) }
    }
}

impl IntoResponse for Answer {
    fn into_response(self) -> Response {
        let mut response =
            if self.body.is_null() { ().into_response() } else { Json(self.body).into_response() };
        *response.status_mut() = StatusCode::from_u16(self.status).unwrap();
        for (name, value) in self.headers {
            response.headers_mut().insert(name, value.parse().unwrap());
        }
        response
    }
}

/// Empty if it is something else.
pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
