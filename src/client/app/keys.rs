//! The keys that work anywhere on the calendar.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::{
    client::{
        platform::{
            dom,
            events::{self, listen},
        },
        state::{Overlay, actions::Actions, preferences::Preferences, use_edits, use_screen},
        ui::Modals,
    },
    plan::text::Direction,
};

/// Fields with no typing to take back.
const PICKERS: &str = "select, [type=date], [type=time], [data-nothing-typed]";

pub fn listen_for_shortcuts() {
    let (actions, screen, edits) = (Actions::new(), use_screen(), use_edits());
    let (modals, preferences) = (expect_context::<Modals>(), expect_context::<Preferences>());
    listen(&window(), "keydown", move |event: &KeyboardEvent| {
        if event.default_prevented() || event.alt_key() {
            return;
        }
        let (key, with_control) = (events::key(event), event.ctrl_key() || event.meta_key());
        let is_free = !events::is_typing(event) && modals.top().is_none();
        let has_own_undo = events::is_typing(event) && events::closest(event, PICKERS).is_none();
        match key.as_str() {
            "k" if with_control => {
                screen.overlay.update(|open| *open = open.take().xor(Some(Overlay::Palette)))
            }
            _ if let Some(direction) = events::undo_key(event).filter(|_| !has_own_undo) => match direction {
                _ if event.repeat() => {}
                Direction::Undo => edits.undo_last(),
                Direction::Redo => edits.redo_last(),
            },
            "escape" if is_free && dom::open_popover().is_none() => screen.selection.write().clear(),
            _ if with_control || !is_free || preferences.letter_keys.get() != "on" => return,
            "/" => screen.overlay.set(Some(Overlay::Palette)),
            _ => match actions.all().into_iter().find(|action| !key.is_empty() && action.key == key) {
                Some(action) => (action.run)(),
                None => return,
            },
        }
        event.prevent_default();
    });
}
