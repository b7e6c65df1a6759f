//! Keeps what is unsaved in the browser's storage, under a key for each person and tab.

use leptos::prelude::*;
use web_sys::Storage;

use crate::{client::browser, plan::UserId, replica::Unsaved};

#[derive(Clone, Copy)]
pub struct Keeping {
    key: StoredValue<String>,
    last_kept: StoredValue<Unsaved>,
    /// The storage is full or turned off, so closing the tab would lose text.
    pub is_failing: StoredValue<bool>,
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

impl Keeping {
    /// Takes over what this person's other tabs left. One that is still open sends the same, which does no harm.
    pub fn open(user: UserId) -> (Self, Unsaved) {
        let prefix = format!("postboard.unsaved.{user}.");
        let keeping = Self {
            key: StoredValue::new(format!("{prefix}{:x}", browser::random())),
            last_kept: StoredValue::default(),
            is_failing: StoredValue::new(false),
        };
        let mut unsaved = Unsaved::default();
        let Some(storage) = storage() else { return (keeping, unsaved) };
        let mut keys: Vec<String> =
            (0..storage.length().unwrap_or(0)).filter_map(|i| storage.key(i).ok()?).collect();
        keys.retain(|key| {
            let left =
                key.starts_with(&prefix).then(|| serde_json::from_str(&storage.get_item(key).ok()??).ok());
            left.flatten().map(|left| unsaved.adopt(left)).is_some()
        });
        keeping.keep(&unsaved);
        if !keeping.is_failing.get_value() {
            keys.iter().for_each(|key| drop(storage.remove_item(key)));
        }
        (keeping, unsaved)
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
