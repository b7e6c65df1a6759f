//! Gets a person's changes to the server: in order, once each, however long it takes.

use std::{collections::BTreeMap, sync::Arc};

use futures::{channel::oneshot, lock::Mutex};
use leptos::prelude::*;
use web_sys::{AbortSignal, Event};

use super::{Store, update};
use crate::{
    client::{
        api,
        browser::{self, Timer, listen},
    },
    plan::{Action, Command, CommandId, Error, Field, Outcome, PostId, Result},
};

/// Typing is saved after a pause this long, and at least this often while it goes on.
const PAUSE_MILLIS: u32 = 400;
const LONGEST_WAIT_MILLIS: i64 = 3_000;
const RETRY_MILLIS: u32 = 3_000;

#[derive(Clone, Copy)]
pub struct Sending {
    turn: StoredValue<Arc<Mutex<()>>>,
    askers: StoredValue<BTreeMap<CommandId, oneshot::Sender<Result<Outcome>>>>,
    /// Why the first waiting command has not gone through.
    hindrance: RwSignal<Option<Error>>,
    /// A refusal that nobody was waiting for: its command came from before a reload.
    stray_refusal: RwSignal<Option<Error>>,
    timer: Timer,
    typing_since: StoredValue<Option<i64>>,
}

impl Sending {
    pub fn new() -> Self {
        Self {
            turn: StoredValue::default(),
            askers: StoredValue::default(),
            hindrance: RwSignal::default(),
            stray_refusal: RwSignal::default(),
            timer: Timer::new(),
            typing_since: StoredValue::default(),
        }
    }
}

fn new_id() -> CommandId {
    CommandId::from_random(browser::random())
}

impl Store {
    pub(super) fn start_sending(self) {
        listen(&document(), "visibilitychange", move |_: &Event| self.save_now());
        listen(&window(), "beforeunload", move |event: &Event| {
            if self.keeping.is_failing.get_value() {
                event.prevent_default();
            }
        });
        self.save_now();
    }

    pub fn hindrance(self) -> Option<Error> {
        self.sending.hindrance.get()
    }

    pub fn stray_refusal(self) -> Option<Error> {
        self.sending.stray_refusal.get()
    }

    /// Shows the expected result at once. The future gives the server's answer, and need not be awaited.
    pub fn submit(self, action: Action) -> impl Future<Output = Result<Outcome>> + use<> {
        let (id, (asker, answer)) = (new_id(), oneshot::channel());
        self.sending.askers.write_value().insert(id, asker);
        self.change(|replica| {
            replica.unsaved.queue_typing(new_id);
            replica.unsaved.outbox.push(Command { id, action, tool: None });
        });
        self.save_now();
        async move { answer.await.unwrap_or_else(|_| Err(Error::signed_out())) }
    }

    /// An agent's change is not queued: the agent hears of any failure, and decides itself what to do next.
    pub async fn send_for_tool(
        self,
        tool: &str,
        action: Action,
        cancel: Option<&AbortSignal>,
    ) -> Result<Outcome> {
        let command = Command { id: new_id(), action, tool: Some(tool.to_owned()) };
        let outcome: Outcome = self.request(api::post("commands", &command).until(cancel)).await?;
        self.change(|replica| replica.learn_outcome(&outcome));
        Ok(outcome)
    }

    pub fn type_in(self, post: PostId, field: Field, text: String) {
        self.replica.write_value().type_in(post, field, text);
        self.publish_unsaved();
        let since = *self.sending.typing_since.write_value().get_or_insert_with(browser::millis);
        if browser::millis() - since > LONGEST_WAIT_MILLIS {
            self.save_now();
        } else {
            self.sending.timer.start(PAUSE_MILLIS, move || self.save_now());
        }
    }

    pub fn insist(self, post: PostId, field: Field, text: String) {
        self.change(|replica| replica.insist(post, field, text));
        self.save_now();
    }

    pub fn discard(self, post: PostId, field: Field) {
        self.change(|replica| replica.unsaved.discard(post, field));
    }

    pub fn save_now(self) {
        self.tasks.spawn(async move { drop(self.save_all().await) });
    }

    /// Sends everything that is unsaved now. Fails only if the server cannot be asked.
    pub async fn save_all(self) -> Result<()> {
        if self.replica.read_value().unsaved.is_empty() {
            return Ok(());
        }
        let turn = self.sending.turn.get_value();
        let _turn = turn.lock().await;
        self.sending.typing_since.set_value(None);
        // Text typed since a command that is still waiting can only follow that command.
        let mut sent = self.empty_outbox().await;
        if sent.is_ok() {
            self.change(|replica| replica.unsaved.queue_typing(new_id));
            sent = self.empty_outbox().await;
        }
        update(self.sending.hindrance, &sent.clone().err());
        sent.inspect_err(|_| self.sending.timer.start(RETRY_MILLIS, move || self.save_now()))?;
        self.save_soon_if_needed();
        Ok(())
    }

    pub(super) fn save_soon_if_needed(self) {
        if self.replica.read_value().unsaved.has_text_to_send() {
            self.sending.timer.start(PAUSE_MILLIS, move || self.save_now());
        }
    }

    async fn empty_outbox(self) -> Result<()> {
        while let Some(command) = self.replica.with_value(|replica| replica.unsaved.outbox.first().cloned()) {
            let answer = match self.request(api::post("commands", &command)).await {
                Err(error) if error.code.passes() => return Err(error),
                answer => answer,
            };
            let is_typing =
                self.typing.read_untracked().iter().any(|typed| typed.sending == Some(command.id));
            self.change(|replica| replica.settle(command.id, &answer));
            let asker = self.sending.askers.write_value().remove(&command.id);
            match (asker, answer) {
                (Some(asker), answer) => drop(asker.send(answer)),
                (None, Err(error)) if !is_typing => self.sending.stray_refusal.set(Some(error)),
                (None, _) => {}
            }
        }
        Ok(())
    }
}
