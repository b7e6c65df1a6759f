//! The list: upcoming posts however far ahead, then the past.

use chrono::NaiveDate;
use leptos::prelude::*;

use super::{
    card::{Card, CardContext, ListedCards, Shape},
    keyed::{Keyed, KeyedItem},
    target::Target,
    tray::drafts,
};
use crate::{
    client::{
        platform::locale,
        screens::shared::ListEnd,
        state::{store::Listing, use_agents, use_screen, use_store},
    },
    plan::{Post, search::Section},
};

#[component]
pub fn Agenda() -> impl IntoView {
    let (screen, agenda) = (use_screen(), NodeRef::<leptos::html::Div>::new());
    let scroll_to_today = move |(): &(), _: Option<&()>, _| {
        if let Some(agenda) = agenda.get_untracked() {
            agenda.set_scroll_top(0);
        }
    };
    Effect::watch(move || screen.today_wanted.track(), scroll_to_today, false);
    view! {
        <div node_ref=agenda class="agenda" data-scrolls>
            {dated(Section::Upcoming, "Upcoming", "Nothing is scheduled.")}
            <Show when=move || !screen.has_tray()>
                <Drafts />
            </Show>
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
            <div class="agenda-cards">
                <ListedCards listing shape=Shape::Row />
            </div>
            <ListEnd listing empty="No drafts." />
        </section>
    }
}

fn dated(section: Section, heading: &'static str, empty: &'static str) -> impl IntoView {
    let (store, screen, agents) = (use_store(), use_screen(), use_agents());
    let listing = Listing::new(store, screen.filter, Some(section));
    screen.count_as_in_view(listing.posts);
    let days = Memo::new(move |_| {
        let (team, today, context) =
            (store.team(), store.today.get(), CardContext::read(store, screen, agents));
        let date = |post: &Post| team.local_time(post).unwrap_or_default().date();
        let posts = listing.posts.read();
        let days = posts.chunk_by(|one, next| date(one) == date(next));
        days.map(|day| Day { date: date(&day[0]), today, cards: context.cards(day, Shape::Row) })
            .collect::<Keyed<_>>()
    });
    view! {
        <section>
            <h2>{heading}</h2>
            {move || days.get()}
            <ListEnd listing empty />
        </section>
    }
}

#[derive(PartialEq)]
struct Day {
    date: NaiveDate,
    today: NaiveDate,
    cards: Keyed<Card>,
}

impl KeyedItem for Day {
    fn key(&self) -> impl PartialEq {
        self.date
    }

    fn draw(&self) -> AnyView {
        let Self { date, today, .. } = *self;
        view! {
            <div class="agenda-day" data-date=date.to_string() data-drop=Target::Day(date).to_string()>
                <h3>{if date == today { "Today".to_owned() } else { locale::day(date, today) }}</h3>
                <div class="agenda-cards">{self.cards.clone()}</div>
            </div>
        }
        .into_any()
    }
}
