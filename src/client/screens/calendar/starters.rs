//! The buttons that start a post. Like cards, they leave the listening to `clicks`.

use std::cmp::Ordering;

use chrono::{NaiveDate, NaiveTime};
use leptos::prelude::*;

use super::target::Target;
use crate::client::{
    platform::locale,
    ui::{Icon, icon},
};

#[derive(PartialEq)]
pub struct FreeSlot(pub NaiveDate, pub NaiveTime);

impl FreeSlot {
    pub fn draw(&self) -> AnyView {
        let (caption, target) = (locale::time(self.1), Target::Slot(self.0, self.1));
        let name = format!("Free slot, {caption}");
        view! {
            <button class="slot" data-starts tabindex="-1" data-drop=target.to_string() aria-label=name>
                {icon(Icon::Plus)}
                <span>{caption}</span>
            </button>
        }
        .into_any()
    }
}

/// A day's number. It starts a post there, and is the day's stop for the arrow keys.
#[derive(PartialEq)]
pub struct DayButton {
    pub date: NaiveDate,
    to_today: Ordering,
    can_edit: bool,
    is_tab_stop: bool,
}

impl DayButton {
    pub fn new(date: NaiveDate, today: NaiveDate, can_edit: bool, is_tab_stop: bool) -> Self {
        Self { date, to_today: date.cmp(&today), can_edit, is_tab_stop }
    }

    pub fn is_past(&self) -> bool {
        self.to_today.is_lt()
    }

    pub fn draw(&self) -> impl IntoView + use<> {
        let offer = if self.can_edit && !self.is_past() { ": write a post" } else { "" };
        view! {
            <button
                class="day-number"
                data-starts
                data-stop=self.date.to_string()
                tabindex=if self.is_tab_stop { "0" } else { "-1" }
                aria-label=locale::full_day(self.date) + offer
                aria-current=self.to_today.is_eq().then_some("date")
            >
                {chrono::Datelike::day(&self.date).to_string()}
            </button>
        }
    }
}
