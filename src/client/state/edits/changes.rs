//! A person's changes: each becomes a command, and gives a toast with Undo.

use std::sync::Arc;

use leptos::prelude::*;

use super::{
    stacks::{Stacks, Undoable},
    wording::{describe, unqueued, with_skipped, with_unqueued},
};
use crate::{
    client::{
        platform::browser,
        state::{Screen, Store, store::new_id},
        ui::{Modals, Toast, Toasts},
    },
    plan::{
        Action, CommandId, Error, NewPost, Op, Outcome, Post, PostId, Result, Skipped, Step, WarningCode,
        moves::{self, Destination},
        team::SettingsChange,
    },
};

#[derive(Clone, Copy)]
pub struct Edits {
    pub(super) store: Store,
    pub(super) screen: Screen,
    pub(super) toasts: Toasts,
    pub(super) modals: Modals,
    pub(super) stacks: StoredValue<Stacks>,
}

pub fn use_edits() -> Edits {
    expect_context()
}

impl Edits {
    pub fn new(store: Store, screen: Screen, toasts: Toasts, modals: Modals) -> Self {
        Self { store, screen, toasts, modals, stacks: StoredValue::default() }
    }

    /// The same operation on each post.
    pub fn apply(self, posts: &[PostId], op: &Op) {
        let steps = posts.iter().map(|post| Step { post: *post, op: op.clone() }).collect();
        self.show_refusal(posts, self.try_steps(steps, Vec::new()));
    }

    /// `lead` is the post that was dragged, if one was.
    pub fn move_to(self, posts: &[PostId], lead: Option<PostId>, to: Destination) {
        self.show_refusal(posts, self.try_move(posts, lead, to));
    }

    /// It may come long after the gesture, so it names a single post. Among several, the refusal already does.
    pub fn show_refusal(self, posts: &[PostId], answer: impl Future<Output = Result<()>> + 'static) {
        let only = if let [only] = posts { untrack(|| self.store.post(*only)) } else { None };
        self.store.tasks.spawn(async move {
            let Err(mut error) = answer.await else { return };
            if let Some(name) = only.map(|post| format!("“{}”", post.heading()))
                && !error.message.contains(&name)
            {
                error.message = format!("{name}: {error}");
            }
            self.toasts.show(Toast::refusal(&error));
        });
    }

    /// For a caller that shows a refusal itself.
    pub fn try_move(
        self,
        posts: &[PostId],
        lead: Option<PostId>,
        to: Destination,
    ) -> impl Future<Output = Result<()>> + use<> {
        let posts: Vec<_> = posts.iter().filter_map(|id| self.store.post(*id)).collect();
        let steps = moves::steps(&posts, lead, to, &self.store.team());
        let left_out = posts.iter().filter(|post| steps.iter().all(|step| step.post != post.id));
        let left_out = left_out.map(|post| Skipped::new(post)).collect();
        self.try_steps(steps, left_out)
    }

    /// For a caller that shows a refusal itself. `left_out` are the posts that were meant too, but have no step.
    pub fn try_steps(
        self,
        steps: Vec<Step>,
        mut left_out: Vec<Skipped>,
    ) -> impl Future<Output = Result<()>> + use<> {
        let (op, posts) =
            (steps.last().map(|step| step.op.clone()), Vec::from_iter(steps.iter().map(|step| step.post)));
        let only = posts.first().copied().filter(|first| posts.iter().all(|post| post == first));
        if only.is_some() {
            self.screen.followed.set(only);
        }
        // At once, so that Undo never means an earlier change while this one is on its way.
        let command = new_id();
        self.stacks.write_value().push(Undoable::Command(command), browser::millis());
        self.toasts.dismiss_confirmations();
        let answer = self
            .store
            .submit_as(command, if only.is_some() { Action::Posts(steps) } else { Action::Each(steps) });
        async move {
            let answer = answer.await;
            left_out.extend(answer.iter().flat_map(|outcome| outcome.skipped.clone()));
            match (op, &answer) {
                (Some(op), Ok(outcome)) if outcome.logged.is_some() => {
                    self.announce(&op, command, outcome, &left_out)
                }
                _ => {
                    self.stacks.write_value().remove(&Undoable::Command(command));
                    if answer.is_ok() && !left_out.is_empty() {
                        self.toasts.show(Toast::new(with_skipped("Nothing changed".to_owned(), &left_out)));
                    }
                }
            }
            answer
                .map(drop)
                .map_err(|error| if only.is_some() { error } else { self.naming_the_post(error, &posts) })
        }
    }

    /// Among several, a refusal must say which post it is about.
    pub(super) fn naming_the_post(self, error: Error, posts: &[PostId]) -> Error {
        let post = error.step.and_then(|step| self.store.post(*posts.get(step)?));
        match post {
            Some(post) => {
                error.code.because(format!("Nothing changed, because of “{}”. {error}", post.heading()))
            }
            None => error,
        }
    }

    fn announce(self, op: &Op, command: CommandId, outcome: &Outcome, skipped: &[Skipped]) {
        let team = untrack(|| self.store.team());
        let Some(text) = describe(op, outcome, &team.settings, |post| self.store.spell_time_of(post)) else {
            return;
        };
        let mut text = with_skipped(text, skipped);
        let is_plain = |code| !matches!(code, WarningCode::Unchanged | WarningCode::Unqueued);
        if let Some(warning) = outcome.warnings.iter().find(|warning| is_plain(warning.code)) {
            text = format!("{text}. {}", warning.message);
        }
        let toast = Toast::new(with_unqueued(text, outcome));
        self.show_with_undo(self.offer_ways_on(toast, outcome), Undoable::Command(command));
    }

    pub(super) fn offer_ways_on(self, toast: Toast, outcome: &Outcome) -> Toast {
        let unqueued = unqueued(outcome).into_iter().map(|post| (post.revision, post));
        self.offer_to_queue_again(self.offer_show(toast, &outcome.posts), &Vec::from_iter(unqueued))
    }

    pub fn offer_show(self, toast: Toast, posts: &[Arc<Post>]) -> Toast {
        match posts
            .iter()
            .find(|post| !post.content.trashed && !self.screen.is_in_view(post))
            .map(|post| post.id)
        {
            Some(id) => toast.offer("Show", move || self.screen.show_post(id)),
            None => toast,
        }
    }

    /// Unlike a change to posts, it has a toast only if `describe` gives one for the number of posts that it changed.
    pub fn change_settings<D: FnOnce(usize) -> Option<String>>(
        self,
        change: SettingsChange,
        describe: D,
    ) -> impl Future<Output = Result<()>> + use<D> {
        let command = new_id();
        let undoable = match untrack(|| self.store.expected_settings()).opposite(&change) {
            Some(back) => Undoable::Setting { change: change.clone(), back },
            None => Undoable::Command(command),
        };
        self.stacks.write_value().push(undoable.clone(), browser::millis());
        self.toasts.dismiss_confirmations();
        let answer = self.store.submit_as(command, Action::Settings(change));
        async move {
            let answer = answer.await;
            match answer.as_ref().ok().filter(|outcome| outcome.logged.is_some()) {
                None => self.stacks.write_value().remove(&undoable),
                Some(outcome) => {
                    if let Some(text) = describe(outcome.changed_posts()) {
                        self.show_with_undo(Toast::new(text), undoable);
                    }
                }
            }
            answer.map(drop)
        }
    }

    pub fn trash(self, posts: &[PostId]) {
        self.screen.selection.write().retain(|id| !posts.contains(id));
        self.apply(posts, &Op::Trash);
    }

    /// Makes an undated twin and opens it.
    pub fn duplicate(self, id: PostId) {
        let Some(post) = self.store.post_as_typed(id) else { return };
        let twin = PostId::from_random(browser::random());
        self.apply(&[twin], &Op::Create(NewPost::like(&post)));
        self.store.add_waiting_files_of(id, twin);
        self.screen.open(twin);
    }
}
