//! The second half of a double click, or of a doubled key press, does nothing.
//!
//! By then the first half has often changed the page, and another control lies under the pointer or has the focus.
//! A control that is meant to be pressed again and again, and changes no data, has `data-repeats`.

use leptos::prelude::*;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent, PointerEvent};

use crate::client::platform::events::{self, intercept};

/// The usual interval of a double click.
const KEY_MILLIS: f64 = 500.0;
/// Not every browser counts a finger's taps, so two this close together are taken as a double one.
const TAP_MILLIS: f64 = 300.0;
const TAP_PIXELS: i32 = 20;

/// The keys that make a control act.
const KEYS: [&str; 4] = ["enter", " ", "delete", "backspace"];
const FIELDS: &str = "textarea, select, input:not([type=checkbox], [type=file])";
const CONTROLS: &str = "a, button, input, summary";

fn swallow(event: &Event) {
    event.prevent_default();
    event.stop_immediate_propagation();
}

fn target_of(event: &Event) -> Option<Element> {
    events::closest(event, "*")
}

fn is_in(element: &Element, selector: &str) -> bool {
    matches!(element.closest(selector), Ok(Some(_)))
}

/// For as long as the current owner lives.
pub fn ignore_second_presses() {
    ignore_second_clicks();
    ignore_second_keys();
    ignore_held_letters();
}

fn ignore_second_clicks() {
    let (last_click, first_target) =
        (StoredValue::new_local(None::<MouseEvent>), StoredValue::new_local(None));
    let is_second_tap = StoredValue::new(false);
    intercept("pointerdown", move |event: &PointerEvent| {
        let is_close = |last: &MouseEvent| {
            let (across, down) = (last.client_x() - event.client_x(), last.client_y() - event.client_y());
            event.time_stamp() - last.time_stamp() < TAP_MILLIS && across.abs().max(down.abs()) < TAP_PIXELS
        };
        let is_tap = event.pointer_type() == "touch" && event.is_trusted();
        is_second_tap.set_value(is_tap && last_click.read_value().as_ref().is_some_and(is_close));
    });
    let is_second =
        move |event: &MouseEvent| event.detail() > 1 || (event.detail() == 1 && is_second_tap.get_value());
    // Pressing is what moves the focus, opens a list and selects a word.
    intercept("mousedown", move |event: &MouseEvent| {
        if !is_second(event) {
            first_target.set_value(target_of(event));
        } else if target_of(event) != *first_target.read_value() {
            swallow(event);
        }
    });
    intercept("click", move |event: &MouseEvent| {
        last_click.set_value(Some(event.clone()));
        let may_repeat = events::closest(event, &format!("[data-repeats], {FIELDS}"));
        let was_first = |control: Element| control.contains(first_target.read_value().as_deref());
        if is_second(event) && !may_repeat.is_some_and(was_first) {
            swallow(event);
        }
    });
}

#[derive(Clone)]
struct KeyPress {
    key: String,
    at: f64,
    target: Element,
}

impl KeyPress {
    fn may_follow(&self, first: &Self) -> bool {
        if self.target == first.target {
            let only_edits =
                is_in(&self.target, "textarea") || (is_in(&self.target, FIELDS) && self.key != "enter");
            return only_edits || is_in(&self.target, "[data-repeats]") || !is_in(&self.target, CONTROLS);
        }
        // A screen reader moves the focus without a key. The page does so after a field, or when a control has gone.
        let is_still_there = first.target.client_height() > 0
            && first.target.closest("dialog") == self.target.closest("dialog");
        is_still_there && !is_in(&first.target, FIELDS)
    }
}

fn ignore_second_keys() {
    let first = StoredValue::new_local(None::<KeyPress>);
    for name in ["pointerdown", "input"] {
        intercept(name, move |_: &Event| first.set_value(None));
    }
    intercept("keydown", move |event: &KeyboardEvent| {
        let key = events::key(event);
        let is_acting = KEYS.contains(&key.as_str()) && !events::is_composing(event) && event.is_trusted();
        let Some(target) = target_of(event).filter(|_| is_acting) else { return first.set_value(None) };
        let press = KeyPress { key, at: event.time_stamp(), target };
        let is_doubled =
            |first: &KeyPress| first.key == press.key && (event.repeat() || press.at - first.at < KEY_MILLIS);
        match first.get_value().filter(is_doubled) {
            Some(first) if !press.may_follow(&first) => swallow(event),
            _ => first.set_value(Some(press)),
        }
    });
}

/// A shortcut that is held must not go on to type in the field that it opened.
fn ignore_held_letters() {
    let began_in_field = StoredValue::new(false);
    intercept("keydown", move |event: &KeyboardEvent| {
        if !event.repeat() {
            began_in_field.set_value(events::is_typing(event));
        } else if events::is_typing(event) && !began_in_field.get_value() && events::key(event).len() == 1 {
            swallow(event);
        }
    });
}
