//! Choices that belong to this browser, not to the team.

use leptos::prelude::*;

use crate::client::platform::storage::remembered;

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
        Effect::new(move || {
            if let Some(page) = document().document_element() {
                page.set_attribute("data-theme", &theme.read()).ok();
            }
        });
        Self { theme, letter_keys: remembered("postboard.letter-keys".into(), "on") }
    }
}
