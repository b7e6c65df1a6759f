//! Keys and drags are handled by code that loads just after the first paint. What comes sooner is kept for it.

use leptos::prelude::*;
use web_sys::Event;

use crate::client::{browser, calendar::STARTERS, later};

#[derive(Clone, Copy)]
pub struct EarlyInput(StoredValue<Vec<Event>, LocalStorage>);

impl EarlyInput {
    pub fn record() -> Self {
        let events = StoredValue::new_local(Vec::new());
        for name in ["keydown", "pointerdown", "pointermove", "pointerup", "pointercancel", "click"] {
            browser::listen(&document(), name, move |event: &Event| {
                if untrack(later::loaded).is_some() {
                    return;
                }
                // A link has already had its click, and so has a button with a listener of its own.
                let is_on = |selector| browser::closest(event, selector).is_some();
                let is_handled =
                    name == "click" && is_on("a, button") && !is_on(STARTERS) && !is_on(".card-menu");
                if !is_handled {
                    events.write_value().push(event.clone());
                }
            });
        }
        Self(events)
    }

    pub fn replay(self) {
        for event in self.0.try_update_value(std::mem::take).unwrap_or_default() {
            drop(event.target().map(|target| target.dispatch_event(&event)));
        }
    }
}
