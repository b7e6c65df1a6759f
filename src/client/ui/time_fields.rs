//! A date field and a time field for a post that others may move meanwhile.

use chrono::{NaiveDate, NaiveDateTime, NaiveTime};
use leptos::{html::Input, prelude::*};
use web_sys::{Event, EventTarget};

use crate::plan::calendar::{parse_date, parse_time, spell_time};

/// A field that the person has not typed in follows the post, so that it never puts an old value back.
#[derive(Clone, Copy)]
pub struct TimeFields {
    pub date: Part,
    pub time: Part,
}

#[derive(Clone, Copy)]
pub struct Part {
    pub node: NodeRef<Input>,
    /// Never written back to the field, which would wipe a half-typed date.
    typed: StoredValue<Option<String>>,
}

impl Part {
    fn new() -> Self {
        Self { node: NodeRef::new(), typed: StoredValue::new(None) }
    }

    pub fn on_input(self, event: &Event) {
        self.typed.set_value(Some(event_target_value(event)));
    }

    /// It then reads as none: a time without its AM or PM, say, or 30 February.
    pub fn is_unfinished(self) -> bool {
        self.node.get_untracked().is_some_and(|field| field.matches(":invalid").unwrap_or(false))
    }

    fn show(self, value: Option<String>) {
        if let Some(field) = self.node.get().filter(|_| self.typed.read_value().is_none()) {
            field.set_value(&value.unwrap_or_default());
        }
    }

    fn read<T>(self, parse: fn(&str) -> Option<T>, untouched: Option<T>) -> Option<T> {
        self.typed.read_value().as_deref().map_or(untouched, parse)
    }
}

impl TimeFields {
    pub fn new() -> Self {
        Self { date: Part::new(), time: Part::new() }
    }

    pub fn show(self, local: Option<NaiveDateTime>) {
        self.date.show(local.map(|local| local.date().to_string()));
        self.time.show(local.map(|local| spell_time(local.time())));
    }

    pub fn has(self, target: &EventTarget) -> bool {
        let is_it = |part: Part| {
            part.node
                .try_get_untracked()
                .flatten()
                .is_some_and(|field| AsRef::<EventTarget>::as_ref(&field) == target)
        };
        is_it(self.date) || is_it(self.time)
    }

    pub fn forget_typing(self) {
        self.date.typed.set_value(None);
        self.time.typed.set_value(None);
    }

    /// What they hold, for a post that is now at `local`.
    pub fn read(self, local: Option<NaiveDateTime>) -> (Option<NaiveDate>, Option<NaiveTime>) {
        let date = self.date.read(parse_date, local.map(|local| local.date()));
        (date, self.time.read(parse_time, local.map(|local| local.time())))
    }
}
