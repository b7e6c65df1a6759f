//! Requests to the server. Every failure comes back as the one error type.

use std::cell::RefCell;

use gloo_net::http::{Method, RequestBuilder, Response};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::AbortSignal;

use crate::plan::{Code, Error, Result, limits, wire::BUILD_HEADER};

/// A tool may save typing, read, wait 30 seconds for a confirmation and write, and agents give up at 60.
const PATIENCE_MILLIS: u32 = 10_000;
const UPLOAD_PATIENCE_MILLIS: u32 = 300_000;

thread_local!(pub static EARLY_ANSWERS: RefCell<Option<js_sys::Map>> = const { RefCell::new(None) });

fn take_early_answer(path: &str) -> Option<js_sys::Promise> {
    let (answers, path) = (EARLY_ANSWERS.with_borrow(Clone::clone)?, JsValue::from(path));
    let answer = answers.get(&path).dyn_into().ok();
    answers.delete(&path);
    answer
}

pub struct Call {
    method: Method,
    path: String,
    body: Result<Option<JsValue>>,
    patience: u32,
    cancel: Option<AbortSignal>,
}

pub fn get(path: impl Into<String>) -> Call {
    Call { method: Method::GET, path: path.into(), body: Ok(None), patience: PATIENCE_MILLIS, cancel: None }
}

pub fn delete(path: impl Into<String>) -> Call {
    Call { method: Method::DELETE, ..get(path) }
}

pub fn post(path: &str, body: &impl Serialize) -> Call {
    let json = serde_json::to_string(body).unwrap_or_default();
    let body = limits::check_request_bytes(json.len()).map(|()| Some(json.into()));
    Call { method: Method::POST, body, ..get(path) }
}

pub fn upload(path: &str, file: web_sys::File) -> Call {
    Call { method: Method::POST, body: Ok(Some(file.into())), patience: UPLOAD_PATIENCE_MILLIS, ..get(path) }
}

pub fn no_answer() -> Error {
    Code::Unavailable.because("The server did not answer.")
}

fn build() -> String {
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
        drop(navigator.send_beacon_with_opt_str(&format!("/api/{}", self.path), body.as_deref()));
    }

    pub fn until(self, cancel: Option<&AbortSignal>) -> Self {
        Self { cancel: cancel.cloned(), ..self }
    }

    pub async fn send<T: DeserializeOwned>(self) -> Result<T> {
        serde_json::from_slice(&self.answer().await?).map_err(|_| no_answer())
    }

    async fn answer(self) -> Result<Vec<u8>> {
        #[derive(Deserialize)]
        struct Refusal {
            error: Error,
        }

        let signals: js_sys::Array =
            self.cancel.into_iter().chain([AbortSignal::timeout_with_u32(self.patience)]).collect();
        let builder = RequestBuilder::new(&format!("/api/{}", self.path))
            .method(self.method)
            .header(BUILD_HEADER, &build())
            .abort_signal(Some(&AbortSignal::any(&signals)));
        let request = match self.body? {
            Some(body) => builder.body(body),
            None => builder.build(),
        };
        let response = match take_early_answer(&self.path) {
            Some(answer) => {
                JsFuture::from(answer).await.ok().map(|raw| Response::from(web_sys::Response::from(raw)))
            }
            None => request.map_err(|_| no_answer())?.send().await.ok(),
        };
        let response = response.ok_or_else(no_answer)?;
        let body = response.binary().await.map_err(|_| no_answer())?;
        if response.ok() {
            return Ok(body);
        }
        // What is not in our form came from a proxy.
        Err(match serde_json::from_slice::<Refusal>(&body) {
            Ok(refusal) => refusal.error,
            Err(_) if response.status() == 413 => {
                Code::TooLarge.because("The proxy refused a request of this size.")
            }
            Err(_) => no_answer(),
        })
    }
}
