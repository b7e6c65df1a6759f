//! What a list says when it is loading, has failed, has more or has nothing.

use leptos::prelude::*;

use crate::client::state::{
    store::{Listing, Load},
    use_screen,
};

#[component]
pub fn ListEnd(
    listing: Listing,
    empty: &'static str,
    /// The calendar's filters do not apply to it.
    #[prop(optional)]
    is_unfiltered: bool,
) -> impl IntoView {
    let screen = use_screen();
    let is_filtered = Memo::new(move |_| !is_unfiltered && screen.is_filtered());
    let state = Memo::new(move |_| (listing.load(), listing.has_more(), listing.posts.read().is_empty()));
    let more = move |name: &'static str| {
        view! {
            <button class="button small" on:click=move |_| listing.load_more()>
                {name}
            </button>
        }
    };
    move || match state.get() {
        (Load::Failed, ..) => {
            view! { <p class="list-end">"These could not be loaded. " {more("Try again")}</p> }.into_any()
        }
        (_, true, _) => view! { <p class="list-end">{more("Show more")}</p> }.into_any(),
        (Load::Busy, _, true) => view! { <p class="list-end late">"Loading…"</p> }.into_any(),
        (Load::Done, _, true) if is_filtered.get() => {
            view! { <p class="list-end">"None passes the filters."</p> }.into_any()
        }
        (Load::Done, _, true) => view! { <p class="list-end">{empty}</p> }.into_any(),
        _ => ().into_any(),
    }
}
