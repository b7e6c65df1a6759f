//! Where an import starts: a file, pasted cells, and the earlier imports.

use leptos::prelude::*;
use wasm_bindgen::JsValue;
use web_sys::{ClipboardEvent, DragEvent, File, HtmlInputElement};

use super::Importing;
use crate::{
    client::{
        platform::{api, locale, tasks::Tasks},
        state::{Undoable, use_edits, use_screen, use_store},
        ui::{Icon, Problem, icon},
    },
    wire::sheets::{Import, extent},
};

pub fn chooser(importing: Importing) -> impl IntoView {
    let pick = move |event| {
        let input = event_target::<HtmlInputElement>(&event);
        if let Some(file) = input.files().and_then(|files| files.get(0)) {
            importing.open(file);
        }
        // The same file, once mended, can be picked again.
        input.set_value("");
    };
    let receive = move |event: DragEvent| {
        event.prevent_default();
        event
            .data_transfer()
            .and_then(|data| data.files()?.get(0))
            .into_iter()
            .for_each(|file| importing.open(file));
    };
    let paste = move |event: ClipboardEvent| {
        event.prevent_default();
        let text =
            event.clipboard_data().and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default();
        // The mark names the encoding.
        let parts: js_sys::Array = ["\u{feff}", &text].into_iter().map(JsValue::from_str).collect();
        if let Ok(file) = File::new_with_str_sequence(&parts, "Pasted cells") {
            importing.open(file);
        }
    };
    view! {
        <div class="import-source" on:dragover=|event: DragEvent| event.prevent_default() on:drop=receive>
            {icon(Icon::Sheet)}
            <h3>"Bring your spreadsheet as it is"</h3>
            <p class="hint">
                "CSV, TSV, XLSX or ODS, Postboard’s own export, or a bulk file for Buffer, Hootsuite, Publer or Metricool. You see the posts before anything is added."
            </p>
            <label class="button primary">
                "Choose a file"
                <input
                    class="unseen"
                    type="file"
                    accept=".csv,.tsv,.txt,.xlsx,.xlsm,.ods,.json"
                    on:change=pick
                />
            </label>
            <p class="hint" role="status">
                {move || if importing.is_reading.get() { "Reading the file…" } else { "or drop it here" }}
            </p>
        </div>
        <Problem of=importing.error />
        <label class="field">
            <span>"Or paste cells"</span>
            <textarea
                rows="2"
                placeholder="Copy the cells in Google Sheets or Excel, with their header, and paste them here"
                on:paste=paste
            ></textarea>
        </label>
        {earlier()}
    }
}

fn earlier() -> impl IntoView {
    let (store, screen, edits) = (use_store(), use_screen(), use_edits());
    let imports = RwSignal::new(Vec::<Import>::new());
    Tasks::new()
        .spawn(async move { imports.set(store.request(api::get("imports")).await.unwrap_or_default()) });
    let row = move |Import { command, file, posts, updated, at, by, undone }| {
        let undo = move |_| {
            edits.undo(Undoable::Command(command));
            screen.back_to_calendar();
        };
        let facts = format!("{} · {by} · {}", extent(posts, updated), locale::ago(at, store.now()));
        view! {
            <li>
                <strong dir="auto" translate="no">
                    {file.clone()}
                </strong>
                <small>{facts} {undone.then_some(" · undone")}</small>
                {(!undone)
                    .then(|| {
                        view! {
                            <button class="button small" on:click=undo>
                                "Undo"
                                <span class="unseen">" " {file}</span>
                            </button>
                        }
                    })}
            </li>
        }
    };
    move || {
        let rows =
            Some(imports.get()).filter(|imports| !imports.is_empty())?.into_iter().map(row).collect_view();
        Some(view! {
            <section>
                <h3>"Earlier imports"</h3>
                <ul class="rows">{rows}</ul>
            </section>
        })
    }
}
