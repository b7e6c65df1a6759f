//! Picks labels for one or more posts, and makes new ones.

use leptos::prelude::*;

use crate::{
    client::{
        state::use_store,
        ui::{Icon, icon, label_chip},
    },
    plan::{Op, limits},
};

const MOST_OFFERED: usize = 50;

#[component]
pub fn LabelPicker(
    #[prop(into)] chosen: Signal<Vec<String>>,
    #[prop(into)] on_change: Callback<(Op,)>,
) -> impl IntoView {
    let (store, typed) = (use_store(), RwSignal::new(String::new()));
    let offered = move || {
        let (team, wanted) = (store.team(), typed.read().trim().to_lowercase());
        let names = team.settings.labels.iter().map(|label| label.name.clone());
        names.filter(|name| name.to_lowercase().contains(&wanted)).take(MOST_OFFERED).collect::<Vec<_>>()
    };
    let is_new =
        move || !typed.read().trim().is_empty() && store.team().settings.label(&typed.read()).is_none();
    let add_typed = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if !typed.read().trim().is_empty() {
            on_change.run((Op::AddLabel(typed.get().trim().to_owned()),));
            typed.set(String::new());
        }
    };
    let row = move |name: String| {
        let (shown, held) = (name.clone(), name.clone());
        let chip = move || label_chip(&store.team().settings, &shown);
        let toggle = move |event| {
            let op = if event_target_checked(&event) { Op::AddLabel } else { Op::RemoveLabel };
            on_change.run((op(name.clone()),));
        };
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=move || chosen.read().contains(&held) on:change=toggle />
                {chip}
            </label>
        }
    };
    view! {
        <form class="label-picker" on:submit=add_typed>
            <input
                autofocus
                data-nothing-typed=move || typed.read().is_empty()
                aria-label="Find or make a label"
                placeholder="Find or make a label"
                maxlength=limits::LABEL
                bind:value=typed
            />
            <For each=offered key=String::clone children=row />
            <Show when=is_new>
                <button class="link">{icon(Icon::Plus)} "Make “" {typed} "”"</button>
            </Show>
        </form>
    }
}
