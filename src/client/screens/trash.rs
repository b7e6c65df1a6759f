//! The trash. Nothing in it is ever erased.

use std::sync::Arc;

use leptos::prelude::*;

use crate::{
    client::{
        screens::shared::ListEnd,
        state::{address, store::Listing, use_edits, use_screen, use_store},
        ui::Modal,
    },
    plan::{Filter, Op, Post},
};

#[component]
pub fn Trash() -> impl IntoView {
    let (store, screen, edits) = (use_store(), use_screen(), use_edits());
    let listing = Listing::new(store, Memo::new(|_| Filter { trashed: true, ..Filter::default() }), None);
    let row = move |post: Arc<Post>| {
        let (id, dated) = (post.id, post.clone());
        view! {
            <li>
                <a href=address::of_post(id) dir="auto" translate="no">
                    {post.heading()}
                </a>
                <small>{move || store.spell_time_of(&dated)}</small>
                <button
                    class="button small"
                    disabled=move || !store.can_edit()
                    on:click=move |_| edits.apply(&[id], &Op::Restore)
                >
                    "Restore"
                    <span class="unseen">" " {post.heading()}</span>
                </button>
            </li>
        }
    };
    view! {
        <Modal name="Trash" class="medium" on_close=move || screen.back_to_calendar()>
            <ul class="rows">
                <For each=move || listing.posts.get() key=|post| (post.id, post.changed) children=row />
            </ul>
            <ListEnd
                listing
                is_unfiltered=true
                empty="The trash is empty. Deleted posts wait here until somebody restores them."
            />
        </Modal>
    }
}
