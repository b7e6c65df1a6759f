//! An account's state in a word, beside its copy and in its row, and why copy cannot be changed.

use leptos::prelude::*;

use super::Queueing;
use crate::{
    client::{
        screens::{editor::Editing, shared::delivery_name},
        state::use_store,
    },
    plan::{AccountKey, delivery::State},
};

fn word(state: State, name: &'static str) -> impl IntoView {
    view! {
        <span class="delivery-state" data-state=state.key()>
            {name}
        </span>
    }
}

/// What has gone out says so in its record, and a team that has connected nothing needs no "By hand".
pub fn state_of(account: AccountKey) -> impl IntoView {
    let (store, queueing) = (use_store(), expect_context::<Queueing>());
    move || {
        let state = queueing.state(account);
        let is_plain = state == State::ByHand && store.team().publishing.connections.is_empty();
        (!is_plain && !state.is_out()).then(|| word(state, delivery_name(state)))
    }
}

#[component]
pub fn CopyState(account: AccountKey) -> impl IntoView {
    let (editing, queueing) = (expect_context::<Editing>(), expect_context::<Queueing>());
    move || match queueing.state(account) {
        _ if editing.post.read().taken_out().any(|taken_out| taken_out == account) => {
            Some(word(State::Held, "No longer queued"))
        }
        State::ByHand | State::NotQueued | State::Posted | State::HandedOver => None,
        state => Some(word(state, delivery_name(state))),
    }
}

#[component]
pub fn WhyFixed(account: AccountKey) -> impl IntoView {
    let queueing = expect_context::<Queueing>();
    move || {
        let reason = match queueing.state(account) {
            State::Sending => "This is going out right now, so it cannot be changed.",
            State::Unknown => {
                "This may have gone out. Say under Posting whether it has, before you change it."
            }
            _ => return None,
        };
        Some(view! { <p class="hint">{reason}</p> })
    }
}
