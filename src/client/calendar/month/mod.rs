//! The month: whole weeks, each day showing as many cards as fit.

mod day;
mod page;

use leptos::{html::Div, prelude::*};
use page::{Page, Pages};
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlElement, ResizeObserver};

use crate::{
    client::{
        address::View,
        browser::{self, Timer},
        later,
        reactive::{Derived, Keyed, effect, live},
        shell::use_screen,
        store::{Load, use_store},
    },
    plan::{Month, calendar::parse_date},
};

/// The toolbar and the margins, in pixels.
const AROUND_THE_MONTH: i64 = 74;
/// How long the calendar must have been still before the months beside it are drawn.
const REST_MILLIS: u32 = 30;

#[component]
pub fn MonthView(first: Month) -> impl IntoView {
    let (screen, frame, opened) = (use_screen(), NodeRef::<Div>::new(), RwSignal::new(None));
    let pages = Pages::new(height_of(frame), opened);
    let month = Derived::new(move |before| match screen.view.get() {
        View::Month(month) => month,
        // This view is about to go.
        _ => before.copied().unwrap_or(first),
    });
    let shown = Derived::new(move |_| pages.page(month.get()));
    let ahead = draw_ahead(pages, shown);
    let all = move || {
        let (shown, mut all) = (Page { is_shown: true, ..shown.get() }, ahead.get());
        all.retain(|page| page.month != shown.month);
        all.insert(all.partition_point(|page| page.month < shown.month), shown);
        Keyed(all.into())
    };
    // A day's whole list is drawn only while its popover is open.
    let on_popover = move |event: &Event| {
        let is_opening =
            event.type_() == "beforetoggle" && browser::closest(event, ":popover-open").is_none();
        let day = match is_opening {
            true => browser::closest(event, ".day"),
            false => browser::find(".day > :popover-open").and_then(|popover| popover.parent_element()),
        };
        opened.set(day.and_then(|day| parse_date(&day.get_attribute("data-date")?)));
    };
    effect(move || {
        drop(month.read());
        if let Ok(Some(popover)) = document().query_selector(".day > :popover-open") {
            drop(popover.unchecked_ref::<HtmlElement>().hide_popover());
        }
    });
    browser::intercept("beforetoggle", on_popover);
    browser::intercept("toggle", on_popover);
    view! { <div class="months" node_ref=frame>{live(all)}</div> }
}

/// The months around the one shown, as they were when the calendar last rested. They are drawn and laid out offstage,
/// so that turning to one leaves only the painting to do.
fn draw_ahead(pages: Pages, shown: Derived<Page>) -> RwSignal<Vec<Page>> {
    let (store, screen, ahead, timer) = (use_store(), use_screen(), RwSignal::new(Vec::new()), Timer::new());
    let tasks = browser::Tasks::new();
    effect(move || {
        let months = [-1, 0, 1].map(|by| shown.read().month.plus(by));
        let is_loaded = |month: &Month| store.load_of(month.grid(screen.week_starts_on.get())) != Load::Busy;
        store.posts().track();
        timer.cancel();
        if later::loaded().is_some() && months.iter().all(is_loaded) {
            timer.start(REST_MILLIS, move || {
                let [before, _, after] = months;
                ahead.set(vec![pages.page(before), shown.get(), pages.page(after)]);
                tasks.spawn(lay_out_offstage());
            });
        }
    });
    ahead
}

/// The browser would put it off until the month is shown. Asking for a size makes it do it now.
async fn lay_out_offstage() {
    browser::rendered().await;
    for month in ["[data-offstage]:first-child", "[data-offstage]:last-child"] {
        drop(
            document().query_selector(&format!("{month} .day")).map(|day| day.map(|day| day.client_height())),
        );
    }
}

/// Starts from a guess, so that the first paint seldom needs a second.
fn height_of(element: NodeRef<Div>) -> Derived<usize> {
    let window_height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
    let height = RwSignal::new(browser::whole(window_height) - AROUND_THE_MONTH);
    let measure = Closure::<dyn Fn()>::new(move || {
        if let Some(element) = element.try_get_untracked().flatten() {
            height.set(element.client_height().into());
        }
    });
    let observer =
        StoredValue::new_local((ResizeObserver::new(measure.as_ref().unchecked_ref()).ok(), measure));
    effect(move || {
        if let (Some(element), Some(observer)) = (element.get(), &observer.read_value().0) {
            observer.observe(&element);
        }
    });
    on_cleanup(move || observer.read_value().0.iter().for_each(ResizeObserver::disconnect));
    Derived::new(move |_| usize::try_from(height.get()).unwrap_or_default())
}
