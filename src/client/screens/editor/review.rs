//! The post's review state, and changing it.

use std::sync::Arc;

use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        state::use_store,
        ui::{Icon, Popover, Toast, differences, icon, use_toasts},
    },
    plan::{Actor, Channel, Op, Post, Review, Status},
    replica::Unread,
};

#[component]
pub fn ReviewButton(#[prop(into)] on_ask_for_changes: Callback<()>) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    // Typing has no toast of its own, so this is the only word of it.
    let (toasts, me) = (use_toasts(), untrack(|| store.me().id));
    let on_change = move |post: &Arc<Post>, before: Option<&Arc<Post>>, _| {
        let was_cleared =
            before.is_some_and(|before| before.content.is_approved() && before.written != post.written);
        if was_cleared && !post.content.is_approved() && post.written.by == Some(me) && !post.marked {
            toasts.show(Toast::new("Your change cleared this post’s approval, so it needs review again."));
        }
    };
    Effect::watch(move || editing.post.get(), on_change, false);
    let review = Memo::new(move |_| editing.post.read().review(&store.team().settings));
    let face = move || {
        let (shape, name) = match review.get() {
            None => (Icon::Eye, "Review"),
            Some(Review::Requested { .. }) => (Icon::Eye, "Needs review"),
            Some(Review::ChangesRequested { .. }) => (Icon::Comment, "Changes requested"),
            Some(Review::Approved { .. }) => (Icon::Check, "Approved"),
        };
        view! {
            <span class="review-state" data-review=Review::key(review.get().as_ref())>
                {icon(shape)}
            </span>
            {name}
        }
    };
    view! {
        <Popover name="Review" has_text=true button=move || face>
            <ReviewMenu on_ask_for_changes />
        </Popover>
    }
}

/// Its buttons are disabled and never taken away, so that none slides under the pointer when a colleague acts.
#[component]
fn ReviewMenu(on_ask_for_changes: Callback<()>) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    store.save_now();
    let standing = move || {
        let (post, settings) = (editing.post.read(), &store.team().settings);
        match &post.content.review {
            None if settings.require_approval => {
                "A second person must approve this before it goes out.".to_owned()
            }
            None => "Nobody has been asked to review this.".to_owned(),
            Some(Review::Requested { by, again: true }) => format!("{by} changed it after it was approved."),
            Some(Review::Requested { by, .. }) => format!("{by} asked for a review."),
            Some(Review::ChangesRequested { by }) => format!("{by} asked for changes: see the comments."),
            Some(Review::Approved { by, .. }) if !post.counts_as_approved(settings) => {
                format!("{by} approved their own writing. A second person must approve.")
            }
            Some(Review::Approved { by, .. }) => {
                format!("Approved by {by}. Changing the copy or files clears that.")
            }
        }
    };
    let review = Memo::new(move |_| editing.post.read().review(&store.team().settings));
    let is_approved = move || matches!(review.get(), Some(Review::Approved { .. }));
    let unread = Memo::new(move |_| store.unread().filter(|_| !is_approved()));
    let obstacle = Memo::new(move |_| {
        let (post, me) = (editing.post.read(), Actor::of(&store.me(), Channel::Page));
        match post.approval(&me, post.revision, &store.team().settings) {
            _ if is_approved() => None,
            _ if editing.has_unsaved_material() => {
                Some("Some of the copy or files here are not saved yet.".to_owned())
            }
            Err(error) => Some(error.message),
            Ok(_) => unread
                .read()
                .is_some()
                .then(|| "The copy or files changed while you had this open:".to_owned()),
        }
    });
    let changes = move |Unread { read, now }| {
        view! {
            <div class="review-changes" tabindex="0" role="group" aria-label="What changed">
                {differences(&read, &now.content)}
            </div>
            <button on:click=move |_| {
                store.mark_read(&now)
            }>{icon(Icon::Eye)} "I have read the changes"</button>
        }
    };
    let cannot_ask = move || is_approved() || matches!(review.get(), Some(Review::Requested { .. }));
    let cannot_approve = move || is_approved() || obstacle.read().is_some();
    let approve = move |_| editing.apply(Op::Approve { seen: editing.post.get().revision });
    view! {
        <div class="menu review-menu">
            <p class="menu-head">{standing}</p>
            <Show when=move || !editing.is_locked() && editing.post.read().status() != Status::Posted>
                <button data-closes disabled=cannot_ask on:click=move |_| editing.apply(Op::RequestReview)>
                    {icon(Icon::Eye)}
                    "Ask for a review"
                </button>
                <button data-closes on:click=move |_| on_ask_for_changes.run(())>
                    {icon(Icon::Comment)}
                    "Ask for changes…"
                </button>
                <button
                    data-closes
                    disabled=move || review.read().is_none()
                    on:click=move |_| editing.apply(Op::ClearReview)
                >
                    {icon(Icon::Close)}
                    "Clear the review"
                </button>
                <button data-closes disabled=cannot_approve on:click=approve>
                    {icon(Icon::Check)}
                    "Approve"
                </button>
                {move || obstacle.get().map(|reason| view! { <p class="menu-note">{reason}</p> })}
                // Keyed, so that a later change is a new button and takes no click that was meant for the one before.
                <For each=move || unread.get() key=|unread| unread.now.written.revision children=changes />
            </Show>
        </div>
    }
}
