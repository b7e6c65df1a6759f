//! How the accounts are connected, and the pause.

use leptos::prelude::*;

use crate::{
    client::{
        state::{
            actions::{Action, Actions},
            address::connect_address,
            use_store,
        },
        ui::{Icon, icon},
    },
    plan::{AccountKey, connection::Route},
};

/// A link, so that it also works for a profile's owner, to whom the section's controls are closed.
pub fn link(key: AccountKey, is_on: bool) -> impl IntoView {
    let store = use_store();
    let is_connected = move || store.team().publishing.connections.contains_key(&key);
    view! {
        <Show when=move || is_on || is_connected()>
            <a class="button small" href=connect_address(key)>
                {move || if is_connected() { "Connection" } else { "Connect" }}
            </a>
        </Show>
    }
}

pub fn summary(key: AccountKey) -> impl IntoView {
    let store = use_store();
    move || {
        let team = store.team();
        let connection = team.publishing.connections.get(&key)?;
        let way = if connection.route == Route::Webhook { "Hands its posts to " } else { "Posts as " };
        let works = connection.trouble_at(store.ticking_now()).is_none();
        Some(view! {
            <p class="connection-summary">
                {icon(if works { Icon::Check } else { Icon::Alert })}
                <span>{way} <bdi translate="no">{connection.remote.caption()}</bdi></span>
            </p>
        })
    }
}

pub fn pause() -> impl IntoView {
    let (store, actions) = (use_store(), Actions::new());
    move || {
        let Action { name, run, .. } = actions.pausing()?;
        let state = match store.team().publishing.pause {
            Some(_) => "Publishing is paused. What falls due is held until a person sends or moves it.",
            None => "Queued posts go out by themselves on the connected accounts.",
        };
        Some(view! {
            <p class="pausing">
                <span>{state}</span>
                <button class="button small" on:click=move |_| run()>
                    {name}
                </button>
            </p>
        })
    }
}
