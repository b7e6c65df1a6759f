//! The column beside the copy.

use leptos::prelude::*;

use super::{
    Editing,
    comments::Comments,
    focus::{Fields, Pane},
    history::Versions,
    posting::Posting,
    preview::Previews,
};
use crate::client::ui::truth;

#[component]
pub fn Side(pane: RwSignal<Pane>) -> impl IntoView {
    let (editing, fields) = (expect_context::<Editing>(), expect_context::<Fields>());
    let tab = move |(shown, name): (Pane, &'static str)| {
        let count = move || {
            Some(editing.post.read().comments)
                .filter(|count| shown == Pane::Comments && *count > 0)
                .map(|count| format!(" {count}"))
        };
        view! {
            <button aria-pressed=move || truth(pane.get() == shown) on:click=move |_| pane.set(shown)>
                {name}
                {count}
            </button>
        }
    };
    let tabs = [
        (Pane::Preview, "Preview"),
        (Pane::Comments, "Comments"),
        (Pane::History, "History"),
        (Pane::Posting, "Posting"),
    ];
    view! {
        <div node_ref=fields.side class="editor-side" tabindex="0" role="group" aria-label="About this post">
            <div class="segments">{tabs.map(tab).collect_view()}</div>
            {move || match pane.get() {
                Pane::Preview => view! { <Previews /> }.into_any(),
                Pane::Comments => view! { <Comments /> }.into_any(),
                Pane::History => view! { <Versions /> }.into_any(),
                Pane::Posting => view! { <Posting /> }.into_any(),
            }}
        </div>
    }
}
