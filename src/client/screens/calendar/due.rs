//! The strip of posts that are overdue, or due later today, and that do not go out by themselves.

use std::{cmp::Reverse, sync::Arc};

use chrono::{NaiveDate, NaiveDateTime};
use leptos::prelude::*;

use super::keyed::{Keyed, KeyedItem};
use crate::{
    client::{
        platform::locale,
        screens::shared::delivery_name,
        state::{
            address,
            store::{Listing, sort_posts},
            use_store,
        },
        ui::{Icon, icon},
    },
    plan::{AccountKey, Filter, Post, Status},
};

#[component]
pub fn DueStrip() -> impl IntoView {
    let store = use_store();
    let filter = Memo::new(move |_| Filter {
        status: Some(Status::Scheduled),
        to: Some(store.today.get()),
        left_to_people: !store.team().publishing.connections.is_empty(),
        ..Filter::default()
    });
    let listing = Listing::new(store, filter, None);
    let items = Memo::new(move |_| {
        let (team, now, today) = (store.team(), Some(store.ticking_now()), store.today.get());
        let due = |post: &Post| team.zone.local(post.next_at().unwrap_or_default());
        let item = |post: &Arc<Post>| Item {
            post: post.clone(),
            local: due(post),
            account: due_by_itself(post).map(|account| team.settings.caption(account)),
            today,
            is_late: post.next_at() <= now,
        };
        let mut posts = listing.posts.get();
        // Today's in order, then earlier days from the latest.
        let place = |post: &Post| (Reverse(due(post).date()), post.next_at(), post.number);
        sort_posts(&mut posts, &|one, other| place(one).cmp(&place(other)));
        posts.iter().map(item).collect::<Keyed<_>>()
    });
    view! {
        <Show when=move || !listing.posts.read().is_empty()>
            <section class="due" aria-label="Due to post">
                <h2>{icon(Icon::Clock)} "To post " <span>{move || listing.total()}</span></h2>
                <ul>
                    {move || items.get()} <Show when=move || listing.has_more()>
                        <li>
                            <button class="button small" on:click=move |_| listing.load_more()>
                                "Show more"
                            </button>
                        </li>
                    </Show>
                </ul>
            </section>
        </Show>
    }
}

/// The account that is next, if that is at another time than the post's card shows.
fn due_by_itself(post: &Post) -> Option<AccountKey> {
    let at = post.next_at().filter(|at| Some(*at) != post.at());
    post.left_to_people().find(|account| at.is_some() && post.own_time(*account) == at)
}

#[derive(PartialEq)]
struct Item {
    post: Arc<Post>,
    local: NaiveDateTime,
    account: Option<String>,
    today: NaiveDate,
    is_late: bool,
}

impl KeyedItem for Item {
    fn key(&self) -> impl PartialEq {
        self.post.id
    }

    fn draw(&self) -> AnyView {
        let Self { ref post, local, ref account, today, is_late } = *self;
        let when =
            if local.date() == today { locale::time(local.time()) } else { locale::day(local.date(), today) };
        let account = account.as_ref().map(|name| format!(" · {name}")).unwrap_or_default();
        let (class, word) = match post.troubles().next() {
            Some((_, delivery)) => ("due-post late-post", delivery_name(delivery.state)),
            None if is_late => ("due-post late-post", "Overdue"),
            None => ("due-post", "Today"),
        };
        view! {
            <li>
                <a class=class href=format!("{}?pane=post", address::of_post(post.id))>
                    <span>{format!("{word} · {when}{account}")}</span>
                    <strong dir="auto" translate="no">
                        {post.heading()}
                    </strong>
                </a>
            </li>
        }
        .into_any()
    }
}
