//! The list: upcoming posts however far ahead, then the past.

use std::sync::Arc;

use chrono::NaiveDate;
use leptos::prelude::*;

use super::{
    card::{Cards, Shape},
    notice::ListEnd,
    target::Target,
    tray::drafts,
};
use crate::{
    client::{
        locale,
        shell::use_screen,
        store::{Listing, use_store},
    },
    plan::{Post, search::Section},
};

#[component]
pub fn Agenda() -> impl IntoView {
    let screen = use_screen();
    view! {
        <div class="agenda">
            {dated(Section::Upcoming, "Upcoming", "Nothing is scheduled.")}
            <Show when=move || !screen.has_tray()><Drafts /></Show>
            {dated(Section::Past, "Past", "No past posts.")}
        </div>
    }
}

#[component]
fn Drafts() -> impl IntoView {
    let listing = drafts();
    view! {
        <section data-drop=Target::Drafts.to_string()>
            <h2>"Drafts"</h2>
            <div class="agenda-cards"><Cards posts=listing.posts shape=Shape::Full /></div>
            <ListEnd listing empty="No drafts." />
        </section>
    }
}

fn dated(section: Section, heading: &'static str, empty: &'static str) -> impl IntoView {
    let store = use_store();
    let listing = Listing::new(store, use_screen().filter, Some(section));
    let days = Memo::new(move |_| {
        let (team, posts) = (store.team(), listing.posts.read());
        let date = |post: &Post| team.local_time(post).unwrap_or_default().date();
        posts
            .chunk_by(|one, next| date(one) == date(next))
            .map(|day| (date(&day[0]), day.to_vec()))
            .collect::<Vec<_>>()
    });
    let day = move |date: NaiveDate| {
        let posts = Signal::derive(move || -> Vec<Arc<Post>> {
            days.read()
                .iter()
                .find(|(day, _)| *day == date)
                .map(|(_, posts)| posts.clone())
                .unwrap_or_default()
        });
        let caption = move || {
            if date == store.today.get() { "Today".to_owned() } else { locale::day(date, store.today.get()) }
        };
        view! {
            <div class="agenda-day" data-date=date.to_string() data-drop=Target::Day(date).to_string()>
                <h3>{caption}</h3>
                <div class="agenda-cards"><Cards posts shape=Shape::Full /></div>
            </div>
        }
    };
    let dates = move || days.read().iter().map(|(date, _)| *date).collect::<Vec<_>>();
    view! {
        <section>
            <h2>{heading}</h2>
            <For each=dates key=|date| *date children=day />
            <ListEnd listing empty />
        </section>
    }
}
