//! The page: a Leptos app rendered only in the browser. Each layer imports only those listed after it.

mod app;

mod screens;

mod state;

mod ui;

mod platform;

use wasm_bindgen::prelude::wasm_bindgen;

/// Called by the loader script, with its request for the session.
#[wasm_bindgen]
pub fn start(session: js_sys::Promise) {
    std::panic::set_hook(Box::new(|panic| {
        leptos::logging::error!("{panic}");
        platform::browser::tell_loader("postboard-broken");
    }));
    leptos::mount::mount_to_body(|| leptos::view! { <app::App session /> });
}
