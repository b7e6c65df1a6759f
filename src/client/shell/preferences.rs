//! Choices that belong to this browser, not to the team.

use leptos::prelude::*;

use crate::client::{browser::remembered, reactive::effect};

#[derive(Clone, Copy)]
pub struct Preferences {
    pub theme: RwSignal<String>,
    /// "on" or "off". Speech input types letters, so single-key shortcuts can be turned off.
    pub letter_keys: RwSignal<String>,
}

impl Preferences {
    pub const THEMES: [&str; 3] = ["System", "Light", "Dark"];

    pub fn load() -> Self {
        let theme = remembered("postboard.theme".into(), "System");
        effect(move || {
            drop(document().document_element().map(|page| page.set_attribute("data-theme", &theme.read())))
        });
        Self { theme, letter_keys: remembered("postboard.letter-keys".into(), "on") }
    }
}
