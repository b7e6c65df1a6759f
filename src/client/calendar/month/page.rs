//! One month's grid, worked out from the signals.

use chrono::NaiveDate;
use leptos::prelude::*;

use super::day::{self, Day, Room};
use crate::{
    client::{
        address::View,
        calendar::{
            card::{Looks, Shape},
            period,
            target::{DayButton, FreeSlot},
        },
        locale,
        reactive::{Derived, Drawn, Keyed},
        shell::{Screen, use_screen},
        store::{Store, use_store},
        webmcp::{Agents, use_agents},
    },
    plan::Month,
};

/// In pixels, as style/month.css has them.
const WEEKDAYS: usize = 30;
const LOWEST_WEEK: usize = 96;

#[derive(Clone, PartialEq)]
pub struct Page {
    pub month: Month,
    pub is_shown: bool,
    pub days: Keyed<Day>,
}

#[derive(Clone, Copy)]
pub struct Pages {
    store: Store,
    screen: Screen,
    agents: Agents,
    height: Derived<usize>,
    /// The day whose whole list is open.
    opened: RwSignal<Option<NaiveDate>>,
}

impl Pages {
    pub fn new(height: Derived<usize>, opened: RwSignal<Option<NaiveDate>>) -> Self {
        Self { store: use_store(), screen: use_screen(), agents: use_agents(), height, opened }
    }

    pub fn page(self, month: Month) -> Page {
        let Self { store, screen, agents, .. } = self;
        let (starts_on, today, can_edit) = (screen.week_starts_on.get(), store.today.get(), store.can_edit());
        let days = period::days(store, &screen.filter.read(), month.grid(starts_on));
        let room = Room {
            height: (self.height.get().saturating_sub(WEEKDAYS) / (days.len() / 7).max(1)).max(LOWEST_WEEK),
            is_phone: screen.is_phone.get(),
            followed: screen.followed.get(),
        };
        let (looks, opened) = (Looks::read(store, screen, agents), self.opened.get());
        let tab_stop = View::Month(month).anchor(today, starts_on);
        let day = |period::Day { date, posts, free_slots }| {
            let fit = day::fit(&posts, &room);
            Day {
                month,
                button: DayButton::new(date, today, can_edit, date == tab_stop),
                is_tight: fit.is_tight,
                cards: looks.cards(&fit.shown, Shape::Brief),
                hidden: posts.len() - fit.shown.len(),
                whole_list: (opened == Some(date)).then(|| looks.cards(&posts, Shape::Brief)),
                slots: free_slots.into_iter().take(fit.slots).map(|time| FreeSlot(date, time)).collect(),
            }
        };
        Page { month, is_shown: false, days: days.into_iter().map(day).collect() }
    }
}

impl Drawn for Page {
    fn key(&self) -> impl PartialEq {
        self.month
    }

    fn draw(&self) -> AnyView {
        let weekday = |day: &Day| view! { <span>{locale::short_weekday(day.button.date)}</span> };
        view! {
            <div class="month" data-offstage=!self.is_shown>
                <div class="weekdays" aria-hidden="true">{self.days.0.iter().take(7).map(weekday).collect_view()}</div>
                <div class="month-grid">{self.days.clone()}</div>
            </div>
        }
        .into_any()
    }
}
