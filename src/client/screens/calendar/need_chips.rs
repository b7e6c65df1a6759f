//! "Needs attention" and "Needs review", with their counts: filters that appear when there is something to see to.

use leptos::prelude::*;

use crate::{
    client::{
        state::{address::View, store::Listing, use_screen, use_store},
        ui::{Icon, icon, truth},
    },
    plan::{Filter, Need},
};

#[component]
pub fn NeedChips() -> impl IntoView {
    let store = use_store();
    view! {
        <Show when=move || {
            !store.team().publishing.connections.is_empty()
        }>{chip(Need::Attention, "Needs attention ", Icon::Alert)}</Show>
        {chip(Need::Review, "Needs review ", Icon::Eye)}
    }
}

fn chip(need: Need, name: &'static str, shape: Icon) -> impl IntoView {
    let (store, screen) = (use_store(), use_screen());
    let listing =
        Listing::new(store, Memo::new(move |_| Filter { needs: Some(need), ..Filter::default() }), None);
    let is_on = move || screen.filter.read().needs == Some(need);
    let toggle = move |_| {
        let needs = (!is_on()).then_some(need);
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
                {icon(shape)}
                {name}
                <span class="badge">{move || listing.total()}</span>
            </button>
        </Show>
    }
}
