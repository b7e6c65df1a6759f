//! The import screen. The server reads the file; this shows how, and lets the person correct it.

mod accounts;
mod changed;
mod importing;
mod mapping;
mod parts;
mod preview;
mod source;

use std::sync::Arc;

use importing::Importing;
use leptos::prelude::*;

use crate::{
    client::{
        state::{use_screen, use_store},
        ui::{Confirm, Confirmation, Modal, Problem, truth},
    },
    plan::limits::{counted, grouped},
    wire::sheets::{Progress, extent},
};

#[component]
pub fn Import() -> impl IntoView {
    let (store, screen, importing) = (use_store(), use_screen(), Importing::new());
    let has_preview = Memo::new(move |_| importing.preview.read().is_some());
    let content = move || match (store.can_edit(), has_preview.get()) {
        (false, _) => view! { <p class="caution">"Importing needs the editor role."</p> }.into_any(),
        (_, false) => untrack(|| source::chooser(importing).into_any()),
        (_, true) => untrack(|| review(importing).into_any()),
    };
    let asked = RwSignal::new(None);
    let close = move || {
        if !importing.is_corrected() {
            return screen.back_to_calendar();
        }
        asked.set(Some(Confirmation {
            question: "Leave without importing?".to_owned(),
            consequence: "Nothing has been imported, and your corrections will be gone.".to_owned(),
            verb: "Leave",
            act: Arc::new(move || screen.back_to_calendar()),
        }));
    };
    view! {
        <Modal name="Import" class="import" holds_work=has_preview on_close=close>
            {content}
        </Modal>
        <Confirm asked />
    }
}

fn review(importing: Importing) -> impl IntoView {
    let is_running = move || importing.progress.read().is_some();
    let counts = move || {
        importing.preview.read().as_ref().map_or((0, 0), |preview| (preview.posts.total, preview.updates))
    };
    let cannot_start =
        move || counts() == (0, 0) || is_running() || importing.is_reading.get() || importing.is_stale.get();
    let state = move || match importing.progress.get() {
        Some(Progress { total: 0, .. }) => "Reading the file…".to_owned(),
        Some(Progress { done, total }) => {
            format!("Importing {} of {}…", grouped(done), counted(total, "post"))
        }
        None if importing.is_reading.get() => "Reading the file…".to_owned(),
        None => importing.preview.read().as_ref().map(preview::summary).unwrap_or_default(),
    };
    let caption = move || match counts() {
        (0, 0) => "Import".to_owned(),
        (0, updates) => format!("Update {}", counted(updates, "post")),
        (added, updates) => format!("Import {}", extent(added, updates)),
    };
    let bar = move || {
        let Progress { done, total } = importing.progress.get()?;
        Some(
            view! { <progress aria-label="Import" max=total.max(1) value=(total > 0).then_some(done)></progress> },
        )
    };
    view! {
        <div class="import-columns">
            <fieldset class="form import-mapping" disabled=is_running>
                {mapping::controls(importing)}
            </fieldset>
            <div
                class="import-preview"
                tabindex="0"
                role="group"
                aria-label="Preview"
                aria-busy=move || truth(importing.is_reading.get())
            >
                {preview::posts(importing)}
            </div>
        </div>
        <Problem of=importing.error />
        <footer>
            <p role="status">{state}</p>
            {bar}
            <Show when=move || importing.is_stale.get()>
                <button class="button" on:click=move |_| importing.read_again()>
                    "Try again"
                </button>
            </Show>
            <button class="button" disabled=is_running on:click=move |_| importing.start_over()>
                "Choose another file"
            </button>
            <button class="button primary" disabled=cannot_start on:click=move |_| importing.run()>
                {caption}
            </button>
        </footer>
    }
}
