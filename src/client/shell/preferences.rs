//! Choices that belong to this browser, not to the team.

use leptos::prelude::*;

#[derive(Clone, Copy)]
pub struct Preferences {
    pub theme: RwSignal<String>,
    /// "on" or "off". Speech input types letters, so single-key shortcuts can be turned off.
    pub letter_keys: RwSignal<String>,
}

impl Preferences {
    pub const THEMES: [&str; 3] = ["System", "Light", "Dark"];

    pub fn load() -> Self {
        let theme = remembered("postboard.theme", "System");
        Effect::new(move |_| {
            document().document_element().map(|page| page.set_attribute("data-theme", &theme.read()))
        });
        Self { theme, letter_keys: remembered("postboard.letter-keys", "on") }
    }
}

fn remembered(key: &'static str, usual: &str) -> RwSignal<String> {
    let storage = || window().local_storage().ok().flatten();
    let value =
        RwSignal::new(storage().and_then(|s| s.get_item(key).ok()?).unwrap_or_else(|| usual.to_owned()));
    Effect::watch(
        move || value.get(),
        move |value, _, _| drop(storage().map(|s| s.set_item(key, value))),
        false,
    );
    value
}
