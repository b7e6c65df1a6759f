//! The posts and free slots of a stretch of days.

use std::sync::Arc;

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime};
use leptos::prelude::*;

use crate::{
    client::state::{
        Store,
        store::{Load, sort_posts},
    },
    plan::{AccountKey, DateRange, Filter, Post, scheduling::time_for_a_draft, slots::future_slots},
};

pub struct Day {
    pub date: NaiveDate,
    /// Those that pass the filter, in order.
    pub posts: Vec<Arc<Post>>,
    /// Those of the account that the filter is on, if it has its own, and otherwise the team's.
    pub free_slots: Vec<NaiveTime>,
}

pub fn days(store: Store, filter: &Filter, range: DateRange) -> Vec<Day> {
    let (team, held) = (store.team(), store.posts().read());
    let mut days: Vec<Day> =
        range.days().map(|date| Day { date, posts: Vec::new(), free_slots: Vec::new() }).collect();
    let index = |local: NaiveDateTime| {
        usize::try_from(local.num_days_from_ce() - range.first.num_days_from_ce()).unwrap_or(usize::MAX)
    };
    let span = team.zone.span(range);
    for post in held.values() {
        if let Some(at) = post.at().filter(|at| span.contains(at) && filter.matches(post, &team))
            && let Some(day) = days.get_mut(index(team.zone.local(at)))
        {
            day.posts.push(post.clone());
        }
    }
    for day in &mut days {
        sort_posts(&mut day.posts, &|one, other| (one.at(), one.number).cmp(&(other.at(), other.number)));
    }
    if store.load_of(range) == Load::Done && store.can_edit() {
        for slot in free_slots(store, team.settings.slot_account(filter.account), range) {
            if let Some(day) = days.get_mut(index(slot)) {
                day.free_slots.push(slot.time());
            }
        }
    }
    days
}

/// As far as the posts that this tab holds can tell.
fn free_slots(store: Store, account: Option<AccountKey>, days: DateRange) -> Vec<NaiveDateTime> {
    let (team, posts) = (store.team(), store.posts().read());
    let span = team.zone.span(days);
    let goes_out = |post: &Post| match account {
        Some(account) => post.at_for(account).filter(|_| post.content.accounts().any(|own| own == account)),
        None => post.at(),
    };
    let taken: Vec<_> = posts
        .values()
        .filter(|p| !p.content.trashed)
        .filter_map(|p| goes_out(p))
        .filter(|at| span.contains(at))
        .collect();
    let free = future_slots(&team, account, days, store.ticking_now()).filter(|slot| !taken.contains(slot));
    free.map(|slot| team.zone.local(slot)).collect()
}

/// The time that a post without one would get on that day, by the slots of that account or of the team.
pub fn suggested_time(store: Store, account: Option<AccountKey>, date: NaiveDate) -> NaiveTime {
    let free_slot =
        free_slots(store, account, DateRange { first: date, last: date }).first().map(NaiveDateTime::time);
    time_for_a_draft(date, free_slot, store.team().zone.local(store.now()))
}
