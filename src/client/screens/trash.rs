//! The trash. A post stays in it until somebody restores it, or an admin erases it.

use std::sync::Arc;

use leptos::prelude::*;

use crate::{
    client::{
        platform::api,
        screens::shared::ListEnd,
        state::{address, store::Listing, use_edits, use_screen, use_store},
        ui::{Confirm, Confirmation, Modal, Toast, use_toasts},
    },
    plan::{Filter, Op, Post, PostId, Role},
};

const ERASING: &str = "Its text, history and comments go for everyone, with the files that only it has used. This \
    cannot be undone. Backups and exports that were made before now still hold it.";

#[component]
pub fn Trash() -> impl IntoView {
    let (store, screen, edits) = (use_store(), use_screen(), use_edits());
    let listing = Listing::new(store, Memo::new(|_| Filter { trashed: true, ..Filter::default() }), None);
    let (toasts, asked) = (use_toasts(), RwSignal::new(None));
    let erase = move |id: PostId| {
        store.tasks.spawn(async move {
            toasts.show(match store.request::<()>(api::delete(format!("posts/{id}"))).await {
                Ok(()) => Toast::new("The post is erased."),
                Err(error) => Toast::refusal(&error),
            });
        });
    };
    let ask = move |post: &Post| {
        let (id, question) = (post.id, format!("Erase “{}” for good?", post.heading()));
        let act = Arc::new(move || erase(id));
        asked.set(Some(Confirmation { question, consequence: ERASING.to_owned(), verb: "Erase", act }));
    };
    let row = move |post: Arc<Post>| {
        let (id, held) = (post.id, StoredValue::new(post.clone()));
        view! {
            <li>
                <a href=address::of_post(id) dir="auto" translate="no">
                    {post.heading()}
                </a>
                <small>{move || store.spell_time_of(&held.get_value())}</small>
                <button
                    class="button small"
                    disabled=move || !store.can_edit()
                    on:click=move |_| edits.apply(&[id], &Op::Restore)
                >
                    "Restore"
                    <span class="unseen">" " {post.heading()}</span>
                </button>
                <Show when=move || store.is_at_least(Role::Admin)>
                    <button class="button small" on:click=move |_| ask(&held.get_value())>
                        "Erase"
                        <span class="unseen">" " {held.get_value().heading()}</span>
                    </button>
                </Show>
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
        <Confirm asked />
    }
}
