//! Listening to events, and reading their targets and keys.

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, EventTarget, KeyboardEvent};

use crate::plan::text::Direction;

/// Listens until the current owner is cleaned up. The handler may prevent the default.
pub fn listen<E: JsCast>(target: &EventTarget, name: &'static str, mut handler: impl FnMut(&E) + 'static) {
    listen_untyped(
        target,
        name,
        EventListenerPhase::Bubble,
        Box::new(move |event| handler(event.unchecked_ref())),
    );
}

/// Like [`listen`] on the window, but before any element hears the event, and even if it does not bubble.
pub fn intercept<E: JsCast>(name: &'static str, mut handler: impl FnMut(&E) + 'static) {
    let handler = Box::new(move |event: &Event| handler(event.unchecked_ref()));
    listen_untyped(&window(), name, EventListenerPhase::Capture, handler);
}

fn listen_untyped(
    target: &EventTarget,
    name: &'static str,
    phase: EventListenerPhase,
    handler: Box<dyn FnMut(&Event)>,
) {
    let options = EventListenerOptions { phase, passive: false };
    StoredValue::new_local(EventListener::new_with_options(target, name, options, handler));
}

/// The event's target, or its nearest ancestor, that matches.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

pub fn is_typing(event: &Event) -> bool {
    closest(event, "textarea, select, input:not([type=checkbox])").is_some()
}

/// The key in lowercase. In a layout without Latin letters, such as Russian, it is the letter at that place in the
/// US layout, as for the browser's own shortcuts.
pub fn key(event: &KeyboardEvent) -> String {
    // Autofill sends a keydown without a key.
    let part =
        |name: &str| js_sys::Reflect::get(event, &name.into()).ok().and_then(|value| value.as_string());
    let (key, code) = (part("key").unwrap_or_default(), part("code").unwrap_or_default());
    latin_key(&key, &code)
}

fn latin_key(key: &str, code: &str) -> String {
    match code.strip_prefix("Key") {
        Some(letter) if !key.is_ascii() => letter.to_lowercase(),
        _ => key.to_lowercase(),
    }
}

/// For Ctrl Z, Ctrl Shift Z and Ctrl Y.
pub fn undo_key(event: &KeyboardEvent) -> Option<Direction> {
    match key(event).as_str() {
        _ if event.alt_key() || !(event.ctrl_key() || event.meta_key()) => None,
        "z" if !event.shift_key() => Some(Direction::Undo),
        "z" | "y" => Some(Direction::Redo),
        _ => None,
    }
}

/// Whether an input method has the key. Safari ends the composition before it sends the Enter that confirms it, and
/// then only the key code tells.
pub fn is_composing(event: &KeyboardEvent) -> bool {
    const INPUT_METHOD: u32 = 229;
    event.is_composing() || event.key_code() == INPUT_METHOD
}

#[cfg(test)]
mod tests {
    use super::latin_key;

    #[test]
    fn a_letter_is_taken_by_its_place_only_where_the_layout_has_no_latin_one() {
        assert_eq!(latin_key("я", "KeyZ"), "z");
        assert_eq!(latin_key("Z", "KeyY"), "z");
        assert_eq!(latin_key("ArrowLeft", "ArrowLeft"), "arrowleft");
        assert_eq!(latin_key("ö", "Semicolon"), "ö");
    }
}
