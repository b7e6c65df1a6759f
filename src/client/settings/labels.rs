//! The team's labels and their colours.

use leptos::prelude::*;

use super::Changes;
use crate::{
    client::ui::{Icon, TextInput, icon, tint},
    plan::{labels::Colour, limits, team::SettingsChange},
};

pub fn section(changes: Changes) -> impl IntoView {
    let names =
        changes.value(|settings| settings.labels.iter().map(|label| label.name.clone()).collect::<Vec<_>>());
    let new = RwSignal::new(String::new());
    let add = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        changes.send(SettingsChange::AddLabel(new.get()));
        new.set(String::new());
    };
    view! {
        <p class="hint">"A post’s first label tints its card. Renaming or removing a label does so on every post."</p>
        <ul class="rows labels"><For each=move || names.get() key=String::clone children=move |name| row(changes, name) /></ul>
        <form class="form-row" on:submit=add>
            <TextInput name="New label" value=new />
            <button class="button">"Add label"</button>
        </form>
    }
}

fn row(changes: Changes, name: String) -> impl IntoView {
    let name = StoredValue::new(name);
    let shown = changes.value(move |_| name.get_value());
    let current = changes.value(move |settings| tint(settings, &name.read_value()));
    let option = move |colour: Colour| view! { <option prop:selected=move || current.get() == colour.key()>{colour.key()}</option> };
    let recolour = move |event| {
        if let Some(colour) =
            Colour::ALL.into_iter().find(|colour| colour.key() == event_target_value(&event))
        {
            changes.send(SettingsChange::ColourLabel(name.get_value(), colour));
        }
    };
    let rename = move |event| {
        changes.send(SettingsChange::RenameLabel { from: name.get_value(), to: event_target_value(&event) })
    };
    view! {
        <li>
            <span class="swatch" data-tint=current></span>
            <input aria-label=format!("Name of {}", name.get_value()) dir="auto" maxlength=limits::LABEL prop:value=shown on:change=rename />
            <select aria-label=format!("Colour of {}", name.get_value()) on:change=recolour>{Colour::ALL.map(option).collect_view()}</select>
            <button class="button quiet square" aria-label=format!("Remove {}", name.get_value()) on:click=move |_| changes.remove_label(name.get_value())>
                {icon(Icon::Trash)}
            </button>
        </li>
    }
}
