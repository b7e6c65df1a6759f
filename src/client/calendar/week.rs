//! The week: a row for each hour, as tall as its fullest cell, so that cards never overlap.

use std::sync::Arc;

use chrono::{NaiveDate, NaiveTime, Timelike};
use leptos::prelude::*;

use super::{
    card::{Cards, Shape},
    period::Period,
    target::{Target, day_button, free_slot},
};
use crate::{
    client::{
        browser, locale,
        shell::use_screen,
        store::{Load, use_store},
        ui::brief_memo,
    },
    plan::{
        DateRange, Post,
        calendar::{spell_time, time_of_day},
    },
};

const USUAL_FIRST_HOUR: u32 = 8;

#[component]
pub fn WeekGrid() -> impl IntoView {
    let (screen, period) = (use_screen(), expect_context::<Period>());
    // Once for each week, so that a move does not scroll the calendar away under the pointer.
    Effect::new(move |opened: Option<Option<DateRange>>| {
        let days = screen.days.get().filter(|_| period.load.get() == Load::Done);
        if days.is_some() && days != opened.flatten() {
            let hour = untrack(|| period.earliest_hour()).unwrap_or(USUAL_FIRST_HOUR).saturating_sub(1);
            leptos::task::spawn_local(scroll_to(hour));
        }
        days.or(opened.flatten())
    });
    let label = |hour: u32| view! { <span data-hour=hour>{locale::time(time_of_day(hour * 60))}</span> };
    view! {
        <div class="week" tabindex="0" role="group" aria-label="Hours of the week">
            <div class="hours" aria-hidden="true"><span class="week-head"></span>{(0..24).map(label).collect_view()}</div>
            <For each=move || screen.days.get().into_iter().flat_map(DateRange::days) key=|date| *date children=column />
        </div>
    }
}

async fn scroll_to(hour: u32) {
    browser::rendered().await;
    let row = |hour: u32| browser::find(&format!(".hours [data-hour='{hour}']"));
    if let (Some(week), Some(first), Some(row)) = (browser::find(".week"), row(0), row(hour)) {
        week.set_scroll_top(row.offset_top() - first.offset_top());
    }
}

fn column(date: NaiveDate) -> impl IntoView {
    let (store, screen, period) = (use_store(), use_screen(), expect_context::<Period>());
    let (posts, slots) =
        (brief_memo(move || period.posts_on(date)), brief_memo(move || period.slots_on(date)));
    let now = brief_memo(move || {
        let now = store.team().zone.local(store.ticking_now());
        (now.date(), now.hour())
    });
    let is_tab_stop = move || screen.days.get().is_some_and(|days| days.first == date);
    view! {
        <div class="week-day" data-date=date.to_string()>
            <div class="week-head" data-drop=Target::Day(date).to_string()>
                <span aria-hidden="true">{locale::short_weekday(date)}</span> {day_button(store, date, is_tab_stop)}
            </div>
            {(0..24).map(|hour| cell(date, hour, posts, slots, now)).collect_view()}
        </div>
    }
}

fn cell(
    date: NaiveDate,
    hour: u32,
    posts: Memo<Vec<(NaiveTime, Arc<Post>)>>,
    slots: Memo<Vec<NaiveTime>>,
    now: Memo<(NaiveDate, u32)>,
) -> impl IntoView {
    let in_hour =
        move || posts.get().into_iter().filter(move |(time, _)| time.hour() == hour).map(|(_, post)| post);
    // Most cells are empty, and get no list.
    let content = Memo::new(move |_| {
        let slots: Vec<NaiveTime> = slots.get().into_iter().filter(|time| time.hour() == hour).collect();
        (posts.read().iter().any(|(time, _)| time.hour() == hour), slots)
    });
    let filling = move || {
        let (has_posts, slots) = content.get();
        let cards = has_posts.then(|| view! { <Cards posts=Signal::derive(move || in_hour().collect::<Vec<_>>()) shape=Shape::Brief /> });
        (cards, slots.into_iter().map(|time| free_slot(date, time)).collect_view())
    };
    let class = move || match (date, hour).cmp(&now.get()) {
        std::cmp::Ordering::Less => "hour past",
        std::cmp::Ordering::Equal => "hour past now",
        std::cmp::Ordering::Greater => "hour",
    };
    view! { <div class=class data-time=spell_time(time_of_day(hour * 60)) data-drop=Target::Hour(date, hour).to_string()>{filling}</div> }
}
