//! The browser's `localStorage`.

use leptos::prelude::*;

use super::events::listen;

pub fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

/// A signal that this browser keeps, and its tabs share.
pub fn remembered(key: String, usual: &'static str) -> RwSignal<String> {
    let kept = storage().and_then(|storage| storage.get_item(&key).ok()?).unwrap_or_else(|| usual.to_owned());
    let (value, kept, key) = (RwSignal::new(kept.clone()), StoredValue::new(kept), StoredValue::new(key));
    listen(&window(), "storage", move |event: &web_sys::StorageEvent| {
        if event.key().is_some_and(|changed| changed == *key.read_value()) {
            kept.set_value(event.new_value().unwrap_or_else(|| usual.to_owned()));
            value.set(kept.get_value());
        }
    });
    Effect::new(move || {
        let (value, key) = (value.get(), key.read_value());
        if let Some(storage) = storage().filter(|_| value != *kept.read_value()) {
            drop(if value == usual { storage.remove_item(&key) } else { storage.set_item(&key, &value) });
            kept.set_value(value);
        }
    });
    value
}
