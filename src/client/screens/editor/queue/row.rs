//! A connected account under Posting, until it has gone out: where it stands, why, and what a person can do.

use leptos::prelude::*;

use super::{price::price, queueing::Queueing, wish::Wish};
use crate::{
    client::{
        screens::{
            editor::{
                Editing,
                hand_over::{follow_ups, hand_over},
                marking::{Progress, mark},
            },
            shared::foresee,
        },
        state::{Overlay, Store, address::connect_address, use_screen, use_store},
    },
    plan::{
        AccountKey, Field, Op, Post,
        connection::CONNECT_AGAIN,
        delivery::{Delivery, State},
    },
};

pub fn delivery(
    account: AccountKey,
    parts: Memo<Vec<String>>,
    progress: Progress,
    is_open: Memo<bool>,
) -> impl IntoView {
    let (store, editing, queueing) = (use_store(), expect_context::<Editing>(), expect_context::<Queueing>());
    let state = Memo::new(move |_| queueing.state(account));
    let stored = Memo::new(move |_| editing.post.read().deliveries.get(&account).cloned());
    // It stays as it was while the text is being saved, so that nothing jumps at each key.
    let outlook = Memo::new(move |before: Option<&String>| match before {
        Some(before) if editing.has_unsaved_material() => before.clone(),
        _ => outlook(&editing.post.read(), account, store),
    });
    let start = move || {
        let stored = stored.get().filter(|stored| stored.parts_out > 0)?;
        let all = editing.post.read().content.payload(account).parts.len();
        let view = |link| {
            view! {
                <a class="link" href=link target="_blank" rel="noreferrer external">
                    "View"
                </a>
            }
        };
        Some(
            view! { <p>{format!("Parts that are out: {} of {all}. ", stored.parts_out)} {stored.link.map(view)}</p> },
        )
    };
    let is_begun = Memo::new(move |_| stored.read().as_ref().is_some_and(|stored| stored.parts_out > 0));
    let is_unfolded = Memo::new(move |_| is_open.get() && queueing.by_hand.read().contains(&account));
    let by_hand = move || {
        let (state, is_begun) = (state.get(), is_begun.get());
        let marking = || mark(editing, account, editing.text(Field::Copy(account)), progress);
        is_unfolded.get().then(|| {
            untrack(|| match state {
                State::NotQueued | State::Failed if !is_begun => {
                    hand_over(editing, account, parts, progress).into_any()
                }
                State::Failed => (follow_ups(editing, account, parts, Some(progress)), marking()).into_any(),
                State::Queued | State::Held => marking().into_any(),
                _ => ().into_any(),
            })
        })
    };
    let unfold = move || {
        let name = match state.get() {
            _ if is_unfolded.get() || !is_open.get() => return None,
            State::NotQueued | State::Failed => "Post it by hand",
            State::Queued | State::Held => "Mark as posted…",
            _ => return None,
        };
        let unfold = move |_| _ = queueing.by_hand.write().insert(account);
        Some(view! {
            <button class="link" on:click=unfold>
                {name}
            </button>
        })
    };
    view! {
        {start}
        <p class="hint">{outlook}</p>
        {move || connection_trouble(&editing.post.read(), account, store)}
        <Show when=move || !editing.is_locked()>
            <div class="button-row delivery-actions">{move || actions(account, state.get())} {unfold}</div>
            {by_hand}
        </Show>
    }
}

/// What will happen, or what stands in the way.
fn outlook(post: &Post, account: AccountKey, store: Store) -> String {
    let (team, stored) = (store.team(), post.deliveries.get(&account));
    store.ticking_now();
    let sentence = match (post.delivery_state(account, &team), stored) {
        (State::NotQueued, _) => match foresee(store, post, &[post.go_ahead(Some(account), &team)]) {
            Ok(_) => post
                .at_for(account)
                .map(|at| format!("Goes out by itself on {} once it is queued.", store.spell(at))),
            Err(_) if store.has_unsaved_material(post.id) || !store.can_edit() => None,
            // The connection has a line of its own.
            Err(_) if trouble(post, account, store).is_some() => None,
            Err(error) => Some(error.message),
        },
        (State::Queued, _) if team.publishing.pause.is_some() => {
            Some("Publishing is paused. If it still is at this post’s time, the post is held.".to_owned())
        }
        (State::Queued, _) if trouble(post, account, store).is_some() => {
            return "It will not go out unless the account is connected again.".to_owned();
        }
        (State::Failed, Some(stored))
            if trouble(post, account, store).is_none() && is_for_a_connection(stored) =>
        {
            return "The account has been connected again since, so it can be sent.".to_owned();
        }
        (State::Queued, Some(stored)) => {
            Some(format!("Goes out by itself on {}. {} queued it.", store.spell(stored.due), stored.by))
        }
        (State::Unknown, Some(stored))
            if stored.parts_out + 1 < post.content.payload(account).parts.len() =>
        {
            return "Nothing after that has been sent. If it is there, the rest is yours to post by hand."
                .to_owned();
        }
        _ => return String::new(),
    };
    Vec::from_iter(sentence.into_iter().chain(price(post, account, &team))).join(" ")
}

fn is_for_a_connection(failed: &Delivery) -> bool {
    failed.reason.as_ref().is_some_and(|reason| reason.ends_with(CONNECT_AGAIN))
}

/// Why the connection will not carry the post.
fn trouble(post: &Post, account: AccountKey, store: Store) -> Option<String> {
    let (team, now) = (store.team(), store.ticking_now());
    let connection = team.publishing.connections.get(&account)?;
    let ends_first = connection
        .ends_at
        .filter(|end| post.at_for(account) >= Some(*end) && !account.network().extends_connections());
    let ends_first =
        ends_first.map(|end| format!("The connection ends on {}, before this goes out.", store.spell(end)));
    connection.trouble_at(now).or(ends_first)
}

fn connection_trouble(post: &Post, account: AccountKey, store: Store) -> Option<impl IntoView + use<>> {
    let reason =
        post.deliveries.get(&account).and_then(|stored| stored.reason.as_deref()).unwrap_or_default();
    let unsaid = Some(trouble(post, account, store)?).filter(|trouble| !reason.contains(trouble));
    Some(view! {
        <p class="caution">
            {unsaid} " " <a class="link" href=connect_address(account)>
                "Reconnect"
            </a>
        </p>
    })
}

fn actions(account: AccountKey, state: State) -> Vec<AnyView> {
    let (screen, editing, queueing) =
        (use_screen(), expect_context::<Editing>(), expect_context::<Queueing>());
    let send = move || queueing.go_ahead(Wish::Now(Some(account)));
    let take_out = || button("Take out", move || queueing.take_out(Some(account)));
    match state {
        State::Queued => vec![take_out()],
        State::Held => vec![
            button("Send now", send),
            button("Move…", move || screen.overlay.set(Some(Overlay::Move(vec![editing.id])))),
            take_out(),
        ],
        State::Failed => vec![button("Send again", send)],
        State::Unknown => vec![
            button("It is there", move || {
                editing.apply(Op::MarkPosted { account, link: String::new(), copy: None })
            }),
            button("Send again", move || queueing.go_ahead(Wish::Again(account))),
            button("It is not there", move || queueing.deny(account)),
        ],
        _ => Vec::new(),
    }
}

fn button(name: &'static str, act: impl Fn() + Send + Sync + 'static) -> AnyView {
    view! {
        <button class="button small" on:click=move |_| act()>
            {name}
        </button>
    }
    .into_any()
}
