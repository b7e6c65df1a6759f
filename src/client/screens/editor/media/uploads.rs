//! Takes files from the picker, the clipboard or a drop.

use leptos::prelude::*;
use web_sys::{ClipboardEvent, DragEvent, File, FileList};

use crate::{
    client::{
        screens::editor::Editing,
        state::{Store, use_store},
    },
    plan::Status,
};

#[derive(Clone, Copy)]
pub struct Uploads {
    pub(super) editing: Editing,
    store: Store,
}

/// Otherwise the browser would leave the page to show the dropped file.
pub fn allow_drop(event: DragEvent) {
    if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
        event.prevent_default();
    }
}

impl Uploads {
    pub fn new(editing: Editing) -> Self {
        Self { editing, store: use_store() }
    }

    pub(super) fn is_open(self) -> bool {
        !self.editing.is_locked() && self.editing.post.read().status() != Status::Posted
    }

    /// Copied cells or rich text come with a picture of themselves; then the text is what was meant.
    pub fn paste(self, event: &ClipboardEvent) {
        let data =
            event.clipboard_data().filter(|data| data.get_data("text/plain").unwrap_or_default().is_empty());
        if self.add(data.and_then(|data| data.files())) {
            event.prevent_default();
        }
    }

    pub fn drop(self, event: &DragEvent) {
        if self.add(event.data_transfer().and_then(|data| data.files())) {
            event.prevent_default();
        }
    }

    /// Whether there were any files. The uploads go on if the editor is closed.
    pub(super) fn add(self, files: Option<FileList>) -> bool {
        let files: Vec<File> =
            files.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
        let has_files = !files.is_empty();
        if has_files && self.is_open() {
            self.editing.begin();
            self.store.add_files(self.editing.id, files);
        }
        has_files
    }
}
