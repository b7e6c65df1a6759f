//! What this tab is looking at, and going elsewhere.

use std::{collections::BTreeSet, sync::Arc};

use chrono::{NaiveDate, NaiveDateTime, Weekday};
use leptos::prelude::*;

use super::{
    Store,
    address::{self, View},
    history::History,
};
use crate::{
    client::{
        platform::{
            browser, dom,
            events::listen,
            tasks::{self, Timer},
        },
        ui::focus,
    },
    plan::{DateRange, Filter, Month, Post, PostId},
};

const SPOTLIGHT_MILLIS: u32 = 2_500;

/// A dialog that has no address.
#[derive(Clone, PartialEq)]
pub enum Overlay {
    Palette,
    Shortcuts,
    Move(Vec<PostId>),
}

#[derive(Clone, Copy)]
pub struct Screen {
    store: Store,
    pub view: Memo<View>,
    pub filter: Memo<Filter>,
    pub days: Memo<Option<DateRange>>,
    pub week_starts_on: Memo<Weekday>,
    pub is_phone: Memo<bool>,
    pub panel_is_open: RwSignal<bool>,
    pub overlay: RwSignal<Option<Overlay>>,
    pub selection: RwSignal<BTreeSet<PostId>>,
    /// The post that the person last moved or asked for. Even a full day shows it.
    pub followed: RwSignal<Option<PostId>>,
    pub spotlight: RwSignal<Option<PostId>>,
    spotlight_timer: Timer,
    /// What lies under the editor when its address was the first one opened.
    pub backdrop_day: RwSignal<Option<NaiveDate>>,
    /// The lists that show a card for each of their posts.
    lists: StoredValue<Vec<Memo<Vec<Arc<Post>>>>>,
    /// The person has asked for today.
    pub today_wanted: Trigger,
    history: History,
}

pub fn use_screen() -> Screen {
    expect_context()
}

/// The style sheet decides, so that the two cannot disagree.
fn is_phone() -> Memo<bool> {
    let resized = Trigger::new();
    listen(&window(), "resize", move |_: &web_sys::Event| resized.notify());
    Memo::new(move |_| {
        resized.track();
        dom::style_number("--is-phone") == 1
    })
}

impl Screen {
    pub fn new(store: Store) -> Self {
        let (history, is_phone, backdrop_day) = (History::new(), is_phone(), RwSignal::new(None));
        let History { path, query, behind, .. } = history;
        let addressed = Memo::new(move |before: Option<&Option<(View, Filter)>>| {
            address::calendar_at(&format!("{}?{}", path.read(), query.read()))
                .or_else(|| address::calendar_at(&behind.get()?))
                .or_else(|| before.cloned().flatten())
        });
        let usual_view = move || match is_phone.get_untracked() {
            true => View::List,
            false => {
                View::Month(Month::of(backdrop_day.get().unwrap_or_else(|| store.today.get_untracked())))
            }
        };
        let view = Memo::new(move |_| addressed.get().map_or_else(usual_view, |(view, _)| view));
        let week_starts_on = Memo::new(move |_| store.team().settings.week_starts_on);
        let screen = Self {
            store,
            view,
            filter: Memo::new(move |_| addressed.get().map(|(_, filter)| filter).unwrap_or_default()),
            days: Memo::new(move |_| view.get().days(week_starts_on.get())),
            week_starts_on,
            is_phone,
            panel_is_open: RwSignal::default(),
            overlay: RwSignal::default(),
            selection: RwSignal::default(),
            followed: RwSignal::default(),
            spotlight: RwSignal::default(),
            spotlight_timer: Timer::new(),
            backdrop_day,
            lists: StoredValue::default(),
            today_wanted: Trigger::new(),
            history,
        };
        // Back and Forward work under any dialog.
        listen(&window(), "popstate", move |_: &web_sys::Event| screen.overlay.set(None));
        Effect::new(move || {
            if path.get() == "/" {
                untrack(|| {
                    screen.replace_address(&usual_view().address(&address::filter_from(&query.get())))
                });
            }
        });
        screen
    }

    /// The days from the view before this one to the view after it.
    pub fn neighbours(self) -> Memo<Option<DateRange>> {
        Memo::new(move |_| {
            let days = |by| self.view.get().turned(by).days(self.week_starts_on.get());
            Some(DateRange { first: days(-1)?.first, last: days(1)?.last })
        })
    }

    /// A phone's list has the drafts in it instead.
    pub fn has_tray(self) -> bool {
        !(self.is_phone.get() && self.view.get() == View::List)
    }

    pub fn go(self, address: &str) {
        self.history.go(address);
    }

    pub fn replace_address(self, address: &str) {
        self.history.replace(address);
    }

    pub fn show_view(self, view: View) {
        self.go(&view.address(&self.filter.get_untracked()));
    }

    pub fn set_filter(self, change: impl FnOnce(&mut Filter)) {
        let mut filter = self.filter.get_untracked();
        change(&mut filter);
        self.go(&self.view.get_untracked().address(&filter));
    }

    /// Changes the filter without leaving a dialog, or an entry for Back.
    pub fn correct_filter(self, filter: &Filter) {
        let address = self.view.get_untracked().address(filter);
        if View::from_path(&self.history.path.get_untracked()).is_none() {
            self.history.set_behind(&address)
        } else {
            self.replace_address(&address)
        }
    }

    pub fn is_filtered(self) -> bool {
        *self.filter.read() != Filter::default()
    }

    pub fn clear_filter(self) {
        self.set_filter(|filter| *filter = Filter::default());
    }

    pub fn back_to_calendar(self) {
        self.show_view(self.view.get_untracked());
    }

    pub fn turn(self, by: i32) {
        self.show_view(self.view.get_untracked().turned(by));
    }

    pub fn show_day(self, date: NaiveDate) {
        self.show_view(self.view.get_untracked().on(date, self.week_starts_on.get_untracked()));
    }

    pub fn show_today(self) {
        self.show_day(self.store.today.get_untracked());
        self.today_wanted.notify();
    }

    /// Month, week and list, each on the days now in view.
    pub fn views(self) -> [(&'static str, View); 3] {
        let starts_on = self.week_starts_on.get();
        let day = self.view.get().anchor(self.store.today.get(), starts_on);
        [
            ("Month", View::Month(Month::of(day))),
            ("Week", View::Week(day).on(day, starts_on)),
            ("List", View::List),
        ]
    }

    pub fn open(self, post: PostId) {
        self.go(&address::of_post(post));
    }

    /// Opens the editor on a post that is made only once something is put in it.
    pub fn start_post(self, at: Option<NaiveDateTime>) {
        self.go(&address::of_new_post(PostId::from_random(browser::random()), at));
    }

    /// For a list of cards, for as long as the current owner lives.
    pub fn count_as_in_view(self, posts: Memo<Vec<Arc<Post>>>) {
        self.lists.write_value().retain(|list| list.try_read_untracked().is_some());
        self.lists.write_value().push(posts);
    }

    fn is_listed(self, id: PostId) -> bool {
        let holds = |posts: &Vec<Arc<Post>>| posts.iter().any(|post| post.id == id);
        self.lists.get_value().iter().any(|list| list.try_with_untracked(holds) == Some(true))
    }

    pub fn is_in_view(self, post: &Post) -> bool {
        let team = self.store.team();
        let is_on_screen = match (team.local_time(post), self.days.get()) {
            (Some(local), Some(days)) => days.contains(local.date()),
            _ => self.is_listed(post.id),
        };
        is_on_screen && self.filter.read().matches(post, &team)
    }

    /// Goes to where a post is and points it out; or opens it, if the calendar has no card for it.
    pub fn show_post(self, id: PostId) {
        self.store.tasks.spawn(async move {
            let Ok(post) = self.store.load_post(id, None).await else { return self.open(id) };
            let team = self.store.team();
            let filter =
                Some(self.filter.get()).filter(|filter| filter.matches(&post, &team)).unwrap_or_default();
            let view = match team.local_time(&post) {
                Some(local) if !self.is_in_view(&post) => {
                    self.view.get().on(local.date(), self.week_starts_on.get())
                }
                _ => self.view.get(),
            };
            self.go(&view.address(&filter));
            self.followed.set(Some(id));
            self.spotlight.set(Some(id));
            self.spotlight_timer.start(SPOTLIGHT_MILLIS, move || self.spotlight.set(None));
            if self.is_phone.get() {
                self.panel_is_open.set(false);
            }
            tasks::rendered().await;
            match focus::stop(id) {
                Some(card) => dom::reveal(&card),
                None => self.open(id),
            }
        });
    }

    /// Opens "Move to…" for the post, or for the selection that it is in.
    pub fn offer_moves(self, id: PostId) {
        self.overlay.set(Some(Overlay::Move(self.with_selection(id))));
    }

    pub fn toggle_selected(self, id: PostId) {
        let mut selection = self.selection.write();
        if !selection.remove(&id) {
            selection.insert(id);
        }
    }

    /// The selection if `id` is in it, or else `id` alone.
    pub fn with_selection(self, id: PostId) -> Vec<PostId> {
        let selection = self.selection.read_untracked();
        if selection.contains(&id) { selection.iter().copied().collect() } else { vec![id] }
    }
}
