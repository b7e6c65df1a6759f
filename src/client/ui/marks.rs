//! The logo, network marks, label chips and initials.

use leptos::prelude::*;

use crate::{
    client::platform::api,
    plan::{AccountKey, Network, Settings, labels::Colour},
};

/// The shape is that of public/icon.svg.
#[component]
pub fn Brand() -> impl IntoView {
    view! {
        <p class="brand">
            <svg viewBox="0 0 24 24" aria-hidden="true">
                <rect width="24" height="24" rx="7" fill="#3d4fe0" />
                <rect x="6" y="6" width="5" height="12" rx="1.5" fill="#fff" />
                <rect x="13" y="6" width="5" height="7" rx="1.5" fill="#fff" />
            </svg>
            "Postboard"
        </p>
    }
}

pub fn network_mark(network: Network) -> impl IntoView {
    let (letters, colour) = network.description().mark;
    view! {
        <span
            class="network-mark"
            role="img"
            aria-label=network.name()
            data-letters=letters
            style:background=colour
        ></span>
    }
}

/// An account's picture, or else its initial, with its network's mark. Put its name beside it.
pub fn account_picture(settings: &Settings, key: AccountKey) -> impl IntoView + use<> {
    let account = settings.account(key);
    let initial = account.title().and_then(|title| title.chars().find(|letter| letter.is_alphanumeric()));
    // So that two with one initial differ. From the key, so that it never changes.
    let sum: usize = key.given_name().bytes().map(usize::from).sum();
    let tint = (!key.is_first()).then(|| Colour::ALL[1 + sum % (Colour::ALL.len() - 2)].key());
    let picture = account.picture.map(|id| view! { <img src=api::media_address(id, "thumbnail") alt="" /> });
    view! {
        <span
            class="account-picture"
            data-tint=tint
            aria-hidden="true"
            data-initials=initial.map(|letter| initials(&letter.to_string()))
        >
            {picture}
            {network_mark(key.network())}
        </span>
    }
}

/// For `data-tint`.
pub fn tint(settings: &Settings, label: &str) -> &'static str {
    settings.label(label).map_or(Colour::Grey, |label| label.colour).key()
}

pub fn label_chip(settings: &Settings, label: &str) -> impl IntoView + use<> {
    view! {
        <span class="chip" dir="auto" translate="no" data-tint=tint(settings, label)>
            {label.to_owned()}
        </span>
    }
}

pub fn initials(name: &str) -> String {
    name.split_whitespace()
        .filter_map(|word| word.chars().next())
        .take(2)
        .flat_map(char::to_uppercase)
        .collect()
}
