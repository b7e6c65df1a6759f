//! The bar that shifts, labels, queues or deletes the selected posts together.

use std::sync::Arc;

use chrono::TimeDelta;
use leptos::prelude::*;

use crate::{
    client::{
        screens::shared::{LabelPicker, foresee},
        state::{Overlay, use_edits, use_screen, use_store},
        ui::{Icon, Popover, icon},
    },
    plan::{Op, Post, PostId, Skipped, Step, moves::Destination},
};

#[component]
pub fn SelectionBar() -> impl IntoView {
    let (store, screen, edits) = (use_store(), use_screen(), use_edits());
    let posts = Memo::new(move |_| {
        screen.selection.read().iter().filter_map(|id| store.post(*id)).collect::<Vec<_>>()
    });
    store.hold(posts);
    // Somebody else may delete a selected post.
    Effect::new(move || {
        for post in posts.read().iter().filter(|post| post.content.trashed) {
            screen.selection.write().remove(&post.id);
        }
    });
    let ids = move || posts.read_untracked().iter().map(|post| post.id).collect::<Vec<PostId>>();
    let shared_labels = Signal::derive(move || {
        let posts = posts.read();
        let labels = posts.first().map(|post| post.content.labels.clone()).unwrap_or_default();
        labels
            .into_iter()
            .filter(|label| posts.iter().all(|post| post.content.labels.contains(label)))
            .collect::<Vec<_>>()
    });
    let shift = move |(name, days): (&'static str, i64)| {
        let has_no_dates = move || posts.read().iter().all(|post| post.at().is_none());
        let shift = move |_| edits.move_to(&ids(), None, Destination::Later(TimeDelta::days(days)));
        view! {
            <button class="button small" disabled=has_no_dates on:click=shift>
                {name}
            </button>
        }
    };
    view! {
        <Show when=move || !posts.read().is_empty()>
            <section class="selection" aria-label="Selected posts">
                <strong role="status">{move || posts.read().len()} " selected"</strong>
                {[("−1 week", -7), ("−1 day", -1), ("+1 day", 1), ("+1 week", 7)]
                    .map(shift)
                    .collect_view()}
                <button class="button small" on:click=move |_| screen.overlay.set(Some(Overlay::Move(ids())))>
                    "Move to…"
                </button>
                <Popover name="Labels" class="button small" has_text=true button=|| "Label">
                    <LabelPicker chosen=shared_labels on_change=move |op: Op| edits.apply(&ids(), &op) />
                </Popover>
                <Show when=move || !store.team().publishing.connections.is_empty()>
                    <QueueButtons posts />
                </Show>
                <button class="button small danger" on:click=move |_| edits.trash(&ids())>
                    "Delete"
                </button>
                <button
                    class="button quiet square small"
                    aria-label="Clear selection"
                    on:click=move |_| screen.selection.write().clear()
                >
                    {icon(Icon::Close)}
                </button>
            </section>
        </Show>
    }
}

/// Both stay in their places, so that neither takes a click that was meant for the other.
#[component]
fn QueueButtons(posts: Memo<Vec<Arc<Post>>>) -> impl IntoView {
    let (store, edits) = (use_store(), use_edits());
    let queue = move |_| {
        let (mut steps, mut left_out) = (Vec::new(), Vec::new());
        for post in posts.get() {
            let step = post.go_ahead(None, &store.team());
            match foresee(store, &post, std::slice::from_ref(&step)) {
                Ok(_) => steps.push(step),
                Err(error) => left_out.push(Skipped { reason: error.message, ..Skipped::new(&post) }),
            }
        }
        edits.decide(steps, left_out);
    };
    let take_out = move |_| {
        let queued = posts.get().into_iter().filter(|post| post.is_in_queue());
        edits.decide(queued.map(|post| Step { post: post.id, op: Op::Unqueue(None) }).collect(), Vec::new());
    };
    let is_none_queued = move || !posts.read().iter().any(|post| post.is_in_queue());
    view! {
        <button class="button small" on:click=queue>
            {icon(Icon::Queued)}
            "Queue"
        </button>
        <button class="button small" disabled=is_none_queued on:click=take_out>
            "Take out"
        </button>
    }
}
