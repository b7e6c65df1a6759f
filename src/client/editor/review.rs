//! The post's review state, and changing it.

use std::sync::Arc;

use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        shell::use_edits,
        store::use_store,
        ui::{Icon, Popover, Toast, icon, use_toasts},
    },
    plan::{Actor, Channel, Op, Post, Review, Status},
};

#[component]
pub fn ReviewButton(#[prop(into)] on_ask_for_changes: Callback<()>) -> impl IntoView {
    let editing = expect_context::<Editing>();
    // Typing has no toast of its own, so this is the only word of it.
    let (toasts, edits, me) = (use_toasts(), use_edits(), untrack(|| use_store().me().id));
    let on_change = move |post: &Arc<Post>, before: Option<&Arc<Post>>, _| {
        let was_cleared =
            before.is_some_and(|before| before.content.is_approved() && before.written != post.written);
        if was_cleared && post.content.review.is_none() && post.written.by == Some(me) && !post.marked {
            let toast = Toast::new("Your change cleared this post’s approval.");
            toasts.show(
                toast.offer("Ask for a review", move || edits.apply(&[editing.id], &Op::RequestReview)),
            );
        }
    };
    Effect::watch(move || editing.post.get(), on_change, false);
    let face = move || {
        let content = &editing.post.read().content;
        let (shape, name) = match content.review {
            None => (Icon::Eye, "Review"),
            Some(Review::Requested { .. }) => (Icon::Eye, "Needs review"),
            Some(Review::ChangesRequested { .. }) => (Icon::Comment, "Changes requested"),
            Some(Review::Approved { .. }) => (Icon::Check, "Approved"),
        };
        view! { <span class="review-state" data-review=content.review_key()>{icon(shape)}</span> {name} }
    };
    view! {
        <Popover name="Review" has_text=true button=move || face>
            <ReviewMenu on_ask_for_changes />
        </Popover>
    }
}

#[component]
fn ReviewMenu(on_ask_for_changes: Callback<()>) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    // The person's own typing must be saved first, or it would count as a change that they have not seen.
    let approve = move |_| {
        let seen = editing.post.read().revision;
        let has_typing = editing.has_typing.get();
        editing.tasks.spawn(async move {
            store.try_to_save().await;
            editing.apply(Op::Approve { seen: if has_typing { editing.post.read().revision } else { seen } });
        });
    };
    move || {
        let (post, team) = (editing.post.get(), store.team());
        let review = &post.content.review;
        let standing = match review {
            None if team.settings.require_approval => {
                "A second person must approve this before it goes out.".to_owned()
            }
            None => "Nobody has been asked to review this.".to_owned(),
            Some(Review::Requested { by }) => format!("{by} asked for a review."),
            Some(Review::ChangesRequested { by }) => format!("{by} asked for changes: see the comments."),
            Some(Review::Approved { by, .. }) => {
                format!("Approved by {by}. Changing the copy or images clears that.")
            }
        };
        let obstacle =
            post.approval(&Actor::of(&store.me(), Channel::Page), post.revision, &team.settings).err();
        let is_settled = post.content.is_approved() && post.content.may_go_out(&team.settings);
        let can_ask = !is_settled && !matches!(review, Some(Review::Requested { .. }));
        let choices = (!editing.is_locked() && post.status() != Status::Posted).then(|| view! {
            {can_ask.then(|| view! { <button data-closes on:click=move |_| editing.apply(Op::RequestReview)>{icon(Icon::Eye)} "Ask for a review"</button> })}
            {(!is_settled).then(|| view! {
                <button data-closes disabled=obstacle.is_some() on:click=approve>{icon(Icon::Check)} "Approve"</button>
                {obstacle.map(|error| view! { <p class="menu-note">{error.message}</p> })}
            })}
            <button data-closes on:click=move |_| on_ask_for_changes.run(())>{icon(Icon::Comment)} "Ask for changes…"</button>
            {review.is_some().then(|| view! { <button data-closes on:click=move |_| editing.apply(Op::ClearReview)>{icon(Icon::Close)} "Clear the review"</button> })}
        });
        view! { <div class="menu review-menu"><p class="menu-head">{standing}</p> {choices}</div> }
    }
}
