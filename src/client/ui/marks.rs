//! Network marks, label chips and initials.

use leptos::prelude::*;

use crate::plan::{Network, Settings, labels::Colour};

pub fn network_mark(network: Network) -> impl IntoView {
    let (letters, colour) = network.description().mark;
    view! { <span class="network-mark" role="img" aria-label=network.name() data-letters=letters style:background=colour></span> }
}

/// For `data-tint`.
pub fn tint(settings: &Settings, label: &str) -> &'static str {
    settings.label(label).map_or(Colour::Grey, |label| label.colour).key()
}

pub fn label_chip(settings: &Settings, label: &str) -> impl IntoView + use<> {
    view! { <span class="chip" dir="auto" data-tint=tint(settings, label)>{label.to_owned()}</span> }
}

pub fn initials(name: &str) -> String {
    name.split_whitespace()
        .filter_map(|word| word.chars().next())
        .take(2)
        .flat_map(char::to_uppercase)
        .collect()
}
