//! The month: whole weeks, each day showing as many cards as fit.

mod day;
mod fit;
mod grid;

use fit::Heights;
use grid::Frame;
use leptos::prelude::*;
use web_sys::ToggleEvent;

use super::{card::CardContext, columns::Sheet, elements, keyed::Keyed};
use crate::{
    client::{
        platform::{
            dom::{self, Size},
            events::intercept,
            locale,
        },
        state::{address::View, use_agents, use_screen, use_store},
    },
    plan::{DateRange, Month},
};

#[component]
pub fn MonthView(first: Month, sheet: Sheet) -> impl IntoView {
    let (store, screen, agents) = (use_store(), use_screen(), use_agents());
    let month = Memo::new(move |before| match screen.view.get() {
        View::Month(month) => month,
        // This view is about to go.
        _ => before.copied().unwrap_or(first),
    });
    let opened = RwSignal::new(None);
    let heights = Memo::new(move |_| Heights::in_style_sheet(screen.is_phone.get()));
    let days = Memo::new(move |_| {
        let Some(Size { width, height }) = sheet.size.get() else { return Keyed::from_iter([]) };
        let card_width = sheet.columns.get().card_width(width);
        let frame = Frame { height, card_width, heights: heights.get(), opened: opened.get() };
        grid::days(store, screen, &CardContext::read(store, screen, agents), month.get(), &frame)
    });
    let weekdays = move || {
        let week = DateRange::week_of(first.first(), screen.week_starts_on.get());
        week.days().map(|day| view! { <span>{locale::short_weekday(day)}</span> }).collect_view()
    };

    // A day's whole list is drawn only while its popover is open.
    intercept("beforetoggle", move |event: &ToggleEvent| {
        if event.new_state() == "open"
            && let Some(date) = elements::date_at(event)
        {
            opened.set(Some(date));
        }
    });
    intercept("toggle", move |event: &ToggleEvent| {
        if event.new_state() == "closed"
            && elements::date_at(event).is_some_and(|date| opened.get() == Some(date))
        {
            opened.set(None);
        }
    });
    let close_list = move |_: &Month, _: Option<&Month>, _| {
        if opened.write().take().is_some() {
            dom::close_popover();
        }
    };
    Effect::watch(move || month.get(), close_list, false);
    let tracks = move || sheet.columns.get().tracks();
    view! {
        <div class="month" data-scrolls>
            <div class="weekdays" style:grid-template-columns=tracks aria-hidden="true">
                {weekdays}
            </div>
            <div class="month-grid" style:grid-template-columns=tracks>
                {move || days.get()}
            </div>
        </div>
    }
}
