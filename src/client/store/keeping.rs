//! Keeps what is unsaved in the browser's storage, under a key for each person and tab.

use leptos::prelude::*;
use web_sys::StorageEvent;

use super::Store;

use crate::{
    client::browser::{self, storage},
    plan::UserId,
    replica::{Typed, Unsaved},
};

#[derive(Clone, Copy)]
pub struct Keeping {
    key: StoredValue<String>,
    last_kept: StoredValue<Unsaved>,
    /// The text taken over, by the key that it came from.
    adopted: StoredValue<Vec<(String, Vec<Typed>)>>,
    /// The storage is full or turned off, so closing the tab would lose text.
    pub is_failing: StoredValue<bool>,
}

impl Keeping {
    pub fn new() -> Self {
        let (key, last_kept, adopted, is_failing) = Default::default();
        Self { key, last_kept, adopted, is_failing }
    }

    /// Takes over what this person's other tabs left. One that is still open takes it back: see `Store::share_keeping`.
    pub fn open(self, user: UserId) -> Unsaved {
        let prefix = format!("postboard.unsaved.{user}.");
        self.key.set_value(format!("{prefix}{:x}", browser::random()));
        let mut unsaved = Unsaved::default();
        let Some(storage) = storage() else { return unsaved };
        let mut keys: Vec<String> =
            (0..storage.length().unwrap_or(0)).filter_map(|i| storage.key(i).ok()?).collect();
        keys.retain(|key| {
            let left =
                key.starts_with(&prefix).then(|| serde_json::from_str(&storage.get_item(key).ok()??).ok());
            let Some(left): Option<Unsaved> = left.flatten() else { return false };
            self.adopted.write_value().push((key.clone(), left.typing.clone()));
            unsaved.adopt(left);
            true
        });
        self.keep(&unsaved);
        if !self.is_failing.get_value() {
            keys.iter().for_each(|key| drop(storage.remove_item(key)));
        }
        unsaved
    }

    pub fn keep(self, unsaved: &Unsaved) {
        if *self.last_kept.read_value() == *unsaved {
            return;
        }
        self.last_kept.set_value(unsaved.clone());
        let key = self.key.read_value();
        let kept = storage().and_then(|storage| match unsaved.is_empty() {
            true => storage.remove_item(&key).ok(),
            false => storage.set_item(&key, &serde_json::to_string(unsaved).ok()?).ok(),
        });
        self.is_failing.set_value(kept.is_none() && !unsaved.is_empty());
    }
}

impl Store {
    /// An open tab whose key was taken over writes it again, and the tab that took it then lets go of that text.
    pub(super) fn share_keeping(self) {
        let keeping = self.keeping;
        browser::listen(&window(), "storage", move |event: &StorageEvent| {
            let (key, is_removed) = (event.key().unwrap_or_default(), event.new_value().is_none());
            if is_removed && key == *keeping.key.read_value() {
                keeping.last_kept.set_value(Unsaved::default());
                self.publish_unsaved();
            } else if !is_removed {
                let theirs: Vec<_> = keeping
                    .adopted
                    .write_value()
                    .extract_if(.., |(from, _)| *from == key)
                    .flat_map(|(_, typing)| typing)
                    .collect();
                let is_theirs = |typed: &Typed| {
                    theirs.iter().any(|other| other.is(typed.post, typed.field) && other.text == typed.text)
                };
                if !theirs.is_empty() {
                    self.change(|replica| replica.unsaved.typing.retain(|typed| !is_theirs(typed)));
                }
            }
        });
    }
}
