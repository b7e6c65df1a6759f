//! The team's labels and their colours.

use std::collections::HashMap;

use leptos::prelude::*;

use super::Changes;
use crate::{
    client::ui::{Icon, LineInput, Select, TextInput, icon, tint},
    plan::{
        labels::{self, Colour, Label},
        limits::{self, counted},
        team::SettingsChange,
    },
};

pub fn section(changes: Changes) -> impl IntoView {
    let last_key = StoredValue::new(0);
    // A renamed label keeps its row, and with it the focus.
    let rows = Memo::new(move |before: Option<&Vec<(u32, String)>>| {
        let (settings, before) = (changes.settings.read(), before.map(Vec::as_slice).unwrap_or_default());
        let keys: HashMap<&str, u32> = before.iter().map(|(key, name)| (name.as_str(), *key)).collect();
        let row = |(place, Label { name, .. }): (usize, &Label)| {
            let is_renamed = |(_, old): &&(u32, String)| {
                before.len() == settings.labels.len()
                    && settings.labels.iter().all(|label| label.name != *old)
            };
            let key =
                keys.get(name.as_str()).copied().or_else(|| Some(before.get(place).filter(is_renamed)?.0));
            let key = key.unwrap_or_else(|| {
                *last_key.write_value() += 1;
                last_key.get_value()
            });
            (key, name.clone())
        };
        settings.labels.iter().enumerate().map(row).collect::<Vec<_>>()
    });
    let name_of = move |key: u32| {
        Memo::new(move |before: Option<&String>| {
            let rows = rows.read();
            rows.iter().find(|row| row.0 == key).map(|row| &row.1).or(before).cloned().unwrap_or_default()
        })
    };
    let new = RwSignal::new(String::new());
    let add = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        changes.send(SettingsChange::AddLabel(new.get()));
        if labels::checked(&new.read()).is_ok() {
            new.set(String::new());
        }
    };
    view! {
        <p class="hint">
            "A post’s first label tints its card. Renaming or removing a label does so on every post."
        </p>
        <ul class="rows labels">
            <For
                each=move || rows.get()
                key=|row| row.0
                children=move |(key, _)| row(changes, name_of(key))
            />
        </ul>
        <form class="form-row" on:submit=add>
            <TextInput name="New label" value=new />
            <button class="button">"Add label"</button>
        </form>
    }
}

fn row(changes: Changes, name: Memo<String>) -> impl IntoView {
    let shown = changes.value(move |_| name.get());
    let current = changes.value(move |settings| tint(settings, &name.read()).to_owned());
    let colours = Vec::from(Colour::ALL.map(|colour| (colour.key().to_owned(), colour.key().to_owned())));
    let recolour = move |key: String| {
        if let Some(colour) = Colour::ALL.into_iter().find(|colour| colour.key() == key) {
            changes.send(SettingsChange::ColourLabel(name.get(), colour));
        }
    };
    let rename = move |to: String| {
        let text = format!("Renamed “{}” to “{}”", name.get(), to.trim());
        changes.announce(SettingsChange::RenameLabel { from: name.get(), to }, move |_| text);
    };
    let about = move |what: &'static str| Signal::derive(move || format!("{what} {}", name.get()));
    let remove = move |_| {
        let name = name.get();
        changes.announce(SettingsChange::RemoveLabel(name.clone()), move |posts| match posts {
            0 => format!("Removed “{name}”"),
            _ => format!("Took “{name}” off {}", counted(posts, "post")),
        });
    };
    view! {
        <li>
            <span class="swatch" data-tint=current></span>
            <LineInput name=about("Name of") most=limits::LABEL value=shown on_set=rename />
            <Select name=about("Colour of") options=colours value=current on_pick=recolour />
            <button class="button quiet square" aria-label=about("Remove") on:click=remove>
                {icon(Icon::Trash)}
            </button>
        </li>
    }
}
