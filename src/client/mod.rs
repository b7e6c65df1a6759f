//! The page: a Leptos app rendered only in the browser.

mod address;
mod agent;
mod api;
mod browser;
mod calendar;
mod editor;
mod entry;
mod import;
mod later;
mod locale;
mod location;
mod reactive;
mod settings;
mod shell;
mod store;
mod ui;
mod webmcp;

use wasm_bindgen::prelude::wasm_bindgen;

/// Called by the loader script, with its request for the session.
#[wasm_bindgen]
pub fn start(session: js_sys::Promise) {
    std::panic::set_hook(Box::new(|panic| {
        leptos::logging::error!("{panic}");
        browser::tell_loader("postboard-broken");
    }));
    leptos::mount::mount_to_body(|| entry::entry(session));
}
