//! The month: whole weeks, each day showing as many cards as fit.

use std::sync::Arc;

use chrono::{NaiveDate, NaiveTime};
use leptos::{html::Div, prelude::*};
use wasm_bindgen::prelude::*;
use web_sys::ResizeObserver;

use super::{
    card::{Cards, Shape},
    period::Period,
    target::{Target, day_button, free_slot},
};
use crate::{
    client::{
        address::View,
        browser, locale,
        shell::use_screen,
        store::use_store,
        ui::{Popover, brief_memo},
    },
    plan::{DateRange, Month, Post, PostId},
};

// In pixels, as style/month.css and style/card.css have them, gaps included.
const DAY_NUMBER: usize = 29;
const TWO_LINE_CARD: usize = 55;
const ONE_LINE_CARD: usize = 40;
const PHONE_CARD: usize = 27;
/// A free slot, or "+3 more".
const LINE: usize = 26;
/// The toolbar, the weekdays and the margins.
const AROUND_THE_GRID: i64 = 104;

#[derive(Clone, PartialEq)]
struct Fit {
    shown: Vec<Arc<Post>>,
    hidden: usize,
    is_tight: bool,
    slots: usize,
}

/// On a full day, the post that the person is following and those that an agent touched come before the rest.
fn fit(posts: Vec<Arc<Post>>, room: usize, is_phone: bool, followed: Option<PostId>) -> Fit {
    let is_tight = is_phone || posts.len() * TWO_LINE_CARD > room;
    let card = if is_phone {
        PHONE_CARD
    } else if is_tight {
        ONE_LINE_CARD
    } else {
        TWO_LINE_CARD
    };
    if posts.len() * card <= room {
        return Fit { slots: (room - posts.len() * card) / LINE, shown: posts, hidden: 0, is_tight };
    }
    let most = (room.saturating_sub(LINE) / card).max(1);
    let rank = |post: &Post| if Some(post.id) == followed { 0 } else { 2 - u8::from(post.marked) };
    let ranked = (0..=2).flat_map(|wanted| posts.iter().filter(move |post| rank(post) == wanted));
    let chosen: Vec<PostId> = ranked.take(most).map(|post| post.id).collect();
    let shown: Vec<_> = posts.iter().filter(|post| chosen.contains(&post.id)).cloned().collect();
    Fit { hidden: posts.len() - shown.len(), shown, is_tight, slots: 0 }
}

#[component]
pub fn MonthGrid() -> impl IntoView {
    let (screen, grid) = (use_screen(), NodeRef::<Div>::new());
    let days =
        Memo::new(move |_| screen.days.get().into_iter().flat_map(DateRange::days).collect::<Vec<_>>());
    let height = height_of(grid);
    let room = Memo::new(move |_| (height.get() / (days.read().len() / 7).max(1)).saturating_sub(DAY_NUMBER));
    let first_week =
        Memo::new(move |_| DateRange::week_of(NaiveDate::default(), screen.week_starts_on.get()));
    let weekdays = move || {
        first_week.get().days().map(|day| view! { <span>{locale::short_weekday(day)}</span> }).collect_view()
    };
    view! {
        <div class="month">
            <div class="weekdays" aria-hidden="true">{weekdays}</div>
            <div class="month-grid" node_ref=grid>
                // Not a keyed list: these cells are reused from month to month.
                {move || days.get().into_iter().map(|date| untrack(|| day(date, room))).collect_view()}
            </div>
        </div>
    }
}

/// Starts from a guess, so that the first paint seldom needs a second.
fn height_of(element: NodeRef<Div>) -> Signal<usize> {
    let pixels = |height: i64| usize::try_from(height).unwrap_or_default();
    let window_height = window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or_default();
    let height = RwSignal::new(pixels(browser::whole(window_height) - AROUND_THE_GRID));
    let measure = Closure::<dyn Fn()>::new(move || {
        if let Some(element) = element.try_get_untracked().flatten() {
            height.set(pixels(element.client_height().into()));
        }
    });
    let observer =
        StoredValue::new_local((ResizeObserver::new(measure.as_ref().unchecked_ref()).ok(), measure));
    element.on_load(move |element| {
        observer.read_value().0.iter().for_each(|observer| observer.observe(&element))
    });
    on_cleanup(move || observer.read_value().0.iter().for_each(ResizeObserver::disconnect));
    height.into()
}

#[derive(PartialEq)]
struct Day {
    class: String,
    posts: Vec<Arc<Post>>,
    fit: Fit,
    slots: Vec<NaiveTime>,
}

fn day(date: NaiveDate, room: Memo<usize>) -> impl IntoView {
    let (store, screen, period) = (use_store(), use_screen(), expect_context::<Period>());
    let state = brief_memo(move || {
        let posts: Vec<_> = period.posts_on(date).into_iter().map(|(_, post)| post).collect();
        let fit = fit(posts.clone(), room.get(), screen.is_phone.get(), screen.followed.get());
        let past = if date < store.today.get() { " past" } else { "" };
        let outside = if screen.view.get() == View::Month(Month::of(date)) { "" } else { " outside" };
        let class = format!("day{past}{outside}{}", if fit.is_tight { " tight" } else { "" });
        Day { class, slots: period.slots_on(date).into_iter().take(fit.slots).collect(), posts, fit }
    });
    let (class, hidden) = (move || state.read().class.clone(), move || state.read().fit.hidden);
    let (slots, is_full) = (Memo::new(move |_| state.read().slots.clone()), Memo::new(move |_| hidden() > 0));
    let posts = Signal::derive(move || state.read().posts.clone());
    let is_tab_stop =
        move || screen.view.get().anchor(store.today.get(), screen.week_starts_on.get()) == date;
    let more = move || {
        let caption = move || view! { "+" {hidden} <span class="wide-only">" more"</span> };
        is_full.get().then(|| {
            view! {
                <Popover name=locale::full_day(date) class="more" has_text=true button=caption>
                    <h2>{locale::full_day(date)}</h2>
                    <div class="whole-day"><Cards posts shape=Shape::Brief /></div>
                </Popover>
            }
        })
    };
    view! {
        <div class=class data-date=date.to_string() data-drop=Target::Day(date).to_string()>
            {day_button(store, date, is_tab_stop)}
            <Cards posts=Signal::derive(move || state.read().fit.shown.clone()) shape=Shape::Brief />
            {more}
            {move || slots.get().into_iter().map(|time| free_slot(date, time)).collect_view()}
        </div>
    }
}
