//! Undo and redo. Ctrl Z takes back what the latest Undo toast offered.

use std::pin::pin;

use futures::future::{Either, select};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use super::{
    changes::Edits,
    stacks::{Entry, Stacks, Undoable, in_reach},
    wording::{subject, unqueued, with_skipped, with_unqueued},
};
use crate::{
    client::{platform::browser, state::store::new_id, ui::Toast},
    plan::{Action, Command, CommandId, Outcome, Result, WarningCode},
};

/// An answer that takes longer than this is not waited for in silence.
const PATIENCE_MILLIS: u32 = 400;

impl Edits {
    /// For a change that is already on the stack.
    pub(super) fn show_with_undo(self, toast: Toast, change: Undoable) {
        self.toasts.show(toast.offer("Undo", move || self.undo(change.clone())));
    }

    /// For a change of the person's that was made some other way than through `apply`.
    pub fn offer_undo(self, text: String, change: Undoable) {
        self.stacks.write_value().push(change.clone(), browser::millis());
        self.show_with_undo(Toast::new(text), change);
    }

    /// Sends a command again that was set aside, which had taken it off the stack.
    pub fn retry(self, command: &Command) {
        if command.action.steps().iter().any(|step| step.op.comment().is_none()) {
            self.stacks.write_value().push(Undoable::Command(command.id), browser::millis());
        }
        self.store.retry(command.id);
    }

    pub fn offer_to_undo_agent(self, toast: Toast, command: CommandId) {
        self.stacks.write_value().push_for_agent(Undoable::Command(command), browser::millis(), toast.id);
        self.show_with_undo(toast, Undoable::Command(command));
    }

    fn latest(self, stack: fn(&Stacks) -> &[Entry]) -> Option<Entry> {
        in_reach(stack(&self.stacks.read_value()), self.modals.open_since(), |toast| {
            self.toasts.is_shown(toast)
        })
    }

    pub fn undo_last(self) {
        let is_undo = |action: &Action| matches!(action, Action::Undo { .. } | Action::UndoRun { .. });
        let outbox = self.store.outbox();
        let waiting = outbox
            .read_untracked()
            .iter()
            .rfind(|command| is_undo(&command.action))
            .map(|command| command.id);
        self.store.tasks.spawn(async move {
            // Somebody who presses again because the server is away does not mean the change before.
            if let Some(id) = waiting {
                self.store.try_to_save().await;
                if outbox.read_untracked().iter().any(|command| command.id == id) {
                    let text = "The last undo is still waiting for the server, so nothing more was undone.";
                    return self.toasts.show(Toast::new(text));
                }
            }
            match self.latest(|stacks| &stacks.done) {
                Some(Entry { change, toast, .. }) => {
                    if let Some(toast) = toast {
                        self.toasts.dismiss(toast);
                    }
                    self.undo(change);
                }
                None => self.toasts.show(Toast::new("There is nothing to undo here.")),
            }
        });
    }

    pub fn redo_last(self) {
        match self.latest(|stacks| &stacks.undone) {
            Some(entry) => self.redo(entry, None),
            None => self.toasts.show(Toast::new("There is nothing to redo here.")),
        }
    }

    pub fn undo(self, change: Undoable) {
        self.undo_overwriting(change, None);
    }

    fn undo_overwriting(self, change: Undoable, overwrite_up_to: Option<i64>) {
        let id = new_id();
        let entry = self.stacks.write_value().mark_undone(change.clone(), browser::millis(), id);
        let with_redo = move |toast: Toast| toast.offer("Redo", move || self.redo(entry.clone(), None));
        let action = match change {
            Undoable::Command(command) => Action::Undo { commands: vec![command], overwrite_up_to },
            Undoable::Run(run) => {
                self.toasts.dismiss_those_of_agents();
                Action::UndoRun { run, overwrite_up_to }
            }
            Undoable::Decision(ref back) => return self.take_back_decision(&change, back.clone()),
            Undoable::Setting { back, .. } => {
                back.into_iter().for_each(|change| self.store.enqueue(Action::Settings(change)));
                return self.toasts.show(with_redo(Toast::new("Put the setting back")));
            }
            Undoable::Choice { post, field, kept, lost } => {
                self.store.type_in(post, field, &kept, &lost);
                return self
                    .toasts
                    .show(with_redo(Toast::new(format!("Brought back the other {}", field.caption()))));
            }
        };
        let answer = self
            .answer(self.store.submit_as(id, action), "The undo will be finished when the server answers.");
        self.store.tasks.spawn(async move {
            let toast = match answer.await {
                Ok(outcome) if is_nothing(&outcome) => {
                    self.stacks.write_value().remove(&change);
                    Toast::new(if outcome.skipped.is_empty() && files_left_out(&outcome).is_empty() {
                        "That was already undone.".into()
                    } else {
                        with_notes("Nothing was undone".into(), &outcome)
                    })
                }
                Ok(outcome) => with_redo(self.report("Undid", &outcome)),
                Err(error) => {
                    self.stacks.write_value().remove(&change);
                    match error.as_of {
                        Some(named) => Toast::refusal(&error)
                            .offer("Undo anyway", move || self.undo_overwriting(change.clone(), Some(named))),
                        None => Toast::refusal(&error),
                    }
                }
            };
            self.toasts.show(toast);
        });
    }

    /// A redo is the undo of the undo.
    fn redo(self, entry: Entry, overwrite_up_to: Option<i64>) {
        let change = entry.change.clone();
        self.stacks.write_value().mark_redone(change.clone(), browser::millis());
        if let Undoable::Choice { post, field, kept, lost } = &change {
            self.store.type_in(*post, *field, lost, kept);
            return self.show_with_undo(Toast::new(format!("Changed the {} again", field.caption())), change);
        }
        if let Undoable::Setting { change: again, .. } = &change {
            self.store.enqueue(Action::Settings(again.clone()));
            return self.show_with_undo(Toast::new("Changed the setting again"), change);
        }
        let action = Action::Undo { commands: entry.undo.into_iter().collect(), overwrite_up_to };
        let answer =
            self.answer(self.store.submit(action), "The redo will be finished when the server answers.");
        self.store.tasks.spawn(async move {
            match answer.await {
                Ok(outcome) if is_nothing(&outcome) && !files_left_out(&outcome).is_empty() => {
                    self.stacks.write_value().remove(&change);
                    self.toasts.show(Toast::new(with_notes("Nothing was redone".into(), &outcome)));
                }
                Ok(outcome) => self.show_with_undo(self.report("Redid", &outcome), change),
                Err(error) => {
                    self.stacks.write_value().remove(&change);
                    self.toasts.show(match error.as_of {
                        Some(named) => Toast::refusal(&error)
                            .offer("Redo anyway", move || self.redo(entry.clone(), Some(named))),
                        None => Toast::refusal(&error),
                    });
                }
            }
        });
    }

    /// Says `meanwhile` if the server is slow or away.
    pub(super) async fn answer(
        self,
        answer: impl Future<Output = Result<Outcome>>,
        meanwhile: &str,
    ) -> Result<Outcome> {
        match select(pin!(answer), TimeoutFuture::new(PATIENCE_MILLIS)).await {
            Either::Left((answer, _)) => answer,
            Either::Right(((), answer)) => {
                self.toasts.show(Toast::new(meanwhile));
                answer.await
            }
        }
    }

    fn report(self, verb: &str, outcome: &Outcome) -> Toast {
        let what = if outcome.changed_posts() == 0 { "the labels".to_owned() } else { subject(outcome) };
        let text = with_unqueued(with_notes(format!("{verb} the change to {what}"), outcome), outcome);
        let still_out = outcome.posts.iter().filter(|post| post.taken_out().next().is_some());
        let still_out = Vec::from_iter(still_out.map(|post| (post.revision, post.clone())));
        let text = match still_out.is_empty() || !unqueued(outcome).is_empty() {
            true => text,
            false => format!("{}. That does not queue it again", text.trim_end_matches('.')),
        };
        self.offer_to_queue_again(self.offer_show(Toast::new(text), &outcome.posts), &still_out)
    }
}

fn files_left_out(outcome: &Outcome) -> Vec<&str> {
    let warnings = outcome.warnings.iter().filter(|warning| warning.code == WarningCode::FileLeftOut);
    warnings.map(|warning| warning.message.as_str()).collect()
}

/// Adds the posts that stayed, and the files that could not come back.
fn with_notes(text: String, outcome: &Outcome) -> String {
    let (text, left_out) = (with_skipped(text, &outcome.skipped), files_left_out(outcome));
    if left_out.is_empty() { text } else { format!("{text}. {}", left_out.join(" ")) }
}

fn is_nothing(outcome: &Outcome) -> bool {
    outcome.changed_posts() == 0 && outcome.team.is_none()
}
