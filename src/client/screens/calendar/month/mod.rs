//! The month: whole weeks, each day showing as many cards as fit.

mod day;
mod fit;
mod page;

use fit::Heights;
use leptos::{html::Div, prelude::*};
use page::{Frame, Page};
use web_sys::ToggleEvent;

use super::{card::Looks, elements, keyed::Keyed};
use crate::{
    client::{
        platform::{dom, events::intercept},
        state::{address::View, use_agents, use_screen, use_store},
    },
    plan::Month,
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
    let page = Memo::new(move |_| {
        let (looks, month) = (Looks::read(store, screen, agents), month.get());
        let frame = height.get().map(|height| Frame { height, heights: heights.get(), opened: opened.get() });
        Keyed::from_iter(frame.map(|frame| Page::new(store, screen, &looks, month, &frame)))
    });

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
    // The popover goes with its month, and sends no event then.
    Effect::watch(move || month.get(), move |_, _, _| opened.set(None), false);
    view! {
        <div class="months" node_ref=element>
            {move || page.get()}
        </div>
    }
}
