//! Which networks are on, and the team's account on each.

use leptos::prelude::*;

use super::Changes;
use crate::{
    client::ui::{LineInput, network_mark},
    plan::{
        Account, AccountKey, Network, account::AccountChange, limits::grouped, network::OtherLimit,
        team::SettingsChange,
    },
};

pub fn section(changes: Changes) -> impl IntoView {
    view! {
        <p class="hint">
            "The editor has a field for each network that is on. Turning one off keeps the copy written for it. Names are for the previews."
        </p>
        {Network::ALL.map(|network| account(changes, network)).collect_view()}
    }
}

fn account(changes: Changes, network: Network) -> impl IntoView {
    let (usual, key) = (network.description(), AccountKey::first(network));
    let send = move |change| changes.send(SettingsChange::Account(key, change));
    let is_on = changes.value(move |settings| settings.account(key).on);
    let field = move |name: &'static str,
                      kind: &'static str,
                      read: fn(Account) -> String,
                      change: fn(String) -> AccountChange| {
        let value = changes.value(move |settings| read(settings.account(key)));
        view! {
            <label class="field">
                <span>{name}</span>
                <LineInput name kind value on_set=move |text| send(change(text)) />
            </label>
        }
    };
    let limit = move || match usual.other_limit {
        OtherLimit::None => ().into_any(),
        OtherLimit::PerServer => field(
            "Character limit",
            "number",
            |a| a.limit.to_string(),
            |text| AccountChange::Limit(text.parse().unwrap_or(0)),
        )
        .into_any(),
        OtherLimit::Paid(paid) => {
            let is_paid = changes.value(move |settings| settings.limit(key) == paid);
            let toggle = move |event| {
                send(AccountChange::Limit(if event_target_checked(&event) { paid } else { usual.limit }))
            };
            view! {
                <label class="check">
                    <input type="checkbox" prop:checked=is_paid on:change=toggle />
                    "Paid account: "
                    {grouped(paid as usize)}
                    " characters"
                </label>
            }
            .into_any()
        }
    };
    view! {
        <section class="account" aria-label=format!("Account on {}", network.name())>
            <label class="check">
                <input
                    type="checkbox"
                    prop:checked=is_on
                    on:change=move |event| send(AccountChange::On(event_target_checked(&event)))
                />
                <span aria-hidden="true">{network_mark(network)}</span>
                <strong>{network.name()}</strong>
            </label>
            <Show when=move || is_on.get()>
                <div class="account-fields">
                    {field("Account name", "text", |account| account.name, AccountChange::Name)}
                    {field("Handle", "text", |account| account.handle, AccountChange::Handle)}
                    {usual
                        .server
                        .map(|_| field("Server", "text", |account| account.server, AccountChange::Server))}
                    {limit()}
                </div>
            </Show>
        </section>
    }
}
