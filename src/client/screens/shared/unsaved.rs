//! Why changes are not saved, and what the person can do about it.

use leptos::prelude::*;

use crate::{
    client::{
        platform::{api, browser},
        state::{Store, store::Connection, use_edits, use_store},
        ui::{Banner, CopyButton},
    },
    plan::{Op, PostId},
    replica::Failed,
};

/// Why what is waiting to be saved is not being saved, to follow "Not saved: ".
pub fn why_unsaved(store: Store) -> Option<String> {
    let cause = match (store.connection(), store.hindrance()) {
        (Connection::Expired, _) => "your sign-in has expired",
        (Connection::Outdated, _) => "Postboard was upgraded",
        (Connection::Live, Some(error)) if error != api::no_answer() => "the server cannot save now",
        (Connection::Offline, _) | (_, Some(_)) => "the server is away",
        (Connection::Live, None) => return None,
    };
    Some(format!("{cause}; {}", if store.is_kept() { "kept here" } else { "leave this tab open" }))
}

/// In quotes, for a sentence.
pub fn heading(store: Store, post: Option<PostId>) -> String {
    post.and_then(|id| store.post(id))
        .map_or_else(|| "a post".to_owned(), |post| format!("“{}”", post.heading()))
}

/// The changes that met a fault, for one post or for all, each with a way on.
#[component]
pub fn SetAside(#[prop(optional)] post: Option<PostId>) -> impl IntoView {
    let (store, edits) = (use_store(), use_edits());
    let is_shown = move |failed: &Failed| {
        post.is_none_or(|id| failed.command.action.steps().iter().any(|step| step.post == id))
    };
    let failed = Memo::new(move |_| store.failed().get().into_iter().filter(is_shown).collect::<Vec<_>>());
    let row = move |Failed { command, error }| {
        let (id, steps) = (command.id, command.action.steps());
        let words = steps.iter().find_map(|step| step.op.comment()).map(str::to_owned);
        let what = match steps {
            [step] if words.is_some() => {
                format!("Your comment on {}", untrack(|| heading(store, Some(step.post))))
            }
            [step] if matches!(step.op, Op::Create(_)) => "A new post".to_owned(),
            [step] => format!("A change to {}", untrack(|| heading(store, Some(step.post)))),
            _ => "A change".to_owned(),
        };
        view! {
            <Banner>
                <span>{what} " was not saved. " {error.message}</span>
                {words.map(|text| view! { <CopyButton text name="your comment" /> })}
                <button class="button small" on:click=move |_| edits.retry(&command)>
                    "Try again"
                </button>
                <button class="button small" on:click=move |_| store.give_up(id)>
                    "Discard"
                </button>
            </Banner>
        }
    };
    view! { <For each=move || failed.get() key=|failed| failed.command.id children=row /> }
}

/// What the person can do to get their changes saved.
#[component]
pub fn Remedy() -> impl IntoView {
    let store = use_store();
    view! {
        <Show when=move || store.connection() == Connection::Outdated>
            <button class="button small" on:click=move |_| browser::reload()>
                "Reload"
            </button>
        </Show>
    }
}
