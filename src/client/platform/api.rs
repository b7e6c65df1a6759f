//! Requests to the server. Every failure comes back as the one error type.

use gloo_net::http::{Request, RequestBuilder, Response};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::AbortSignal;

use crate::{
    plan::{Code, Error, MediaId, Result, limits},
    wire::BUILD_HEADER,
};

/// A tool may save typing, read, wait 30 seconds for a confirmation and write, and agents give up at 60.
const PATIENCE_MILLIS: u32 = 10_000;
pub(super) const UPLOAD_PATIENCE_MILLIS: u32 = 300_000;

pub struct Call {
    method: fn(&str) -> RequestBuilder,
    path: String,
    body: Result<Option<JsValue>>,
    patience: u32,
    cancel: Option<AbortSignal>,
}

pub fn get(path: impl Into<String>) -> Call {
    Call { method: Request::get, path: path.into(), body: Ok(None), patience: PATIENCE_MILLIS, cancel: None }
}

pub fn delete(path: impl Into<String>) -> Call {
    Call { method: Request::delete, ..get(path) }
}

pub fn post(path: &str, body: &impl Serialize) -> Call {
    let json = serde_json::to_string(body).unwrap_or_default();
    let body = limits::check_request_bytes(json.len()).map(|()| Some(json.into()));
    Call { method: Request::post, body, ..get(path) }
}

/// `body` is a file, or its bytes.
pub fn upload(path: &str, body: impl Into<JsValue>) -> Call {
    Call { method: Request::post, body: Ok(Some(body.into())), patience: UPLOAD_PATIENCE_MILLIS, ..get(path) }
}

pub fn no_answer() -> Error {
    Code::Unavailable.because("The server did not answer.")
}

pub(super) fn build() -> String {
    leptos::prelude::document()
        .document_element()
        .and_then(|page| page.get_attribute("data-build"))
        .unwrap_or_default()
}

/// Whether the server has been upgraded since this tab was loaded.
pub fn is_outdated(error: &Error) -> bool {
    error.field.as_deref() == Some(BUILD_HEADER)
}

impl Call {
    /// Sends it even if the page is closing, and hears no answer.
    pub fn beacon(self) {
        let body = self.body.ok().flatten().and_then(|body| body.as_string());
        let navigator = leptos::prelude::window().navigator();
        navigator.send_beacon_with_opt_str(&format!("/api/{}", self.path), body.as_deref()).ok();
    }

    /// For a request that waits for a network's answer.
    pub fn patiently(self) -> Self {
        Self { patience: UPLOAD_PATIENCE_MILLIS, ..self }
    }

    pub fn until(self, cancel: Option<&AbortSignal>) -> Self {
        Self { cancel: cancel.cloned(), ..self }
    }

    pub async fn send<T: DeserializeOwned>(self) -> Result<T> {
        parsed(&self.answer().await?)
    }

    async fn answer(self) -> Result<String> {
        let signals: js_sys::Array =
            self.cancel.into_iter().chain([AbortSignal::timeout_with_u32(self.patience)]).collect();
        let request = (self.method)(&format!("/api/{}", self.path))
            .header(BUILD_HEADER, &build())
            .abort_signal(Some(&AbortSignal::any(&signals)))
            .body(self.body?.unwrap_or(JsValue::NULL))
            .map_err(|_| no_answer())?;
        accepted(request.send().await.map_err(|_| no_answer())?).await
    }
}

/// For a request that the loader made, which promises a response.
pub async fn take_over<T: DeserializeOwned>(request: js_sys::Promise) -> Result<T> {
    let response: web_sys::Response =
        JsFuture::from(request).await.map_err(|_| no_answer())?.unchecked_into();
    parsed(&accepted(response.into()).await?)
}

/// The page reads all its JSON from a `str`: serde_json compiles a type's parser again for each kind of input.
pub(super) fn parsed<T: DeserializeOwned>(body: &str) -> Result<T> {
    serde_json::from_str(body).map_err(|_| no_answer())
}

async fn accepted(response: Response) -> Result<String> {
    // Bytes cross into WebAssembly faster than text.
    let bytes = response.binary().await.map_err(|_| no_answer())?;
    let body = String::from_utf8(bytes).unwrap_or_default();
    if response.ok() { Ok(body) } else { Err(refusal(response.status(), &body)) }
}

pub(super) fn refusal(status: u16, body: &str) -> Error {
    #[derive(Deserialize)]
    struct Refusal {
        error: Error,
    }

    parsed::<Refusal>(body).map_or_else(|_| from_proxy(status), |refusal| refusal.error)
}

/// What is not in our form came from something between the browser and the server.
fn from_proxy(status: u16) -> Error {
    match status {
        413 => Code::TooLarge.because("The proxy refused a request of this size."),
        // Those from 520 on are how some CDNs say that the server is away.
        408 | 429 | 502..=504 | 520..=530 => no_answer(),
        _ => Code::Fault.because(format!("A proxy or firewall refused it, with status {status}.")),
    }
}

/// `size` is `original`, or for an image `thumbnail`.
pub fn media_address(id: MediaId, size: &str) -> String {
    format!("/api/images/{id}/{size}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_proxy_that_says_the_server_is_away_is_waited_out() {
        for status in [408, 429, 502, 503, 504, 521] {
            assert!(from_proxy(status).code.is_retryable(), "{status}");
        }
        assert_eq!(from_proxy(413).code, Code::TooLarge);
        assert_eq!([403, 500].map(|status| from_proxy(status).code), [Code::Fault; 2]);
    }
}
