//! Gets a person's changes to the server: in order, once each, however long it takes.

use std::{collections::BTreeMap, pin::pin, sync::Arc};

use futures::{channel::oneshot, future::select, lock::Mutex};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use web_sys::{AbortSignal, Event};

use super::{Connection, update};
use crate::{
    client::{
        platform::{api, browser, events::listen, kept_files, tasks::Timer},
        state::Store,
    },
    plan::{Action, Code, Command, CommandId, Error, Outcome, Result},
    replica::Failed,
};

/// Typing is saved after a pause this long, and at least this often while it goes on.
const PAUSE_MILLIS: u32 = 400;
const LONGEST_WAIT_MILLIS: i64 = 3_000;
pub const RETRY_MILLIS: u32 = 3_000;
/// A fault gets one more try, this much later.
const SECOND_TRY_MILLIS: u32 = 300;
/// A command that goes unanswered this often while the stream is live is being dropped on the way.
const MOST_UNANSWERED: u32 = 5;
const HOLD_UP_MILLIS: u32 = 4_000;

#[derive(Clone, Copy)]
pub struct Sending {
    turn: StoredValue<Arc<Mutex<()>>>,
    askers: StoredValue<BTreeMap<CommandId, oneshot::Sender<Answer>>>,
    /// Why the first waiting command has not gone through.
    hindrance: RwSignal<Option<Error>>,
    unanswered: StoredValue<u32>,
    /// A refusal that nobody was left to show: its dialog has closed, or its command came from before a reload.
    stray_refusal: RwSignal<Option<Error>>,
    timer: Timer,
    is_save_waiting: StoredValue<bool>,
    typing_since: StoredValue<Option<i64>>,
}

impl Sending {
    pub fn new() -> Self {
        Self {
            turn: StoredValue::default(),
            askers: StoredValue::default(),
            hindrance: RwSignal::default(),
            unanswered: StoredValue::default(),
            stray_refusal: RwSignal::default(),
            timer: Timer::new(),
            is_save_waiting: StoredValue::new(false),
            typing_since: StoredValue::default(),
        }
    }
}

/// Reports a refusal itself if it is dropped unread.
struct Answer(Option<Result<Outcome>>, RwSignal<Option<Error>>);

impl Drop for Answer {
    fn drop(&mut self) {
        if let Some(Err(error)) = self.0.take() {
            self.1.try_set(Some(error));
        }
    }
}

pub fn new_id() -> CommandId {
    CommandId::from_random(browser::random())
}

impl Store {
    pub(super) fn start_sending(self) {
        listen(&document(), "visibilitychange", move |_: &Event| self.save_now());
        listen(&window(), "beforeunload", move |event: &Event| {
            let is_reading = !self.uploading.being_read.read_value().is_empty();
            if self.records.is_failing.get_untracked() || kept_files::is_any_unkept() || is_reading {
                event.prevent_default();
            }
        });
        self.save_now();
    }

    /// Why what is waiting has not gone through.
    pub fn hindrance(self) -> Option<Error> {
        let for_files = self.upload_hindrance();
        self.sending.hindrance.get().or(for_files)
    }

    /// Whether what is unsaved would outlast this tab.
    pub fn is_kept(self) -> bool {
        !self.records.is_failing.get()
            && self.uploads.read().iter().all(|upload| self.is_file_kept(upload.id))
    }

    pub fn failed(self) -> ReadSignal<Vec<Failed>> {
        self.failed.read_only()
    }

    /// For a command or a file that has been set aside.
    pub fn retry(self, id: CommandId) {
        self.change(|replica| replica.unsaved.retry(id));
        self.save_now();
    }

    pub fn give_up(self, id: CommandId) {
        self.change(|replica| replica.unsaved.give_up(id));
        self.uploading.cancel(id);
        kept_files::forget(id);
    }

    pub(super) fn report(self, refusal: Error) {
        self.sending.stray_refusal.set(Some(refusal));
    }

    pub fn stray_refusal(self) -> Option<Error> {
        self.sending.stray_refusal.get()
    }

    /// Shows the expected result at once.  The future gives the server's answer.
    pub fn submit(self, action: Action) -> impl Future<Output = Result<Outcome>> + use<> {
        self.submit_as(new_id(), action)
    }

    /// For a caller that does not wait for the answer. A refusal becomes a toast.
    pub fn enqueue(self, action: Action) {
        drop(self.submit(action));
    }

    /// For a caller that may want to undo it before the answer has come.
    pub fn submit_as(self, id: CommandId, action: Action) -> impl Future<Output = Result<Outcome>> + use<> {
        let (asker, answer) = oneshot::channel();
        self.sending.askers.write_value().insert(id, asker);
        self.change(|replica| {
            replica.unsaved.queue_typing(new_id);
            replica.unsaved.outbox.push(Command { id, action, tool: None });
        });
        self.save_now();
        async move {
            answer
                .await
                .ok()
                .and_then(|mut answer| answer.0.take())
                .unwrap_or_else(|| Err(Error::signed_out()))
        }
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

    pub(super) fn save_after_pause(self) {
        let since = *self.sending.typing_since.write_value().get_or_insert_with(browser::millis);
        if browser::millis() - since > LONGEST_WAIT_MILLIS {
            self.save_now();
        } else {
            self.sending.timer.start(PAUSE_MILLIS, move || self.save_now());
        }
    }

    /// However often it is called, at most one save waits behind the one under way.
    pub fn save_now(self) {
        if self.sending.is_save_waiting.try_update_value(|is_waiting| std::mem::replace(is_waiting, true))
            == Some(false)
        {
            self.tasks.spawn(self.save_all());
        }
    }

    /// For what should come after the saves, but must not hang with a slow server.
    pub async fn try_to_save(self) {
        if self.replica.read_value().unsaved.is_empty() {
            return;
        }
        self.save_now();
        let turn = self.sending.turn.get_value();
        let saved = async {
            while self.sending.is_save_waiting.get_value() {
                leptos::task::tick().await;
                drop(turn.lock().await);
            }
            drop(turn.lock().await);
        };
        select(pin!(saved), TimeoutFuture::new(HOLD_UP_MILLIS)).await;
    }

    /// Sends everything that is unsaved now. If the server cannot be asked, it tries again later.
    async fn save_all(self) {
        let turn = self.sending.turn.get_value();
        let _turn = turn.lock().await;
        self.sending.is_save_waiting.set_value(false);
        self.sending.typing_since.set_value(None);
        self.upload_now();
        // Text typed since a command that is still waiting can only follow that command.
        let mut sent = self.empty_outbox().await;
        if sent.is_ok() {
            self.change(|replica| {
                replica.review_conflicts();
                replica.unsaved.queue_typing(new_id);
            });
            sent = self.empty_outbox().await;
        }
        match sent {
            Ok(()) => self.save_soon_if_needed(),
            Err(_) => self.sending.timer.start(RETRY_MILLIS, move || self.save_now()),
        }
        update(self.sending.hindrance, &sent.err());
    }

    pub(super) fn save_soon_if_needed(self) {
        if self.replica.read_value().unsaved.has_text_to_send() {
            self.sending.timer.start(PAUSE_MILLIS, move || self.save_now());
        }
    }

    async fn empty_outbox(self) -> Result<()> {
        while let Some(command) = self.replica.with_value(|replica| replica.unsaved.outbox.first().cloned()) {
            let answer = match self.send(&command).await {
                Err(error) if error.code.is_retryable() => return Err(error),
                answer => answer,
            };
            let is_typing =
                self.typing.read_untracked().iter().any(|typed| typed.sending == Some(command.id));
            self.change(|replica| replica.settle(command.id, &answer, new_id()));
            let asker = self.sending.askers.write_value().remove(&command.id);
            let is_set_aside =
                self.failed.read_untracked().iter().any(|failed| failed.command.id == command.id);
            let is_awaited = asker.as_ref().is_some_and(|asker| !asker.is_canceled());
            // Refused typing and commands that are set aside have their own place on the page.
            if !is_typing && (is_awaited || !is_set_aside) {
                let answer = Answer(Some(answer), self.sending.stray_refusal);
                if let Some(asker) = asker {
                    asker.send(answer).ok();
                }
            }
        }
        Ok(())
    }

    /// Tells an outage, which is waited out, from a fault, which must not hold up the commands behind it.
    async fn send(self, command: &Command) -> Result<Outcome> {
        let mut answer = self.request(api::post("commands", command)).await;
        if answer.as_ref().is_err_and(|error| error.code == Code::Fault) {
            TimeoutFuture::new(SECOND_TRY_MILLIS).await;
            answer = self.request(api::post("commands", command)).await;
        }
        let is_dropped = answer.as_ref().err() == Some(&api::no_answer())
            && self.connection.get_untracked() == Connection::Live;
        let unanswered = if is_dropped { self.sending.unanswered.get_value() + 1 } else { 0 };
        let holds_up_others = self
            .replica
            .with_value(|replica| replica.unsaved.outbox.len() > 1 || replica.unsaved.has_text_to_send());
        if unanswered >= MOST_UNANSWERED && holds_up_others {
            self.sending.unanswered.set_value(0);
            return Err(Code::Fault.because("The server is there, but this never gets an answer."));
        }
        self.sending.unanswered.set_value(unanswered);
        answer
    }
}
