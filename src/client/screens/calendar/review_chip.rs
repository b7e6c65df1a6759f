//! "Needs review", with its count: a filter that appears when there is something to review.

use leptos::prelude::*;

use crate::{
    client::{
        state::{address::View, store::Listing, use_screen, use_store},
        ui::{Icon, icon, truth},
    },
    plan::{Filter, Need},
};

#[component]
pub fn ReviewChip() -> impl IntoView {
    let (store, screen) = (use_store(), use_screen());
    let listing =
        Listing::new(store, Memo::new(|_| Filter { needs: Some(Need::Review), ..Filter::default() }), None);
    let is_on = move || screen.filter.read().needs == Some(Need::Review);
    let toggle = move |_| {
        let needs = (!is_on()).then_some(Need::Review);
        let filter = Filter { needs, ..Filter::default() };
        // The count is of the whole plan, so if some are on other days, only the list shows them all.
        let are_all_here = || {
            screen.days.get().is_some_and(|days| {
                let team = store.team();
                listing
                    .posts
                    .read()
                    .iter()
                    .filter_map(|post| team.local_time(post))
                    .all(|local| days.contains(local.date()))
            })
        };
        let view = if needs.is_none() || are_all_here() { screen.view.get() } else { View::List };
        screen.go(&view.address(&filter));
    };
    view! {
        <Show when=move || is_on() || !listing.posts.read().is_empty()>
            <button class="due-post review-chip" aria-pressed=move || truth(is_on()) on:click=toggle>
                {icon(Icon::Eye)}
                "Needs review "
                <span class="badge">{move || listing.total()}</span>
            </button>
        </Show>
    }
}
