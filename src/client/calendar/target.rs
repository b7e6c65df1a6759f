//! The places where a post can be dropped or started. An element names its place in `data-drop`.

use std::{cmp::Ordering, fmt};

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, Timelike};
use leptos::prelude::*;
use web_sys::Element;

use super::suggested_time;
use crate::{
    client::{
        locale,
        shell::Edits,
        store::Store,
        ui::{Icon, icon},
    },
    plan::{
        Op, PostId, When,
        calendar::{parse_date, parse_time, spell_time, time_of_day},
    },
};

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    Drafts,
    Day(NaiveDate),
    Hour(NaiveDate, u32),
    Slot(NaiveDate, NaiveTime),
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drafts => f.write_str("drafts"),
            Self::Day(date) => write!(f, "{date}"),
            Self::Hour(date, hour) => write!(f, "{date} {hour}"),
            Self::Slot(date, time) => write!(f, "{date} {}", spell_time(*time)),
        }
    }
}

impl Target {
    pub fn of(element: &Element) -> Option<Self> {
        let name = element.get_attribute("data-drop")?;
        Some(match name.split_once(' ') {
            None => parse_date(&name).map_or(Self::Drafts, Self::Day),
            Some((date, time)) => match parse_time(time) {
                Some(time) => Self::Slot(parse_date(date)?, time),
                None => Self::Hour(parse_date(date)?, time.parse().ok()?),
            },
        })
    }

    /// Where a post lands that is now at `time` of some day. It keeps that time wherever it can.
    pub fn moment(self, store: Store, time: Option<NaiveTime>) -> Option<NaiveDateTime> {
        Some(match self {
            Self::Drafts => return None,
            Self::Day(date) => date.and_time(time.unwrap_or_else(|| suggested_time(store, date))),
            Self::Hour(date, hour) => {
                date.and_time(time.filter(|time| time.hour() == hour).unwrap_or(time_of_day(hour * 60)))
            }
            Self::Slot(date, time) => date.and_time(time),
        })
    }

    /// `dragged` lands here. The rest of `posts` keep their distance from it in days.
    pub fn receive(self, dragged: PostId, posts: &[PostId], store: Store, edits: Edits) {
        let from = store.post(dragged).and_then(|post| store.team().local_time(&post));
        match (self.moment(store, from.map(|from| from.time())), from) {
            (None, _) => edits.apply(posts, &Op::Unschedule),
            (Some(to), Some(from)) if posts.len() > 1 => {
                edits.shift(posts, (to.date() - from.date()).num_days())
            }
            (Some(to), None) if posts.len() > 1 => edits.apply(posts, &Op::Schedule(When::Day(to.date()))),
            (Some(to), _) => edits.apply(posts, &Op::Schedule(When::at(to.date(), to.time()))),
        }
    }
}

/// The buttons that start a post. Like cards, they leave the listening to `drag`.
pub const STARTERS: &str = ".slot, .day-number";

#[derive(PartialEq)]
pub struct FreeSlot(pub NaiveDate, pub NaiveTime);

impl FreeSlot {
    pub fn draw(&self) -> AnyView {
        let (caption, target) = (locale::time(self.1), Target::Slot(self.0, self.1));
        let name = format!("Free slot, {caption}");
        view! {
            <button class="slot" tabindex="-1" data-drop=target.to_string() aria-label=name>
                {icon(Icon::Plus)} <span>{caption}</span>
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
                tabindex=if self.is_tab_stop { "0" } else { "-1" }
                aria-label=locale::full_day(self.date) + offer
                aria-current=self.to_today.is_eq().then_some("date")
            >
                {chrono::Datelike::day(&self.date).to_string()}
            </button>
        }
    }
}
