//! A file that the server does not have yet.

use leptos::prelude::*;

use crate::{
    client::{screens::shared::why_unsaved, state::use_store},
    replica::Upload,
};

pub fn tile(Upload { id, name, fault, .. }: Upload) -> impl IntoView {
    let store = use_store();
    let progress = Memo::new(move |_| store.progress_of(id));
    let state = move || match progress.get() {
        _ if why_unsaved(store).is_some() => "Waiting for the server…",
        Some(1.0..) => "Finishing…",
        _ => "Uploading…",
    };
    let body = match &fault {
        Some(error) => view! {
            <span class="problem" role="alert">
                "Not added. "
                {error.message.clone()}
            </span>
            <button class="button small" on:click=move |_| store.retry(id)>
                "Try again"
            </button>
        }
        .into_any(),
        None => view! {
            <progress
                aria-label=format!("Sending {name}")
                value=move || progress.get().unwrap_or(0.0)
            ></progress>
            <span class="hint" role="status">
                {state}
            </span>
        }
        .into_any(),
    };
    view! {
        <li>
            <div class="media-waiting">
                <span class="media-name" dir="auto" translate="no">
                    {name.clone()}
                </span>
                {body}
                <button
                    class="button small"
                    aria-label=format!("Cancel {name}")
                    on:click=move |_| store.give_up(id)
                >
                    "Cancel"
                </button>
            </div>
            <Show when=move || !store.is_file_kept(id)>
                <p class="caution">"This browser has no room to keep it, so leave this tab open."</p>
            </Show>
        </li>
    }
}
