//! The posts and free slots of the days in view.

use std::sync::Arc;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, Timelike};
use leptos::prelude::*;

use crate::{
    client::{
        shell::use_screen,
        store::{Load, Store, use_store},
    },
    plan::{DateRange, Post, calendar::time_of_day, scheduling::future_slots, team::USUAL_TIME},
};

type ByTime = Vec<(NaiveDateTime, Arc<Post>)>;

#[derive(Clone, Copy)]
pub struct Period {
    /// Those that pass the filter.
    posts: Memo<ByTime>,
    free_slots: Memo<Vec<NaiveDateTime>>,
    pub load: Memo<Load>,
}

impl Period {
    pub fn new() -> Self {
        let (store, screen) = (use_store(), use_screen());
        let load = Memo::new(move |_| screen.days.get().map_or(Load::Done, |days| store.load_of(days)));
        let posts = Memo::new(move |_| {
            let (team, filter, held) = (store.team(), screen.filter.read(), store.posts().read());
            let Some(span) = screen.days.get().map(|days| team.zone.span(days)) else { return ByTime::new() };
            let in_view = held.values().filter(|post| post.at().is_some_and(|at| span.contains(&at)));
            let passing = in_view.filter(|post| filter.matches(post, &team));
            let mut posts: ByTime =
                passing.filter_map(|post| Some((team.local_time(post)?, post.clone()))).collect();
            posts.sort_unstable_by_key(|(local, post)| (*local, post.number));
            posts
        });
        let free_slots = Memo::new(move |_| {
            let days = screen.days.get().filter(|_| load.get() == Load::Done && store.can_edit());
            days.map(|days| free_slots(store, days)).unwrap_or_default()
        });
        Self { posts, free_slots, load }
    }

    pub fn is_empty(self) -> bool {
        self.posts.read().is_empty()
    }

    pub fn earliest_hour(self) -> Option<u32> {
        let (posts, slots) = (self.posts.read(), self.free_slots.read());
        posts.iter().map(|(local, _)| local).chain(slots.iter()).map(Timelike::hour).min()
    }

    /// With their times, in order.
    pub fn posts_on(self, date: NaiveDate) -> Vec<(NaiveTime, Arc<Post>)> {
        let posts = self.posts.read();
        let from = posts.partition_point(|(local, _)| local.date() < date);
        let on_the_day = posts[from..].iter().take_while(|(local, _)| local.date() == date);
        on_the_day.map(|(local, post)| (local.time(), post.clone())).collect()
    }

    pub fn slots_on(self, date: NaiveDate) -> Vec<NaiveTime> {
        self.free_slots.read().iter().filter(|slot| slot.date() == date).map(NaiveDateTime::time).collect()
    }
}

/// As far as the posts that this tab holds can tell.
fn free_slots(store: Store, days: DateRange) -> Vec<NaiveDateTime> {
    let (team, posts) = (store.team(), store.posts().read());
    let span = team.zone.span(days);
    let taken: Vec<_> = posts
        .values()
        .filter(|p| !p.content.trashed)
        .filter_map(|p| p.at())
        .filter(|at| span.contains(at))
        .collect();
    let free = future_slots(&team, days, store.ticking_now()).filter(|slot| !taken.contains(slot));
    free.map(|slot| team.zone.local(slot)).collect()
}

/// For a post without a time: the day's first free slot, or 09:30, or if that has passed, the next full hour.
pub fn suggested_time(store: Store, date: NaiveDate) -> NaiveTime {
    let now = store.team().zone.local(store.now());
    match free_slots(store, DateRange { first: date, last: date }).first() {
        Some(slot) => slot.time(),
        None if date == now.date() && now.time() >= USUAL_TIME => {
            time_of_day(((now.hour() + 1) * 60).min(24 * 60 - 1))
        }
        None => USUAL_TIME,
    }
}
