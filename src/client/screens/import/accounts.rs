//! The accounts that an import adds or could turn on, and what each one that the team lacks is to be.

use leptos::prelude::*;

use super::{
    Importing,
    parts::{part, select},
};
use crate::{
    client::state::use_store,
    plan::{AccountKey, Role, Settings, limits::listed},
    wire::sheets::NamedAccount,
};

const ADD: &str = "add";
const LEAVE_OUT: &str = "leave-out";

/// For a select: the key and caption of each account that is on.
pub fn options(settings: &Settings) -> impl Iterator<Item = (String, String)> {
    settings.accounts().into_iter().map(|account| (account.to_string(), settings.caption(account)))
}

pub fn controls(importing: Importing) -> impl IntoView {
    let (store, named) = (use_store(), part(importing, |layout| layout.named_accounts.clone()));
    view! {
        <Show when=move || !named.read().is_empty()>
            <h3>"New accounts"</h3>
        </Show>
        <For
            each=move || named.get()
            key=|named| (named.label.clone(), named.can_add)
            children=move |named| choice(importing, named, &store.team().settings)
        />
    }
}

fn choice(
    importing: Importing,
    NamedAccount { label, can_add }: NamedAccount,
    settings: &Settings,
) -> impl IntoView + use<> {
    let ours = StoredValue::new(label.clone());
    let is_ours = move |name: &String| name.to_lowercase() == ours.read_value().to_lowercase();
    let current = move || {
        let choices = importing.choices.read();
        match choices.networks.iter().find(|(name, _)| is_ours(name)) {
            _ if choices.left_out.iter().any(is_ours) => LEAVE_OUT.to_owned(),
            Some((_, account)) => account.to_string(),
            None => ADD.to_owned(),
        }
    };
    let store = use_store();
    let pick = move |value: String| {
        let team = store.team();
        importing.correct(|choices| {
            choices.networks.retain(|name, _| !is_ours(name));
            choices.left_out.retain(|name| !is_ours(name));
            // A column may have been given to the account that is now not to be added.
            choices
                .columns
                .retain(|_, holds| holds.account().is_none_or(|key| team.settings.has_account(key)));
            choices.networks.extend(AccountKey::parse(&value).map(|account| (ours.get_value(), account)));
            choices.left_out.extend((value == LEAVE_OUT).then(|| ours.get_value()));
        });
    };
    let own = [(ADD, if can_add { "Add this account" } else { "Choose…" }), (LEAVE_OUT, "Leave out")];
    let own = own.map(|(value, caption)| (value.to_owned(), caption.to_owned()));
    let options = own.into_iter().chain(options(settings)).collect();
    select(
        format!("Account {label}"),
        label,
        String::new(),
        options,
        Signal::derive(current),
        Callback::new(pick),
    )
}

/// Above the posts: what the import does to the team's accounts.
pub fn notices(importing: Importing) -> impl IntoView {
    let store = use_store();
    let added = move || {
        let added = importing.preview.read().as_ref().map(|preview| preview.added_accounts.clone())?;
        let what =
            if added.len() == 1 { "This import adds the account " } else { "This import adds the accounts " };
        (!added.is_empty())
            .then(|| view! { <p>{what} <strong translate="no">{listed(added)}</strong> "."</p> })
    };
    // One that has been ticked stays listed, so that it can be unticked.
    let offered =
        part(importing, |layout| layout.off.union(&layout.choices.turn_on).copied().collect::<Vec<_>>());
    let offer = move |account: AccountKey| {
        let caption = store.team().settings.caption(account);
        if store.me().role != Role::Admin {
            return view! { <p>{caption} " is turned off. An admin can turn it on in the settings."</p> }
                .into_any();
        }
        let switch = move |event| {
            importing.correct(|choices| {
                choices.turn_on.retain(|other| *other != account);
                choices.turn_on.extend(event_target_checked(&event).then_some(account));
            });
        };
        view! {
            <label class="check">
                <input
                    type="checkbox"
                    prop:checked=move || importing.choices.read().turn_on.contains(&account)
                    on:change=switch
                />
                {format!("Turn on {caption}, and import its posts")}
            </label>
        }
        .into_any()
    };
    view! {
        <fieldset class="import-accounts" disabled=move || importing.progress.read().is_some()>
            {added}
            <For each=move || offered.get() key=|account| *account children=offer />
        </fieldset>
    }
}
