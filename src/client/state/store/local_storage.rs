//! Keeps what is unsaved in the browser's storage, in a record for each person and tab.
//!
//! A record belongs to one tab at a time. Another tab takes it over once its own has closed, or has not answered a
//! roll call, as after a crash.

use std::collections::BTreeSet;

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use web_sys::{Event, PageTransitionEvent, StorageEvent};

use super::{Connection, update};
use crate::{
    client::{
        platform::{
            browser, events::listen, kept_files, storage::storage, tab_channel::TabChannel, tasks::Timer,
        },
        state::Store,
    },
    plan::UserId,
    replica::Unsaved,
};

/// The first stored form has no number.
const VERSION: u32 = 3;
/// How long an open tab gets to answer, and one that is reloading to take its own record back.
const PATIENCE_MILLIS: u32 = 1_500;

/// Beside the fields of [`Unsaved`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Header {
    version: u32,
    is_closed: bool,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    unsaved: &'a Unsaved,
}

#[derive(Serialize, Deserialize)]
enum RollCall {
    WhoIsThere,
    /// With the key of its record.
    Here(String),
}

/// A record that a later release wrote, or that is damaged.
#[derive(Clone, PartialEq)]
pub struct Unreadable {
    key: String,
    pub json: String,
}

/// What the storage would not take when a sign-in ended. It waits in the page for that person's next sign-in.
#[derive(Clone, Copy, Default)]
pub struct Unkept(StoredValue<Option<(UserId, Unsaved)>>);

impl Unkept {
    pub fn is_empty(self) -> bool {
        self.0.read_value().is_none()
    }
}

#[derive(Clone, Copy)]
pub struct Records {
    key: StoredValue<String>,
    /// `None` until it has been written, and whenever it must be written again.
    last_kept: StoredValue<Option<Unsaved>>,
    is_closed: StoredValue<bool>,
    /// The storage is full or turned off, so closing the tab would lose what is unsaved.
    pub is_failing: RwSignal<bool>,
    pub unreadable: RwSignal<Vec<Unreadable>>,
    unkept: Unkept,
    channel: TabChannel,
    /// The keys of the tabs that have answered the roll call, while one is under way.
    answered: StoredValue<Option<BTreeSet<String>>>,
    patience: Timer,
}

fn prefix(user: UserId) -> String {
    format!("postboard.unsaved.{user}.")
}

fn keys() -> Vec<String> {
    let Some(storage) = storage() else { return Vec::new() };
    (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
}

fn read(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

/// Only a storage that is turned off can fail, and that holds nothing.
fn remove(key: &str) {
    if let Some(storage) = storage() {
        storage.remove_item(key).ok();
    }
}

/// For somebody who has left the team: erases their unsaved changes, files and half-written comments.
pub fn erase_all_of(user: UserId, unkept: Unkept) {
    let mut unsaved: Vec<Unsaved> =
        unkept.0.write_value().take().map(|(_, unsaved)| unsaved).into_iter().collect();
    for key in keys().into_iter().filter(|key| key.contains(&format!(".{user}."))) {
        unsaved.extend(read(&key).and_then(|json| serde_json::from_str(&json).ok()));
        remove(&key);
    }
    unsaved.iter().flat_map(|unsaved| &unsaved.uploads).for_each(|upload| kept_files::forget(upload.id));
}

impl Records {
    pub fn new(user: UserId) -> Self {
        Self {
            key: StoredValue::new(format!("{}{:x}", prefix(user), browser::random())),
            last_kept: StoredValue::default(),
            is_closed: StoredValue::default(),
            is_failing: RwSignal::default(),
            unreadable: RwSignal::default(),
            unkept: expect_context(),
            channel: TabChannel::new(),
            answered: StoredValue::default(),
            patience: Timer::new(),
        }
    }

    pub fn keep(self, unsaved: &Unsaved) {
        if self.last_kept.read_value().as_ref() == Some(unsaved) {
            return;
        }
        let key = self.key.read_value();
        let record =
            Record { header: Header { version: VERSION, is_closed: self.is_closed.get_value() }, unsaved };
        let write = || storage()?.set_item(&key, &serde_json::to_string(&record).ok()?).ok();
        if unsaved.is_empty() {
            remove(&key);
        }
        let is_kept = unsaved.is_empty() || write().is_some();
        self.last_kept.set_value(is_kept.then(|| unsaved.clone()));
        update(self.is_failing, &!is_kept);
    }
}

impl Store {
    pub(super) fn start_keeping(self) {
        let (records, me) = (self.records, self.me.read_untracked().id);
        if let Some((_, unsaved)) = records.unkept.0.write_value().take_if(|(user, _)| *user == me) {
            self.change(|replica| replica.adopt(unsaved));
        }
        self.answer_roll_calls();
        self.take_over(|_, header| header.is_closed);
        self.call_the_roll();

        listen(&window(), "pagehide", move |_: &Event| {
            records.channel.close();
            self.set_closed(true);
        });
        listen(&window(), "pageshow", move |event: &PageTransitionEvent| {
            if event.persisted() {
                self.answer_roll_calls();
                self.let_go_if_taken();
                self.set_closed(false);
            }
        });
        listen(&window(), "storage", move |event: &StorageEvent| match event.key() {
            Some(key) if key == *records.key.read_value() => self.let_go_if_taken(),
            Some(key) if key.starts_with(&prefix(me)) => {
                let header = event.new_value().and_then(|json| serde_json::from_str::<Header>(&json).ok());
                if header.is_some_and(|header| header.is_closed) {
                    self.call_the_roll();
                }
            }
            Some(_) => {}
            // The storage was cleared.
            None => self.set_closed(false),
        });
    }

    fn set_closed(self, is_closed: bool) {
        self.records.is_closed.set_value(is_closed);
        self.records.last_kept.set_value(None);
        self.publish_unsaved();
    }

    /// Leaves what is unsaved for the person's next sign-in.
    pub(super) fn stop_keeping(self) {
        self.set_closed(true);
        if self.records.is_failing.get_untracked() {
            remove(&self.records.key.read_value());
            let unsaved = self.replica.read_value().unsaved.clone();
            self.records.unkept.0.set_value(Some((self.me.read_untracked().id, unsaved)));
        }
    }

    /// Both tabs going on with the same text would make the person conflict with themselves.
    fn let_go_if_taken(self) {
        let was_kept = self.records.last_kept.read_value().is_some();
        if was_kept && read(&self.records.key.read_value()).is_none() {
            self.change(|replica| replica.unsaved = Unsaved::default());
        }
    }

    fn answer_roll_calls(self) {
        let Records { channel, key, answered, .. } = self.records;
        channel.open(&prefix(self.me.read_untracked().id), move |message| match message {
            // It cannot save, and nobody is typing in it, so a tab that can should have its record.
            RollCall::WhoIsThere if self.is_outdated() && document().hidden() => {}
            RollCall::WhoIsThere => channel.send(&RollCall::Here(key.get_value())),
            RollCall::Here(key) => {
                if let Some(keys) = &mut *answered.write_value() {
                    keys.insert(key);
                }
            }
        });
    }

    fn records_of_other_tabs(self) -> Vec<String> {
        let (prefix, own) = (prefix(self.me.read_untracked().id), self.records.key.read_value());
        keys().into_iter().filter(|key| key.starts_with(&prefix) && *key != *own).collect()
    }

    pub(super) fn call_the_roll(self) {
        let (Records { channel, answered, patience, .. }, asked) =
            (self.records, self.records_of_other_tabs());
        if asked.is_empty() {
            return;
        }
        answered.set_value(Some(BTreeSet::new()));
        channel.send(&RollCall::WhoIsThere);
        // Tabs wait for different times, so that only one takes a record.
        let jitter = u32::try_from(browser::random() % 500).unwrap_or_default();
        patience.start(PATIENCE_MILLIS + jitter, move || {
            let answered = answered.write_value().take().unwrap_or_default();
            self.take_over(|key, header| {
                header.is_closed || (asked.contains(key) && !answered.contains(key))
            });
        });
    }

    fn is_outdated(self) -> bool {
        self.connection.get_untracked() == Connection::Outdated
    }

    fn take_over(self, is_left: impl Fn(&String, &Header) -> bool) {
        if self.is_outdated() {
            return;
        }
        let mut unreadable = Vec::new();
        for key in self.records_of_other_tabs() {
            let Some(json) = read(&key) else { continue };
            let header: Header = serde_json::from_str(&json).unwrap_or_default();
            if !is_left(&key, &header) {
                continue;
            }
            match serde_json::from_str(&json).ok().filter(|_| header.version <= VERSION) {
                Some(left) => {
                    // First, since a full storage has room for it only once.
                    remove(&key);
                    self.change(|replica| replica.adopt(left));
                    self.save_now();
                }
                None => unreadable.push(Unreadable { key, json }),
            }
        }
        update(self.records.unreadable, &unreadable);
    }

    pub fn unreadable(self) -> Vec<Unreadable> {
        self.records.unreadable.get()
    }

    pub fn discard_unreadable(self, record: &Unreadable) {
        remove(&record.key);
        self.records.unreadable.write().retain(|other| other != record);
    }
}
