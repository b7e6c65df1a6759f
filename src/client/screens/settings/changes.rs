//! What the sections share: saving a change, asking first, and what came of it.

use std::sync::Arc;

use leptos::prelude::*;

use super::handouts::Handouts;
use crate::{
    client::{
        platform::tasks::Tasks,
        state::{Edits, Store, use_edits, use_store},
        ui::Confirmation,
    },
    plan::{Error, Result, Settings, team::SettingsChange},
};

#[derive(Clone, Copy)]
pub struct Changes {
    store: Store,
    edits: Edits,
    pub handouts: Handouts,
    pub asked: RwSignal<Option<Confirmation>>,
    tasks: Tasks,
    pub settings: Signal<Settings>,
    pub refusal: RwSignal<Option<Error>>,
    /// Whether the last thing done in this section was a change that the server took.
    pub is_saved: RwSignal<bool>,
}

impl Changes {
    pub fn new() -> Self {
        let store = use_store();
        Self {
            store,
            edits: use_edits(),
            handouts: Handouts::default(),
            asked: RwSignal::default(),
            tasks: Tasks::new(),
            settings: Memo::new(move |_| store.expected_settings()).into(),
            refusal: RwSignal::default(),
            is_saved: RwSignal::default(),
        }
    }

    pub fn send(self, change: SettingsChange) {
        self.save(self.edits.change_settings(change, |_| None));
    }

    /// For a change that needs a request first. It is made even if the settings are closed meanwhile.
    pub fn send_when_ready(self, change: impl Future<Output = Result<SettingsChange>> + 'static) {
        let (answer, answered) = futures::channel::oneshot::channel();
        self.store.tasks.spawn(async move {
            let saved = async { self.edits.change_settings(change.await?, |_| None).await }.await;
            if let Err(Err(error)) = answer.send(saved) {
                self.edits.show_refusal(&[], async { Err(error) });
            }
        });
        self.save(async { answered.await.unwrap_or(Ok(())) });
    }

    /// With a toast that offers Undo. `describe` gets how many posts it changed.
    pub fn announce(self, change: SettingsChange, describe: impl FnOnce(usize) -> String + 'static) {
        self.save(self.edits.change_settings(change, |posts| Some(describe(posts))));
    }

    /// For what cannot be undone.
    pub fn ask(
        self,
        question: String,
        consequence: &str,
        verb: &'static str,
        act: impl Fn() + Send + Sync + 'static,
    ) {
        self.asked.set(Some(Confirmation {
            question,
            consequence: consequence.to_owned(),
            verb,
            act: Arc::new(act),
        }));
    }

    fn save(self, answer: impl Future<Output = Result<()>> + 'static) {
        self.tasks.spawn(async move {
            let refusal = answer.await.err();
            self.is_saved.set(refusal.is_none());
            if refusal.is_some() || self.refusal.read_untracked().is_some() {
                self.refusal.set(refusal);
            }
        });
    }

    /// A value for a control: a refusal puts it back, and unrelated changes leave what is typed there alone.
    pub fn value<T: Clone + PartialEq + Send + Sync + 'static>(
        self,
        read: impl Fn(&Settings) -> T + Send + Sync + 'static,
    ) -> Signal<T> {
        let value = Memo::new(move |_| read(&self.settings.read()));
        Signal::derive(move || {
            self.refusal.track();
            value.get()
        })
    }
}
