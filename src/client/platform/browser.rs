//! Random numbers, the clock, the clipboard and the loader.

use gloo_events::{EventListener, EventListenerOptions};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::Event;

pub fn random() -> u64 {
    let mut bytes = [0; 8];
    // Unlike `randomUUID`, this also exists on insecure addresses.
    if let Ok(crypto) = window().crypto() {
        crypto.get_random_values_with_u8_array(&mut bytes).ok();
    }
    u64::from_le_bytes(bytes)
}

/// Milliseconds since 1970, by this device's clock.
pub fn millis() -> i64 {
    whole(js_sys::Date::now())
}

#[expect(clippy::cast_possible_truncation, reason = "times and pixels are far inside the range")]
pub fn whole(number: f64) -> i64 {
    number as i64
}

pub fn tell_loader(event: &str) {
    if let Ok(event) = Event::new(event) {
        window().dispatch_event(&event).ok();
    }
}

pub fn reload() {
    window().location().reload().ok();
}

pub fn leave_for(address: &str) {
    window().location().assign(address).ok();
}

/// What follows the `#` in the address.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

pub fn origin() -> String {
    window().location().origin().unwrap_or_default()
}

pub async fn copy_to_clipboard(text: String) -> bool {
    if window().is_secure_context() {
        return wasm_bindgen_futures::JsFuture::from(window().navigator().clipboard().write_text(&text))
            .await
            .is_ok();
    }
    // An insecure address has no clipboard API.
    let options = EventListenerOptions::enable_prevent_default();
    let _filling = EventListener::new_with_options(&document(), "copy", options, move |event| {
        if let Some(data) = event.unchecked_ref::<web_sys::ClipboardEvent>().clipboard_data() {
            data.set_data("text/plain", &text).ok();
            event.prevent_default();
        }
    });
    document().unchecked_into::<web_sys::HtmlDocument>().exec_command("copy").unwrap_or(false)
}
