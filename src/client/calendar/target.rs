//! The places where a post can be dropped or started. An element names its place in `data-drop`.

use std::fmt;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, Timelike};
use leptos::prelude::*;
use web_sys::Element;

use super::suggested_time;
use crate::{
    client::{
        locale,
        shell::{Edits, use_screen},
        store::Store,
        ui::{brief_memo, icon},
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

pub fn free_slot(date: NaiveDate, time: NaiveTime) -> impl IntoView {
    let (screen, caption) = (use_screen(), locale::time(time));
    view! {
        <button
            class="slot"
            tabindex="-1"
            data-drop=Target::Slot(date, time).to_string()
            aria-label=format!("Free slot, {caption}")
            on:click=move |_| screen.start_post(Some(date.and_time(time)))
        >
            {icon("plus")} <span>{caption.clone()}</span>
        </button>
    }
}

/// A day's number. It starts a post there, and is the day's stop for the arrow keys.
pub fn day_button(
    store: Store,
    date: NaiveDate,
    is_tab_stop: impl Fn() -> bool + Send + Sync + 'static,
) -> impl IntoView {
    let screen = use_screen();
    let state = brief_memo(move || (date.cmp(&store.today.get()), store.can_edit(), is_tab_stop()));
    let is_open = move || state.with(|(to_today, can_edit, _)| to_today.is_ge() && *can_edit);
    let start = move |_| {
        if is_open() {
            screen.start_post(Target::Day(date).moment(store, None));
        }
    };
    view! {
        <button
            class="day-number"
            tabindex=move || if state.get().2 { "0" } else { "-1" }
            aria-label=move || format!("{}{}", locale::full_day(date), if is_open() { ": write a post" } else { "" })
            aria-current=move || state.get().0.is_eq().then_some("date")
            on:click=start
        >
            {chrono::Datelike::day(&date)}
        </button>
    }
}
