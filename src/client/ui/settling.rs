//! A button that comes under a resting pointer by itself, as when a colleague or an agent acts, waits a moment before
//! it takes a click. Until then, the click was meant for what was there before.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent, PointerEvent};

use crate::client::platform::{
    events::{self, intercept},
    tasks::Timer,
};

/// About as long as a person takes to notice, and hold back.
pub const SETTLING_MILLIS: u32 = 600;
/// What moves this soon after the person's own press or scrolling is their doing.
const OWN_MILLIS: f64 = 250.0;

/// For as long as the current owner lives.
pub fn let_buttons_settle() {
    let (pointer, acted_at) = (StoredValue::new((0, 0)), StoredValue::new(0.0));
    let (arrived, timer) = (StoredValue::new_local(None::<Element>), Timer::new());
    let settle = move || {
        if let Some(button) = arrived.write_value().take() {
            button.remove_attribute("aria-disabled").ok();
        }
    };
    for name in ["pointerup", "keydown", "scroll"] {
        intercept(name, move |event: &Event| acted_at.set_value(event.time_stamp()));
    }
    intercept("pointermove", move |event: &PointerEvent| {
        pointer.set_value((event.client_x(), event.client_y()))
    });
    // Browsers also send this when the page has changed under the pointer.
    intercept("pointerover", move |event: &PointerEvent| {
        let is_resting =
            event.pointer_type() == "mouse" && pointer.get_value() == (event.client_x(), event.client_y());
        let is_unbidden = is_resting && event.time_stamp() - acted_at.get_value() > OWN_MILLIS;
        let came_from = event.related_target().and_then(|target| target.dyn_into::<Element>().ok());
        let button = events::closest(event, "button:not([aria-disabled])");
        if let Some(button) = button.filter(|button| is_unbidden && !button.contains(came_from.as_deref())) {
            settle();
            button.set_attribute("aria-disabled", "true").ok();
            arrived.set_value(Some(button));
            timer.start(SETTLING_MILLIS, settle);
        }
    });
    intercept("click", move |event: &MouseEvent| {
        let is_by_pointer = event.detail() > 0;
        if is_by_pointer
            && arrived.read_value().is_some()
            && events::closest(event, "button") == *arrived.read_value()
        {
            event.prevent_default();
            event.stop_immediate_propagation();
        }
    });
}
