//! An import under way: the file, the person's choices, and the server's answers.

use std::collections::BTreeMap;

use gloo_timers::future::TimeoutFuture;
use js_sys::encode_uri_component;
use leptos::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use crate::{
    client::{
        platform::{api, browser, tasks::Tasks},
        state::{Edits, Screen, Store, Undoable, use_edits, use_screen, use_store},
        ui::{Toast, Toasts, use_toasts},
    },
    plan::{Code, CommandId, Error, Result},
    wire::sheets::{Choices, FILE_BYTES, Holds, Import, Preview, Progress, extent, file_too_large},
};

const PROGRESS_MILLIS: u32 = 300;

#[derive(Clone, Copy)]
pub struct Importing {
    store: Store,
    screen: Screen,
    edits: Edits,
    toasts: Toasts,
    tasks: Tasks,
    file: StoredValue<Option<File>, LocalStorage>,
    /// Of the latest preview. It is also the import's, so that trying again cannot import twice.
    id: StoredValue<CommandId>,
    has_chosen: StoredValue<bool>,
    /// For each set of columns seen so far, so that they outlast a look at another sheet or a newer file.
    corrections: StoredValue<BTreeMap<Vec<String>, Choices>>,
    pub choices: RwSignal<Choices>,
    pub preview: RwSignal<Option<Preview>>,
    pub is_reading: RwSignal<bool>,
    /// Whether the preview is of earlier choices.
    pub is_stale: RwSignal<bool>,
    pub progress: RwSignal<Option<Progress>>,
    pub error: RwSignal<Option<Error>>,
}

impl Importing {
    pub fn new() -> Self {
        Self {
            store: use_store(),
            screen: use_screen(),
            edits: use_edits(),
            toasts: use_toasts(),
            tasks: Tasks::new(),
            file: StoredValue::new_local(None),
            id: StoredValue::new(CommandId::from_random(0)),
            has_chosen: StoredValue::new(false),
            corrections: StoredValue::default(),
            choices: RwSignal::default(),
            preview: RwSignal::default(),
            is_reading: RwSignal::default(),
            is_stale: RwSignal::default(),
            progress: RwSignal::default(),
            error: RwSignal::default(),
        }
    }

    pub fn file_name(self) -> String {
        self.file.read_value().as_ref().map(File::name).unwrap_or_default()
    }

    pub fn open(self, file: File) {
        self.start_over();
        if usize::try_from(browser::whole(file.size())).is_ok_and(|size| size > FILE_BYTES) {
            return self.error.set(Some(file_too_large()));
        }
        let id = self.id.get_value();
        self.is_reading.set(true);
        self.tasks.spawn(async move {
            let held = in_memory(&file).await;
            if self.id.get_value() != id {
                return;
            }
            self.is_reading.set(false);
            if held.is_none() {
                return self
                    .error
                    .set(Some(Error::invalid("file", "That cannot be read as a file. Choose it again.")));
            }
            self.file.set_value(held);
            self.choose(|choices| *choices = Choices::default());
        });
    }

    /// Whether the person has chosen anything that closing the dialog would lose.
    pub fn is_corrected(self) -> bool {
        self.preview.read_untracked().is_some()
            && self.progress.read_untracked().is_none()
            && self.has_chosen.get_value()
    }

    /// For a control: changes the choices, and has the file read again.
    pub fn correct(self, change: impl FnOnce(&mut Choices)) {
        self.has_chosen.set_value(true);
        self.choose(change);
    }

    pub fn start_over(self) {
        self.id.set_value(CommandId::from_random(browser::random()));
        self.has_chosen.set_value(false);
        self.preview.set(None);
        self.error.set(None);
        self.is_reading.set(false);
    }

    fn send_to(self, path: &str) -> Option<api::Call> {
        let choices = serde_json::to_string(&*self.choices.read_untracked()).ok()?;
        let (name, choices) = (encode_uri_component(&self.file_name()), encode_uri_component(&choices));
        Some(api::upload(&format!("{path}?name={name}&choices={choices}"), self.file.get_value()?))
    }

    pub fn read_again(self) {
        self.choose(|_| {});
    }

    pub fn set_column(self, letter: String, holds: Holds) {
        self.correct(|choices| {
            choices.columns.retain(|_, other| *other != holds || holds.can_repeat());
            choices.columns.insert(letter, holds);
        });
    }

    fn choose(self, change: impl FnOnce(&mut Choices)) {
        self.choices.update(change);
        let (Some(call), id) = (self.send_to("import-preview"), CommandId::from_random(browser::random()))
        else {
            return;
        };
        self.id.set_value(id);
        self.is_reading.set(true);
        self.tasks.spawn(async move {
            let answer = self.store.request(call).await;
            if self.id.get_value() == id {
                self.is_reading.set(false);
                self.is_stale.set(answer.is_err());
                self.error.set(answer.as_ref().err().cloned());
                if let Ok(preview) = answer {
                    self.show(preview);
                }
            }
        });
    }

    /// The choices that the server remembered become the person's, to keep or to change.
    fn show(self, preview: Preview) {
        let columns = preview
            .layout
            .columns
            .iter()
            .map(|column| format!("{} {}", column.letter, column.name))
            .collect();
        let read = Choices { fresh: true, ..preview.layout.choices.clone() };
        if self.choices.read_untracked().fresh {
            self.corrections.write_value().insert(columns, read.clone());
        } else if let Some(earlier) = self.corrections.with_value(|all| all.get(&columns).cloned()) {
            return self.correct(|choices| {
                *choices = Choices { sheet: read.sheet, on_change: read.on_change, ..earlier }
            });
        }
        self.choices.set(read);
        self.preview.set(Some(preview));
    }

    /// Goes on, and says how it ended, even if the screen is closed meanwhile.
    pub fn run(self) {
        if self.progress.read_untracked().is_some() {
            return;
        }
        let path = format!("imports/{}", self.id.get_value());
        let Some(call) = self.send_to(&path) else { return };
        self.error.set(None);
        self.progress.set(Some(Progress::default()));
        self.store.tasks.spawn(async move { self.finish(self.store.request(call).await) });
        self.tasks.spawn(async move {
            while self.progress.read_untracked().is_some() {
                TimeoutFuture::new(PROGRESS_MILLIS).await;
                if let Ok(now) = self.store.request::<Progress>(api::get(&path)).await {
                    self.progress.update(|shown| {
                        *shown = shown.map(|shown| if now.done > shown.done { now } else { shown })
                    });
                }
            }
        });
    }

    fn finish(self, answer: Result<Option<Import>>) {
        let is_open = self.progress.try_set(None).is_none();
        match answer {
            Ok(Some(import)) => self.edits.offer_undo(
                format!("Imported {}", extent(import.posts, import.updated)),
                Undoable::Command(import.command),
            ),
            Ok(None) => self.toasts.show(Toast::new("All of that had been imported already.")),
            Err(mut error) => {
                if error.code == Code::Unavailable {
                    error.message +=
                        " The import lands whole or not at all, and trying again adds nothing twice.";
                }
                return if is_open {
                    self.error.set(Some(error))
                } else {
                    self.toasts.show(Toast::refusal(&error))
                };
            }
        }
        if is_open {
            self.show_result();
        }
    }

    /// Goes to the next of the new posts, or else the latest, so that the calendar does not look unchanged.
    fn show_result(self) {
        let (today, preview) = (self.store.today.get_untracked(), self.preview.get_untracked());
        let added = preview.iter().flat_map(|preview| &preview.posts.first).map(|post| post.local);
        let updated =
            preview.iter().filter(|preview| preview.updates > 0).flat_map(|preview| &preview.changed.first);
        let days = added.chain(updated.map(|post| post.local)).filter_map(|local| Some(local?.date()));
        match days.min_by_key(|day| (*day < today, (*day - today).num_days().abs())) {
            Some(day) => self.screen.show_day(day),
            None => self.screen.back_to_calendar(),
        }
    }
}

/// A browser refuses to send a file that has been saved again since it was picked. A copy also makes sure that what
/// is imported is what the preview showed.
async fn in_memory(file: &File) -> Option<File> {
    let bytes = JsFuture::from(file.array_buffer()).await.ok()?;
    File::new_with_buffer_source_sequence(&js_sys::Array::of1(&bytes), &file.name()).ok()
}
