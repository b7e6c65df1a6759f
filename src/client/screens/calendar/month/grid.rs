//! One month's grid, worked out from the signals.

use chrono::NaiveDate;
use leptos::prelude::*;

use super::{day::Day, fit::Heights};
use crate::{
    client::{
        screens::calendar::{
            card::{CardContext, Shape},
            keyed::Keyed,
            period,
            starters::{DayButton, FreeSlot},
        },
        state::{Screen, Store, address::View},
    },
    plan::Month,
};

/// As style/month.css has it.
const WHOLE_LIST_WIDTH: usize = 250;

pub struct Frame {
    pub height: usize,
    pub card_width: usize,
    pub heights: Heights,
    /// The day whose whole list is open.
    pub opened: Option<NaiveDate>,
}

pub fn days(store: Store, screen: Screen, context: &CardContext, month: Month, frame: &Frame) -> Keyed<Day> {
    let (starts_on, today, can_edit) = (screen.week_starts_on.get(), store.today.get(), store.can_edit());
    let days = period::days(store, &screen.filter.get(), month.grid(starts_on));
    let (room, followed) = (frame.heights.room(frame.height, days.len() / 7), screen.followed.get());
    let tab_stop = View::Month(month).anchor(today, starts_on);
    let day = |period::Day { date, posts, free_slots }| {
        let fit = frame.heights.fit(&posts, room, followed);
        Day {
            month,
            button: DayButton::new(date, today, can_edit, date == tab_stop),
            has_more_beside_number: fit.has_more_beside_number,
            cards: context.cards(&fit.shown, (fit.shape)(frame.card_width)),
            hidden: posts.len() - fit.shown.len(),
            whole_list: (frame.opened == Some(date))
                .then(|| context.cards(&posts, Shape::Roomy(WHOLE_LIST_WIDTH))),
            slots: free_slots.into_iter().take(fit.slots).map(|time| FreeSlot(date, time)).collect(),
        }
    };
    days.into_iter().map(day).collect()
}
