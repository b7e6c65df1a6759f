//! The month: whole weeks, each day showing as many cards as fit.

mod day;
mod fit;
mod grid;

use fit::Heights;
use grid::Frame;
use leptos::{html::Div, prelude::*};
use web_sys::ToggleEvent;

use super::{card::CardContext, elements, keyed::Keyed};
use crate::{
    client::{
        platform::{dom, events::intercept, locale},
        state::{address::View, use_agents, use_screen, use_store},
    },
    plan::{DateRange, Month},
};

#[component]
pub fn MonthView(first: Month) -> impl IntoView {
    let (store, screen, agents) = (use_store(), use_screen(), use_agents());
    let month = Memo::new(move |before| match screen.view.get() {
        View::Month(month) => month,
        // This view is about to go.
        _ => before.copied().unwrap_or(first),
    });
    let (element, opened) = (NodeRef::<Div>::new(), RwSignal::new(None));
    let (height, heights) =
        (dom::height_of(element), Memo::new(move |_| Heights::in_style_sheet(screen.is_phone.get())));
    let days = Memo::new(move |_| {
        let Some(height) = height.get() else { return Keyed::from_iter([]) };
        let frame = Frame { height, heights: heights.get(), opened: opened.get() };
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
    view! {
        <div node_ref=element class="month" data-scrolls>
            <div class="weekdays" aria-hidden="true">
                {weekdays}
            </div>
            <div class="month-grid">{move || days.get()}</div>
        </div>
    }
}
