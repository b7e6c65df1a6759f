//! The settings. Each change is saved as it is made.

mod account_fields;
mod accounts;
mod calendar;
mod changes;
mod connections;
mod export;
mod handouts;
mod health;
mod labels;
mod own_account;
mod people;
mod slots;
mod snippets;
mod tokens;

use changes::Changes;
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;

use crate::{
    client::{
        screens::shared::{SetAside, why_unsaved},
        state::{address::Section, use_screen, use_store},
        ui::{Confirm, Modal, Problem},
    },
    plan::{Action, Role},
};

#[component]
pub fn Settings() -> impl IntoView {
    let (store, screen, params, changes) = (use_store(), use_screen(), use_params_map(), Changes::new());
    let section = Memo::new(move |_| Section::from_key(params.read().get_str("section").unwrap_or_default()));
    let tab = move |(own, path, name): (Section, &'static str, &'static str)| {
        view! {
            <a href=format!("/settings/{path}") aria-current=move || (section.get() == own).then_some("page")>
                {name}
            </a>
        }
    };
    let content = move || {
        changes.refusal.set(None);
        changes.is_saved.set(false);
        let (needed, content) = match section.get() {
            Section::Accounts => (Role::Admin, untrack(|| accounts::section(changes).into_any())),
            Section::Slots => (Role::Editor, untrack(|| slots::section(changes).into_any())),
            Section::Labels => (Role::Editor, untrack(|| labels::section(changes).into_any())),
            Section::People => (Role::Admin, untrack(|| people::section(changes).into_any())),
            Section::Account => (Role::Viewer, untrack(|| own_account::section().into_any())),
            Section::Export => (Role::Viewer, untrack(|| export::section(changes).into_any())),
            Section::Health => (Role::Admin, untrack(|| health::section().into_any())),
            Section::Agents => (Role::Viewer, untrack(|| tokens::section(changes).into_any())),
            Section::Calendar => (Role::Admin, untrack(|| calendar::section(changes).into_any())),
        };
        let is_locked = move || !store.is_at_least(needed);
        view! {
            {move || {
                is_locked()
                    .then(|| {
                        view! {
                            <p class="caution">
                                {if section.get() == Section::Health {
                                    "Seeing this"
                                } else {
                                    "Changing these"
                                }} " needs the " {needed.key()} " role."
                            </p>
                        }
                    })
            }}
            <fieldset class="form" disabled=is_locked on:input=move |_| changes.is_saved.set(false)>
                {content}
            </fieldset>
        }
    };
    let is_saving =
        move || store.outbox().read().iter().any(|command| matches!(command.action, Action::Settings(_)));
    let trouble = Memo::new(move |_| match store.failed().read().is_empty() {
        true => why_unsaved(store).filter(|_| is_saving()),
        false => Some("a change failed".to_owned()),
    });
    let state = move || match trouble.get() {
        Some(reason) => Some(format!("Not saved: {reason}")),
        None if is_saving() => Some("Saving…".to_owned()),
        None => changes.is_saved.get().then(|| "Saved".to_owned()),
    };
    view! {
        <Modal name="Settings" class="settings" on_close=move || screen.back_to_calendar()>
            <p class="save-state" class:failing=move || trouble.read().is_some() role="status">
                {state}
            </p>
            <div class="settings-columns">
                <nav aria-label="Settings">{Section::ALL.map(tab).collect_view()}</nav>
                <div class="settings-section" tabindex="0" role="group" aria-label="This section">
                    <SetAside />
                    <Problem of=changes.refusal />
                    {content}
                </div>
            </div>
        </Modal>
        <Confirm asked=changes.asked />
    }
}
