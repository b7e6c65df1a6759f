//! The head's main button, which says whether the post will go out, and "Post now".

use leptos::prelude::*;

use super::{queueing::Queueing, wish::Wish};
use crate::{
    client::{
        screens::editor::Editing,
        state::use_store,
        ui::{Icon, Popover, icon},
    },
    plan::{AccountKey, delivery::State},
};

#[derive(Clone, Copy, PartialEq)]
enum Face {
    /// Nothing is left that the server could send.
    ByHand,
    Queue,
    Queued {
        is_partly: bool,
    },
    GoingOut,
    NeedsAttention,
}

#[component]
pub fn QueueButton(#[prop(into)] on_show_posting: Callback<()>) -> impl IntoView {
    let (store, editing, queueing) = (use_store(), expect_context::<Editing>(), expect_context::<Queueing>());
    let face = Memo::new(move |_| {
        let post = editing.post.read();
        let mut accounts: Vec<AccountKey> = post.content.accounts().collect();
        // Until there is copy, it is for whichever accounts the editor shows.
        if accounts.is_empty() {
            accounts = editing.accounts.get();
        }
        let any = |state| accounts.iter().any(|account| queueing.state(*account) == state);
        // The rest of a thread that has begun should not wait for the post's date.
        let can_wait = |account| {
            post.at_for(account) > Some(store.ticking_now())
                && post.deliveries.get(&account).is_none_or(|failed| failed.parts_out == 0)
        };
        let can_queue = !editing.is_locked()
            && (any(State::NotQueued) || post.accounts_that_are(State::Failed, &store.team()).any(can_wait));
        if any(State::Sending) {
            Face::GoingOut
        } else if any(State::Queued) {
            Face::Queued { is_partly: can_queue }
        } else if can_queue {
            Face::Queue
        } else if post.troubles().next().is_some() {
            Face::NeedsAttention
        } else {
            Face::ByHand
        }
    });
    let show_posting = move |_| on_show_posting.run(());
    move || match face.get() {
        Face::ByHand => view! {
            <button class="button" class:primary=move || !editing.is_locked() on:click=show_posting>
                "Post it…"
            </button>
        }
        .into_any(),
        Face::Queue => view! {
            <button
                class="button primary queue"
                aria-busy=move || queueing.is_busy().then_some("true")
                on:click=move |_| queueing.go_ahead(Wish::AtItsTime)
            >
                "Queue"
            </button>
        }
        .into_any(),
        Face::Queued { is_partly } => queued(is_partly).into_any(),
        Face::GoingOut => view! {
            <button class="button queued" on:click=show_posting>
                {icon(Icon::Queued)}
                "Going out…"
            </button>
        }
        .into_any(),
        Face::NeedsAttention => view! {
            <button class="button caution" on:click=show_posting>
                {icon(Icon::Alert)}
                "Needs attention"
            </button>
        }
        .into_any(),
    }
}

fn queued(is_partly: bool) -> impl IntoView {
    let (store, editing, queueing) = (use_store(), expect_context::<Editing>(), expect_context::<Queueing>());
    let name = if is_partly { "Partly queued" } else { "Queued" };
    let standing = move || {
        let post = editing.post.read();
        let first = post.deliveries.values().filter(|delivery| delivery.state == State::Queued);
        let first = first.min_by_key(|delivery| delivery.due)?;
        Some(format!(
            "{} queued it for {}. Changing the copy or files takes it out.",
            first.by,
            store.spell(first.due)
        ))
    };
    view! {
        <Popover name class="button queued" has_text=true button=move || (icon(Icon::Queued), name)>
            <div class="menu queue-menu">
                <p class="menu-head">{standing}</p>
                <Show when=move || !editing.is_locked()>
                    <Show when=move || is_partly>
                        <button data-closes on:click=move |_| queueing.go_ahead(Wish::AtItsTime)>
                            {icon(Icon::Queued)}
                            "Queue the rest"
                        </button>
                    </Show>
                    <button data-closes on:click=move |_| queueing.take_out(None)>
                        {icon(Icon::Close)}
                        "Take out of the queue"
                    </button>
                    <PostNow class="" />
                </Show>
            </div>
        </Popover>
    }
}

/// Only where some connected account waits for its first go-ahead, or for its time.
#[component]
pub fn PostNow(class: &'static str) -> impl IntoView {
    let (editing, queueing) = (expect_context::<Editing>(), expect_context::<Queueing>());
    let is_offered = move || {
        let waits = |account| matches!(queueing.state(account), State::NotQueued | State::Queued);
        !editing.is_locked() && editing.post.get().content.accounts().any(waits)
    };
    view! {
        <Show when=is_offered>
            <button class=class data-closes on:click=move |_| queueing.go_ahead(Wish::Now(None))>
                {icon(Icon::Sent)}
                "Post now…"
            </button>
        </Show>
    }
}
