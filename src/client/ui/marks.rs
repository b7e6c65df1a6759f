//! The logo, network marks, label chips and initials.

use leptos::prelude::*;

use crate::plan::{Network, Settings, labels::Colour};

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
