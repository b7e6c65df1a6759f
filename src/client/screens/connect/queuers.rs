//! A profile's owner chooses who may queue for it.

use std::collections::BTreeSet;

use leptos::prelude::*;

use super::Connecting;
use crate::plan::{Person, Role, UserId};

pub fn form(connecting: Connecting) -> impl IntoView {
    let store = connecting.store;
    let stored = move || connecting.connection().and_then(|connection| connection.queuers);
    let chosen = RwSignal::<Option<BTreeSet<UserId>>>::new(stored());
    // Changes that are made while one is on its way follow it.
    let save = move || {
        connecting.submission.send(async move {
            loop {
                let sent = chosen.get_untracked();
                if let Err(error) = connecting.post::<()>("queuers", &sent).await {
                    chosen.try_set(untrack(stored));
                    return Err(error);
                }
                if chosen.try_get_untracked().is_none_or(|latest| latest == sent) {
                    return Ok(());
                }
            }
        });
    };
    let editors = move || {
        let (team, me) = (store.team(), store.me().id);
        team.people
            .iter()
            .filter(|person| person.role >= Role::Editor && person.id != me)
            .cloned()
            .collect::<Vec<_>>()
    };
    let row = move |Person { id, name, .. }| {
        let toggle = move |event| {
            if let Some(ids) = &mut *chosen.write() {
                if event_target_checked(&event) {
                    ids.insert(id)
                } else {
                    ids.remove(&id)
                };
            }
            save();
        };
        let is_chosen = move || chosen.read().as_ref().is_some_and(|ids| ids.contains(&id));
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=is_chosen on:change=toggle />
                <bdi translate="no">{name}</bdi>
            </label>
        }
    };
    let limit = move |event| {
        chosen.set(event_target_checked(&event).then(BTreeSet::new));
        save();
    };
    view! {
        <fieldset class="queuers" disabled=move || connecting.is_waiting.get()>
            <legend>"Who may queue posts for your profile"</legend>
            <label class="check">
                <input type="checkbox" prop:checked=move || chosen.read().is_some() on:change=limit />
                "Only the people I choose, not every editor"
            </label>
            <Show when=move || chosen.read().is_some()>
                <div class="button-row">
                    <For each=editors key=|person| person.id children=row />
                </div>
                <p class="hint">
                    {move || {
                        if store.can_edit() {
                            "You always may."
                        } else {
                            "As a viewer, you cannot queue posts yourself."
                        }
                    }} " What is queued already stays so."
                </p>
            </Show>
        </fieldset>
    }
}
