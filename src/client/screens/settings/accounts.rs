//! The team's accounts: adding, retiring and bringing back.

use leptos::prelude::*;

use super::{Changes, account_fields::fields, connections};
use crate::{
    client::{screens::shared::Warnings, ui::account_picture},
    plan::{AccountKey, Network, account::AccountChange, limits, team::SettingsChange},
};

pub fn section(changes: Changes) -> impl IntoView {
    let on = changes.value(|settings| settings.accounts());
    let retired = changes.value(|settings| settings.retired_accounts());
    let warnings = Warnings::new();
    view! {
        {connections::pause()}
        <p class="hint">
            "A post has its own copy for each account that it is for. A network can have several."
        </p>
        {new_account(changes)}
        <For each=move || on.get() key=|key| *key children=move |key| account(changes, warnings, key, true) />
        <Show when=move || !retired.read().is_empty()>
            <h3>"Retired"</h3>
            <p class="hint">"They keep their posts and history, and are offered for no more."</p>
            <For
                each=move || retired.get()
                key=|key| *key
                children=move |key| account(changes, warnings, key, false)
            />
        </Show>
    }
}

fn account(changes: Changes, warnings: Warnings, key: AccountKey, is_on: bool) -> impl IntoView {
    let caption = changes.value(move |settings| settings.caption(key));
    let switch = move |_| {
        let text = match is_on {
            true => format!(
                "Retired {}. Posts that are planned for it stay, until you leave it out of them",
                caption.read()
            ),
            false => format!("Brought back {}", caption.read()),
        };
        changes.announce(SettingsChange::Account(key, AccountChange::On(!is_on)), |_| text);
    };
    view! {
        <section class="account" aria-label=move || format!("Account on {}", caption.read())>
            <header>
                {move || account_picture(&changes.settings.read(), key)} <strong dir="auto" translate="no">
                    {caption}
                </strong> <code title="Its key, for agents and sheets">{key.to_string()}</code>
                {connections::link(key, is_on)} <button class="button small" on:click=switch>
                    {if is_on { "Retire" } else { "Bring back" }}
                </button>
            </header>
            {connections::summary(key)}
            {warnings.details(key)}
            {is_on.then(|| fields(changes, key))}
        </section>
    }
}

fn new_account(changes: Changes) -> impl IntoView {
    let (network, name) = (RwSignal::new(Network::Linkedin), RwSignal::new(String::new()));
    let add = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let change = SettingsChange::AddAccount { network: network.get(), name: name.get() };
        // A name that will be refused stays, to be corrected.
        let mut after = changes.settings.get();
        let key = after.key_for(network.get(), &name.read());
        if after.change(&change).is_ok() {
            name.set(String::new());
        }
        changes.announce(change, move |_| format!("Added {}", after.caption(key)));
    };
    let option = |network: Network| view! { <option value=network.key()>{network.name()}</option> };
    view! {
        <form class="form-row" aria-label="Add an account" on:submit=add>
            <label class="field">
                <span>"Network"</span>
                <select on:change=move |event| {
                    network.set(Network::from_key(&event_target_value(&event)).unwrap_or(Network::Linkedin))
                }>{Network::ALL.map(option)}</select>
            </label>
            <label class="field">
                <span>"Name"</span>
                <input dir="auto" placeholder="A person or a page" maxlength=limits::NAME bind:value=name />
            </label>
            <button class="button">"Add account"</button>
        </form>
    }
}
