//! The strip of posts that are overdue, or due later today.

use std::sync::Arc;

use leptos::prelude::*;

use crate::{
    client::{
        address, locale,
        store::{Listing, use_store},
        ui::icon,
    },
    plan::{Filter, Post, Status},
};

#[component]
pub fn DueStrip() -> impl IntoView {
    let store = use_store();
    let filter = Memo::new(move |_| Filter {
        status: Some(Status::Scheduled),
        to: Some(store.today.get()),
        ..Filter::default()
    });
    let listing = Listing::new(store, filter, None);
    let items = Memo::new(move |_| {
        let now = Some(store.ticking_now());
        let (late, later): (Vec<_>, Vec<_>) =
            listing.posts.get().into_iter().partition(|post| post.at() <= now);
        late.into_iter()
            .map(|post| (post, true))
            .chain(later.into_iter().map(|post| (post, false)))
            .collect::<Vec<_>>()
    });
    let item = move |(post, is_late): (Arc<Post>, bool)| {
        let (local, today) = (store.team().local_time(&post).unwrap_or_default(), store.today.get());
        let when =
            if local.date() == today { locale::time(local.time()) } else { locale::day(local.date(), today) };
        view! {
            <li>
                <a class="due-post" class:late-post=is_late href=format!("{}?pane=post", address::of_post(post.id))>
                    <span>{if is_late { "Overdue · " } else { "Today · " }} {when}</span> <strong dir="auto">{post.heading()}</strong>
                </a>
            </li>
        }
    };
    view! {
        <Show when=move || !items.read().is_empty()>
            <section class="due" aria-label="Due to post">
                <h2>{icon("clock")} "To post " <span>{move || listing.total()}</span></h2>
                <ul>
                    <For each=move || items.get() key=|(post, is_late)| (post.id, post.revision, post.at(), *is_late) children=item />
                    <Show when=move || listing.has_more()>
                        <li><button class="button small" on:click=move |_| listing.load_more()>"Show more"</button></li>
                    </Show>
                </ul>
            </section>
        </Show>
    }
}
