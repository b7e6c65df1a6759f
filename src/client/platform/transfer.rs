//! Sends a file to the server and tells how far it is, which `fetch` cannot.

use std::cell::Cell;

use futures::channel::oneshot;
use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, ProgressEvent, XmlHttpRequest};

use super::api::{self, UPLOAD_PATIENCE_MILLIS};
use crate::{plan::Result, wire::BUILD_HEADER};

/// Ends with the future that waits for it.
struct Request(XmlHttpRequest);

impl Drop for Request {
    fn drop(&mut self) {
        self.0.abort().ok();
    }
}

/// `on_progress` gets a share from 0 to 1. It may take any time, as long as it keeps moving.
pub async fn send<T: DeserializeOwned>(
    path: &str,
    file: &Blob,
    on_progress: impl Fn(f64) + 'static,
) -> Result<T> {
    let (status, body) = exchange(path, file, on_progress).await.map_err(|_| api::no_answer())?;
    match status {
        0 => Err(api::no_answer()),
        200..300 => api::parsed(&body),
        _ => Err(api::refusal(status, &body)),
    }
}

async fn exchange(
    path: &str,
    file: &Blob,
    on_progress: impl Fn(f64) + 'static,
) -> Result<(u16, String), JsValue> {
    let Request(request) = &Request(XmlHttpRequest::new()?);
    request.open("POST", &format!("/api/{path}"))?;
    request.set_request_header(BUILD_HEADER, &api::build())?;

    let stalled = request.clone();
    let be_patient = move || {
        let stalled = stalled.clone();
        Timeout::new(UPLOAD_PATIENCE_MILLIS, move || _ = stalled.abort())
    };
    let patience = Cell::new(be_patient());
    let _progress = EventListener::new(&*request.upload()?, "progress", move |event| {
        let event: &ProgressEvent = event.unchecked_ref();
        patience.set(be_patient());
        on_progress(event.loaded() / event.total().max(1.0));
    });
    let (end, ended) = oneshot::channel();
    let _end = EventListener::once(request, "loadend", move |_| _ = end.send(()));

    request.send_with_opt_blob(Some(file))?;
    ended.await.ok();
    Ok((request.status()?, request.response_text()?.unwrap_or_default()))
}
