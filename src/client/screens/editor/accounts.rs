//! Which accounts the post is for: naming one, its menu, and adding another.

use leptos::prelude::*;

use super::{Editing, extras::Extra, focus::Fields, own_time::OwnTimeForm};
use crate::{
    client::{
        state::use_store,
        ui::{Icon, Popover, account_picture, icon},
    },
    plan::{AccountKey, Field, Op, Settings, Status},
};

/// Its network's name, unless the team has several accounts on some network.
fn short_name(settings: &Settings, account: AccountKey) -> String {
    let title = settings.account(account).title().filter(|_| settings.has_further_accounts());
    title.unwrap_or_else(|| account.name())
}

/// The picture, the name, and for a screen reader the network that the picture shows.
pub fn named(account: AccountKey) -> impl IntoView {
    let store = use_store();
    move || {
        let settings = &store.team().settings;
        let name = short_name(settings, account);
        let network = (name != account.name()).then(|| format!(" on {}", account.network().name()));
        view! {
            {account_picture(settings, account)}
            <span class="account-name" dir="auto" translate="no">
                {name}
            </span>
            {network.map(|network| view! { <span class="unseen">{network}</span> })}
        }
    }
}

pub fn heading(account: AccountKey) -> AnyView {
    let store = use_store();
    view! {
        <h3>{named(account)}</h3>
        {move || {
            (!store.team().settings.is_on(account)).then(|| view! { <span class="hint">"Retired"</span> })
        }}
    }
    .into_any()
}

#[component]
pub fn Options(account: AccountKey, extras: [Extra; 2]) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let name = untrack(|| format!("Options for {}", store.team().settings.caption(account)));
    let offer = move |extra: Extra| {
        let is_offered =
            Field::of(account).any(|field| field == extra.field) && !extra.is_shown.get_untracked();
        is_offered.then(|| {
            view! {
                <button data-closes on:click=move |_| extra.add()>
                    {icon(Icon::Plus)}
                    {extra.name()}
                </button>
            }
        })
    };
    view! {
        <Popover name class="button quiet square small" button=|| icon(Icon::More)>
            <OwnTimeForm account />
            <div class="menu">
                {extras.map(offer)} <Show when=move || { editing.accounts.read().len() > 1 }>
                    <button data-closes on:click=move |_| editing.apply(Op::RemoveAccount(account))>
                        {icon(Icon::Dash)}
                        "Leave it out of this post"
                    </button>
                </Show>
            </div>
        </Popover>
    }
    .into_any()
}

#[component]
pub fn AlsoPostTo() -> impl IntoView {
    let (store, editing, fields) = (use_store(), expect_context::<Editing>(), expect_context::<Fields>());
    let others = Memo::new(move |_| {
        let is_open = !editing.is_locked() && editing.post.read().status() != Status::Posted;
        let mut others = store.team().settings.accounts();
        others.retain(|account| is_open && !editing.accounts.read().contains(account));
        others
    });
    let button = move |account: AccountKey| {
        let add = move |_| {
            editing.apply(Op::AddAccount(account));
            fields.focus_copy_when_drawn(account);
        };
        view! {
            <button class="button" on:click=add>
                {named(account)}
            </button>
        }
    };
    view! {
        <Show when=move || !others.read().is_empty()>
            <div class="also-post-to button-row" role="group" aria-label="Also post to">
                <span class="hint" aria-hidden="true">
                    "Also post to"
                </span>
                <For each=move || others.get() key=|account| *account children=button />
            </div>
        </Show>
    }
    .into_any()
}
