//! A person's decisions about the queue. Nothing shows until the server agrees, and no undo or redo ever queues.

use std::sync::Arc;

use leptos::prelude::*;

use super::{
    changes::Edits,
    stacks::Undoable,
    wording::{describe, with_skipped},
};
use crate::{
    client::{platform::browser, ui::Toast},
    plan::{Action, Code, Op, Outcome, Post, Revision, Skipped, Step, WarningCode, delivery::GoAhead},
};

impl Edits {
    /// Queues, takes out or denies. `left_out` are the posts that were meant too, but have no step.
    pub fn decide(self, steps: Vec<Step>, mut left_out: Vec<Skipped>) {
        let Some(last) = steps.last().cloned() else {
            let text = with_skipped("Nothing was queued".to_owned(), &left_out);
            return self.toasts.show(Toast::refusal(&Code::InvalidInput.because(text)));
        };
        let posts = Vec::from_iter(steps.iter().map(|step| step.post));
        let is_one_post = posts.iter().all(|post| *post == last.post);
        let decision = Undoable::Decision(steps.iter().filter_map(taking_out).collect());
        self.stacks.write_value().push(decision.clone(), browser::millis());
        self.toasts.dismiss_confirmations();
        let answer = self.store.submit(if is_one_post { Action::Posts(steps) } else { Action::Each(steps) });
        self.show_refusal(is_one_post.then_some(last.post).as_slice(), async move {
            let answer = self
                .answer(answer, "Waiting for the server. Until it answers, the queue is as it was.")
                .await;
            self.toasts.dismiss_confirmations();
            if answer.as_ref().ok().is_none_or(|outcome| outcome.logged.is_none()) {
                self.stacks.write_value().remove(&decision);
            }
            let outcome = answer
                .map_err(|error| if is_one_post { error } else { self.naming_the_post(error, &posts) })?;
            left_out.extend_from_slice(&outcome.skipped);
            self.announce_decision(&last, decision, &outcome, &left_out);
            Ok(())
        });
    }

    fn announce_decision(self, last: &Step, decision: Undoable, outcome: &Outcome, left_out: &[Skipped]) {
        let (team, is_changed) = (untrack(|| self.store.team()), outcome.logged.is_some());
        let done = describe(&last.op, outcome, &team.settings, |_| String::new()).filter(|_| is_changed);
        let mut text = with_skipped(done.unwrap_or_else(|| "Nothing changed".to_owned()), left_out);
        if let Some(warning) = outcome.warnings.iter().find(|warning| warning.code == WarningCode::NotQueued)
        {
            text = format!("{text}, but not everywhere. {}", warning.message);
        }
        if matches!(last.op, Op::Queue(_)) && team.publishing.pause.is_some() {
            text = format!("{}. Publishing is paused", text.trim_end_matches('.'));
        }
        self.toasts.show(match is_changed && taking_out(last).is_some() {
            true => Toast::new(text).offer("Take out", move || self.undo(decision.clone())),
            false => Toast::new(text),
        });
    }

    pub(super) fn take_back_decision(self, decision: &Undoable, back: Vec<Step>) {
        self.stacks.write_value().remove(decision);
        if back.is_empty() {
            self.toasts.show(Toast::new("Undo neither queues a post nor stops one that is going out."));
        } else {
            self.decide(back, Vec::new());
        }
    }

    /// For posts that a change has just taken out of the queue, each with the revision that did so.
    pub fn offer_to_queue_again(self, toast: Toast, posts: &[(Revision, Arc<Post>)]) -> Toast {
        // Nobody gives a go-ahead for words that they have not read.
        if let Some((_, post)) = posts.iter().find(|(revision, post)| post.written.revision >= *revision) {
            let id = post.id;
            return toast.offer("Read it", move || self.screen.open(id));
        }
        let (team, now) = (untrack(|| self.store.team()), self.store.now());
        let steps = posts.iter().flat_map(|(_, post)| post.go_ahead_again(post.taken_out(), &team, now));
        self.offer_go_ahead(toast, steps.collect())
    }

    pub fn offer_go_ahead(self, toast: Toast, steps: Vec<Step>) -> Toast {
        if steps.is_empty() {
            return toast;
        }
        toast.offer("Queue again", move || self.decide(steps.clone(), Vec::new()))
    }
}

/// What takes a go-ahead back. "Post now" leaves no time for that.
fn taking_out(step: &Step) -> Option<Step> {
    match step.op {
        Op::Queue(GoAhead { only, now: None, .. }) => Some(Step { post: step.post, op: Op::Unqueue(only) }),
        _ => None,
    }
}
