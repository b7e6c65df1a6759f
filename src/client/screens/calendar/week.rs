//! The week: a row for each hour, as tall as its fullest cell, so that cards never overlap.

use std::cmp::Ordering;

use chrono::{NaiveDate, Timelike};
use leptos::{
    html::{Div, Span},
    prelude::*,
};

use super::{
    card::{Card, CardContext, Shape},
    columns::Sheet,
    keyed::{Keyed, KeyedItem},
    period,
    starters::{DayButton, FreeSlot},
    target::Target,
};
use crate::{
    client::{
        platform::{locale, tasks},
        state::{Screen, Store, address::View, store::Load, use_agents, use_screen, use_store},
    },
    plan::{
        DateRange,
        calendar::{spell_time, time_of_day},
    },
};

const USUAL_FIRST_HOUR: u32 = 8;
/// About what the hours' labels and the scroll bar take, in pixels.
const MARGINS: usize = 72;
/// A day with more posts, or with narrower cards, keeps them brief.
const MOST_TALL_CARDS: usize = 5;
const NARROWEST_TALL_CARD: usize = 92;

#[derive(PartialEq)]
struct Column {
    button: DayButton,
    hours: Keyed<Hour>,
}

#[derive(PartialEq)]
struct Hour {
    date: NaiveDate,
    hour: u32,
    to_now: Ordering,
    cards: Keyed<Card>,
    slots: Vec<FreeSlot>,
}

#[component]
pub fn WeekGrid(sheet: Sheet) -> impl IntoView {
    let (store, screen, agents) = (use_store(), use_screen(), use_agents());
    let week = Memo::new(move |before: Option<&Option<DateRange>>| match screen.view.get() {
        View::Week(_) => screen.days.get(),
        // This view is about to go.
        _ => before.copied().flatten(),
    });
    let columns = Memo::new(move |_| {
        let context = CardContext::read(store, screen, agents);
        let width = sheet.size.get().map_or(0, |size| size.width.saturating_sub(MARGINS));
        let card_width = sheet.columns.get().card_width(width);
        week.get()
            .into_iter()
            .flat_map(|week| columns(store, screen, &context, week, card_width))
            .collect::<Keyed<_>>()
    });
    let (grid, rows) = (NodeRef::<Div>::new(), [(); 24].map(|()| NodeRef::<Span>::new()));
    let scroll_to = move |hour: usize| async move {
        tasks::rendered().await;
        let top = |hour: usize| Some(rows[hour].try_get_untracked()??.offset_top());
        if let (Some(grid), Some(first), Some(row)) = (grid.try_get_untracked().flatten(), top(0), top(hour))
        {
            grid.set_scroll_top(row - first);
        }
    };
    // Once for each week, so that a move does not scroll the calendar away under the pointer.
    let mut opened = None;
    Effect::new(move || {
        let days = week.get().filter(|days| store.load_of(*days) == Load::Done);
        if days.is_some() && days != opened {
            opened = days;
            let columns = columns.read_untracked();
            let hours = columns.0.iter().flat_map(|column| column.hours.0.iter());
            let busy = hours.filter(|cell| !cell.cards.0.is_empty() || !cell.slots.is_empty());
            let earliest = busy.map(|cell| cell.hour).min().unwrap_or(USUAL_FIRST_HOUR);
            leptos::task::spawn_local(scroll_to(earliest.saturating_sub(1) as usize));
        }
    });
    let label = |hour: u32| {
        view! {
            <span node_ref=rows[hour as usize] data-hour=hour>
                {locale::time(time_of_day(hour * 60))}
            </span>
        }
    };
    view! {
        <div
            node_ref=grid
            class="week"
            style:grid-template-columns=move || format!("auto{}", sheet.columns.get().tracks())
            data-scrolls
            tabindex="0"
            role="group"
            aria-label="Hours of the week"
        >
            <div class="hours" aria-hidden="true">
                <span class="week-head"></span>
                {(0..24).map(label).collect_view()}
            </div>
            {move || columns.get()}
        </div>
    }
}

fn columns(
    store: Store,
    screen: Screen,
    context: &CardContext,
    week: DateRange,
    card_width: usize,
) -> Vec<Column> {
    let (team, can_edit) = (store.team(), store.can_edit());
    let now = team.zone.local(store.ticking_now());
    let column = |period::Day { date, posts, free_slots }| {
        let has_room = posts.len() <= MOST_TALL_CARDS && card_width >= NARROWEST_TALL_CARD;
        let shape = if has_room { Shape::Tall(card_width) } else { Shape::Roomy(card_width) };
        let cell = |hour: u32| {
            let in_hour =
                posts.iter().filter(|post| team.local_time(post).is_some_and(|at| at.hour() == hour));
            let slots = free_slots.iter().filter(|time| time.hour() == hour);
            Hour {
                date,
                hour,
                to_now: (date, hour).cmp(&(now.date(), now.hour())),
                cards: context.cards(&in_hour.cloned().collect::<Vec<_>>(), shape),
                slots: slots.map(|time| FreeSlot(date, *time)).collect(),
            }
        };
        let button = DayButton::new(date, now.date(), can_edit, date == week.first);
        Column { button, hours: (0..24).map(cell).collect() }
    };
    period::days(store, &screen.filter.read(), week).into_iter().map(column).collect()
}

impl KeyedItem for Column {
    fn key(&self) -> impl PartialEq {
        self.button.date
    }

    fn draw(&self) -> AnyView {
        let date = self.button.date;
        view! {
            <div class="week-day" data-date=date.to_string()>
                <div class="week-head" data-drop=Target::Day(date).to_string()>
                    <span aria-hidden="true">{locale::short_weekday(date)}</span>
                    {self.button.draw()}
                </div>
                {self.hours.clone()}
            </div>
        }
        .into_any()
    }
}

impl KeyedItem for Hour {
    fn key(&self) -> impl PartialEq {
        self.hour
    }

    fn draw(&self) -> AnyView {
        let class = match self.to_now {
            Ordering::Less => "hour past",
            Ordering::Equal => "hour past now",
            Ordering::Greater => "hour",
        };
        let (time, target) = (spell_time(time_of_day(self.hour * 60)), Target::Hour(self.date, self.hour));
        view! {
            <div class=class data-starts data-time=time data-drop=target.to_string()>
                {self.cards.clone()}
                {self.slots.iter().map(FreeSlot::draw).collect_view()}
            </div>
        }
        .into_any()
    }
}
