//! Where the focus goes when the page changes under it.
//!
//! An element with `data-stop="KEY"` is a place where the focus may rest, and can be found again by its key after it
//! has been drawn elsewhere. It must change nothing by itself, since the person's next key was meant for an element
//! that has gone. A dialog is a layer with a focus of its own, and so is an element with `data-layer`.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement};

use crate::client::platform::{
    dom::{self, Watcher},
    events::{self, listen},
    tasks,
};

pub fn stop(key: impl std::fmt::Display) -> Option<HtmlElement> {
    Some(document().query_selector(&format!("[data-stop='{key}']")).ok()??.unchecked_into())
}

/// Once the signals written so far are in the page.
pub fn focus_stop(key: impl std::fmt::Display) {
    let key = key.to_string();
    focus_when_drawn(move || stop(key));
}

/// Once the signals written so far are in the page.
pub fn focus_when_drawn(element: impl FnOnce() -> Option<HtmlElement> + 'static) {
    leptos::task::spawn_local(async move {
        tasks::rendered().await;
        if let Some(element) = element() {
            dom::focus(&element);
        }
    });
}

/// Where the focus last was in one layer.
struct Place {
    layer: Option<Element>,
    stop: Option<String>,
    /// The element, then its ancestors within the layer.
    trail: Vec<Element>,
}

impl Place {
    fn of(event: &Event) -> Self {
        let trail = std::iter::successors(events::closest(event, "*"), |element| element.parent_element());
        Self {
            layer: events::closest(event, "dialog, [data-layer]"),
            stop: events::closest(event, "[data-stop]").and_then(|stop| stop.get_attribute("data-stop")),
            trail: trail
                .take_while(|element| !element.matches("body, [data-layer]").unwrap_or(true))
                .collect(),
        }
    }

    fn is_gone(&self) -> bool {
        self.trail.first().is_some_and(|element| !element.is_connected())
    }

    /// The element itself, its stop wherever that now is, or else the nearest stop or surrounding element.
    fn take_focus(&self) -> bool {
        let takes = |element: &Element| {
            dom::focus_in_place(element);
            document().active_element().as_ref() == Some(element)
        };
        let takes_within = |element: &Element| {
            let stop = element.query_selector("[data-stop]:not([tabindex='-1'])").ok().flatten();
            if stop.is_some_and(|stop| takes(&stop)) {
                return true;
            }
            if !element.has_attribute("tabindex") {
                element.set_attribute("tabindex", "-1").ok();
            }
            takes(element)
        };
        let Some((lost, around)) = self.trail.split_first() else { return false };
        takes(lost)
            || self.stop.as_ref().and_then(stop).is_some_and(|stop| takes(&stop))
            || around.iter().filter(|element| element.is_connected()).any(takes_within)
    }
}

/// When the focused element is removed, browsers send the focus back to the top. This keeps it nearby.
pub fn keep_nearby() {
    let places = StoredValue::new_local(Vec::<Place>::new());
    listen(&document(), "focusin", move |event: &Event| {
        let (place, mut places) = (Place::of(event), places.write_value());
        places.retain(|other| {
            other.layer != place.layer && other.layer.as_ref().is_none_or(|layer| layer.is_connected())
        });
        places.push(place);
    });
    let recover = move |_| {
        let is_removed =
            places.try_with_value(|places| places.last().is_some_and(Place::is_gone)) == Some(true);
        if is_removed && document().active_element().as_ref() == document().body().as_deref() {
            // One at a time, since focusing records a place in turn.
            while places.try_update_value(Vec::pop).flatten().is_some_and(|place| !place.take_focus()) {}
        }
    };
    if let (Some(watcher), Some(body)) = (Watcher::new(recover), document().body()) {
        watcher.watch(&body, false);
    }
}
