//! A person's changes: each becomes a command, and gives a toast with Undo.

use std::sync::Arc;

use leptos::prelude::*;

use super::Screen;
use crate::{
    client::{
        browser, locale,
        store::Store,
        ui::{Toast, Toasts},
    },
    plan::{
        Action, Code, CommandId, NewPost, Op, Outcome, Post, PostId, Result, Step, WarningCode, When,
        calendar::shifted, limits::counted,
    },
};

#[derive(Clone, Copy)]
pub struct Edits {
    store: Store,
    screen: Screen,
    toasts: Toasts,
    /// What Ctrl+Z takes back, the latest last.
    done: StoredValue<Vec<CommandId>>,
}

pub fn use_edits() -> Edits {
    expect_context()
}

fn subject(outcome: &Outcome) -> String {
    match outcome.posts.as_slice() {
        [post] => format!("“{}”", post.heading()),
        _ => counted(outcome.changed_posts(), "post"),
    }
}

impl Edits {
    pub fn new(store: Store, screen: Screen, toasts: Toasts) -> Self {
        Self { store, screen, toasts, done: StoredValue::default() }
    }

    /// The same operation on each post.
    pub fn apply(self, posts: &[PostId], op: &Op) {
        self.apply_steps(posts.iter().map(|post| Step { post: *post, op: op.clone() }).collect());
    }

    pub fn apply_steps(self, steps: Vec<Step>) {
        let answer = self.try_steps(steps);
        self.store.tasks.spawn(async move {
            answer.await.unwrap_or_else(|error| self.toasts.show(Toast::refusal(&error)))
        });
    }

    /// For a caller that shows a refusal itself.
    pub fn try_steps(self, steps: Vec<Step>) -> impl Future<Output = Result<()>> + use<> {
        let op = steps.first().map(|step| step.op.clone());
        if let [only] = steps.as_slice() {
            self.screen.followed.set(Some(only.post));
        }
        // At once, so that Undo never means an earlier change while this one is on its way.
        let command = CommandId::from_random(browser::random());
        self.done.write_value().push(command);
        self.toasts.dismiss_confirmations();
        let answer = self.store.submit_as(command, Action::Posts(steps));
        async move {
            let answer = answer.await;
            match (op, &answer) {
                (Some(op), Ok(outcome)) if outcome.logged.is_some() && op != Op::Keep => {
                    self.announce(&op, command, outcome)
                }
                _ => self.done.write_value().retain(|other| *other != command),
            }
            answer.map(drop)
        }
    }

    fn announce(self, op: &Op, command: CommandId, outcome: &Outcome) {
        let Some(mut text) = self.describe(op, outcome) else { return };
        for warning in
            outcome.warnings.iter().filter(|warning| warning.code != WarningCode::Unchanged).take(1)
        {
            text = format!("{text}. {}", warning.message);
        }
        let toast = self.offer_show(Toast::new(text), &outcome.posts);
        self.toasts.show(toast.offer("Undo", move || self.undo(vec![command], false)));
    }

    /// For a command that did not go through the store.
    pub fn offer_undo(self, text: String, command: CommandId) {
        self.done.write_value().push(command);
        self.toasts.show(Toast::new(text).offer("Undo", move || self.undo(vec![command], false)));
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

    fn describe(self, op: &Op, outcome: &Outcome) -> Option<String> {
        let what = subject(outcome);
        let moment =
            if let [post] = outcome.posts.as_slice() { self.store.team().local_time(post) } else { None };
        Some(match op {
            Op::Schedule(_) => match moment {
                Some(moment) => format!("Moved {what} to {}", locale::moment(moment, self.store.today.get())),
                None => format!("Moved {what}"),
            },
            Op::Unschedule => format!("Moved {what} to the drafts"),
            Op::Create(_) => format!("Made a duplicate of {what}"),
            Op::Trash => format!("Moved {what} to the trash"),
            Op::Restore => format!("Restored {what}"),
            Op::AddLabel(label) => format!("Labelled {what} “{label}”"),
            Op::RemoveLabel(label) => format!("Took “{label}” off {what}"),
            Op::AddImage(_) => "Added an image".to_owned(),
            Op::RemoveImage(_) => "Removed an image".to_owned(),
            Op::MoveImage { to, .. } => format!("Moved the image to place {}", to + 1),
            Op::MarkPosted { network, .. } => format!("Marked as posted on {}", network.name()),
            Op::UnmarkPosted(network) => format!("No longer marked as posted on {}", network.name()),
            Op::Edit { .. } => format!("Edited {what}"),
            Op::RestoreVersion(_) => "Restored that version".to_owned(),
            Op::SetOwner(_) => format!("Changed the owner of {what}"),
            Op::RequestReview => format!("Asked for a review of {what}"),
            Op::Approve { .. } => format!("Approved {what}"),
            Op::ClearReview => format!("Cleared the review of {what}"),
            Op::Keep | Op::Expect(_) | Op::Comment(_) | Op::RequestChanges(_) => return None,
        })
    }

    /// Each by so many days, at its own time of day. Drafts stay.
    pub fn shift(self, posts: &[PostId], days: i64) {
        let team = self.store.team();
        let step = |id: &PostId| {
            let local = team.local_time(&*self.store.post(*id)?)?;
            Some(Step { post: *id, op: Op::Schedule(When::Day(shifted(local.date(), days))) })
        };
        self.apply_steps(posts.iter().filter_map(step).collect());
    }

    pub fn trash(self, posts: &[PostId]) {
        self.screen.selection.write().retain(|id| !posts.contains(id));
        self.apply(posts, &Op::Trash);
    }

    /// Makes an undated twin and opens it.
    pub fn duplicate(self, id: PostId) {
        let Some(post) = self.store.post(id) else { return };
        let (twin, mut new) = (PostId::from_random(browser::random()), NewPost::like(&post));
        let typing = self.store.typing().get();
        new.text.extend(
            typing.into_iter().filter(|typed| typed.post == id).map(|typed| (typed.field, typed.text)),
        );
        self.apply(&[twin], &Op::Create(new));
        self.screen.open(twin);
    }

    /// After typing, Ctrl+Z on the calendar must not reach back to some earlier move.
    pub fn forget_done(self) {
        self.done.write_value().clear();
    }

    pub fn undo_last(self) {
        match self.done.try_update_value(Vec::pop).flatten() {
            Some(command) => self.undo(vec![command], false),
            None => self.toasts.show(Toast::new("There is nothing to undo.")),
        }
    }

    pub fn undo(self, commands: Vec<CommandId>, overwrite: bool) {
        self.done.write_value().retain(|command| !commands.contains(command));
        let answer = self.store.submit(Action::Undo { commands: commands.clone(), overwrite });
        self.store.tasks.spawn(async move {
            self.toasts.show(match answer.await {
                Ok(outcome) if outcome.changed_posts() == 0 => Toast::new("That was already undone."),
                Ok(outcome) => self.offer_show(
                    Toast::new(format!("Undid the change to {}", subject(&outcome))),
                    &outcome.posts,
                ),
                Err(error) if error.code == Code::Conflict && !overwrite => {
                    Toast::refusal(&error).offer("Undo anyway", move || self.undo(commands.clone(), true))
                }
                Err(error) => Toast::refusal(&error),
            });
        });
    }
}
