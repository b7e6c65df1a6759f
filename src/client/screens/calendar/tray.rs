//! The drafts, always in sight beside the calendar.

use leptos::prelude::*;

use super::{
    card::{ListedCards, Shape},
    target::Target,
};
use crate::{
    client::{
        screens::shared::ListEnd,
        state::{store::Listing, use_screen, use_store},
    },
    plan::{Filter, Status, search::Section},
};

/// The drafts that pass the filter.
pub fn drafts() -> Listing {
    let shown = use_screen().filter;
    let filter =
        Memo::new(move |_| Filter { status: shown.read().status.or(Some(Status::Draft)), ..shown.get() });
    Listing::new(use_store(), filter, Some(Section::Drafts))
}

#[component]
pub fn Tray() -> impl IntoView {
    let (store, listing) = (use_store(), drafts());

    view! {
        <aside class="tray" aria-label="Drafts" data-drop=Target::Drafts.to_string()>
            <h2>"Drafts " <span>{move || listing.total()}</span></h2>
            <div class="tray-cards" data-scrolls>
                <ListedCards listing shape=Shape::Tray />
                <ListEnd listing empty="No drafts. A post without a date waits here." />
                <Show when=move || store.can_edit() && !listing.posts.read().is_empty()>
                    <p class="hint">"Drag a draft onto a day to schedule it."</p>
                </Show>
            </div>
        </aside>
    }
}
