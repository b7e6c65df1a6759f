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
mod settings;
mod shell;
mod store;
mod ui;
mod webmcp;

use wasm_bindgen::prelude::wasm_bindgen;

/// Called by the loader script, with the answers to the requests that it has already made, by path.
#[wasm_bindgen]
pub fn start(early_answers: js_sys::Map) {
    api::EARLY_ANSWERS.set(Some(early_answers));
    std::panic::set_hook(Box::new(|panic| {
        leptos::logging::error!("{panic}");
        browser::tell_loader("postboard-broken");
    }));
    leptos::mount::mount_to_body(entry::Entry);
}
