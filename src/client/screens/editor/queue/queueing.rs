//! Gives a go-ahead only for what is saved, and what the person has seen.

use std::{collections::BTreeSet, sync::Arc};

use leptos::prelude::*;

use super::{
    leaving,
    wish::{Question, Wish, denial},
};
use crate::{
    client::{
        platform::tasks::Timer,
        screens::{editor::Editing, shared::foresee},
        state::{Edits, Store, use_edits, use_store},
        ui::SETTLING_MILLIS,
    },
    plan::{
        AccountKey, Code, Op, Post, Result, Schedule, Step,
        delivery::{Seen, State},
    },
};

#[derive(Clone, Copy)]
pub struct Queueing {
    pub question: RwSignal<Option<Question>>,
    /// Connected accounts for which the person has asked to see the hand-off.
    pub by_hand: RwSignal<BTreeSet<AccountKey>>,
    /// A go-ahead waits for the text to be saved.
    is_saving: RwSignal<bool>,
    /// The date on screen changed by itself, too short a while ago for the person to have noticed.
    has_just_moved: StoredValue<bool>,
    since_move: Timer,
    editing: Editing,
    store: Store,
    edits: Edits,
}

impl Queueing {
    pub fn new(editing: Editing) -> Self {
        let queueing = Self {
            question: RwSignal::default(),
            by_hand: RwSignal::default(),
            is_saving: RwSignal::default(),
            has_just_moved: StoredValue::default(),
            since_move: Timer::new(),
            editing,
            store: use_store(),
            edits: use_edits(),
        };
        queueing.notice_moves();
        leaving::tell_when_it_leaves_the_queue(editing);
        queueing
    }

    fn notice_moves(self) {
        let editing = self.editing;
        let schedule =
            move || editing.post.with(|post| (post.revision > 0).then(|| post.content.schedule.clone()));
        let on_change = move |now: &Option<Option<Schedule>>, before: Option<&Option<_>>, _| {
            if before.is_some_and(|before| before.is_some() && before != now)
                && !self.is_in_outbox(Op::sets_a_time)
            {
                self.note_move();
            }
        };
        Effect::watch(schedule, on_change, false);
    }

    /// For a moment, Queue then shows the time and asks.
    pub fn note_move(self) {
        self.has_just_moved.set_value(true);
        self.since_move.start(2 * SETTLING_MILLIS, move || self.has_just_moved.set_value(false));
    }

    fn is_in_outbox(self, is_wanted: fn(&Op) -> bool) -> bool {
        let outbox = self.store.outbox().read();
        let mut steps = outbox.iter().flat_map(|command| command.action.steps());
        steps.any(|step| step.post == self.editing.id && is_wanted(&step.op))
    }

    pub fn state(self, account: AccountKey) -> State {
        self.editing.post.read().delivery_state(account, &self.store.team())
    }

    pub fn is_by_hand(self, account: AccountKey) -> bool {
        match self.state(account) {
            State::ByHand => true,
            State::NotQueued | State::Failed => self.by_hand.read().contains(&account),
            _ => false,
        }
    }

    /// Whether a decision is on its way to the server.
    pub fn is_busy(self) -> bool {
        self.is_saving.get()
            || self.is_in_outbox(|op| matches!(op, Op::Queue(_) | Op::Unqueue(_) | Op::DenyDelivery(_)))
    }

    pub fn take_out(self, only: Option<AccountKey>) {
        self.decide([Op::Unqueue(only)]);
    }

    pub fn deny(self, account: AccountKey) {
        self.decide(denial(&self.editing.post.get(), account));
    }

    fn decide(self, ops: impl IntoIterator<Item = Op>) {
        if !self.is_busy() {
            let steps = ops.into_iter().map(|op| Step { post: self.editing.id, op });
            self.edits.decide(steps.collect(), Vec::new());
        }
    }

    /// Saves first, which may outlast the editor.
    pub fn go_ahead(self, wish: Wish) {
        let Self { editing, store, .. } = self;
        if self.is_busy() {
            return;
        }
        let seen = store.post_as_typed(editing.id).filter(|_| !self.has_just_moved.get_value());
        let seen = seen.map(|post| post.content.seen(&store.team()));
        let (refused_dates, has_unset_date) =
            (editing.refused_dates.get_value(), editing.unset_date.get().is_some());
        self.is_saving.set(true);
        self.edits.show_refusal(&[], async move {
            store.try_to_save().await;
            self.is_saving.try_set(false);
            let is_date_refused =
                editing.refused_dates.try_get_value().is_some_and(|now| now != refused_dates);
            if wish == Wish::AtItsTime && (has_unset_date || is_date_refused) {
                return Err(Code::InvalidInput.because("The date is not saved, so the post was not queued."));
            }
            untrack(|| self.send_or_ask(wish, seen.as_ref()))
        });
    }

    fn send_or_ask(self, wish: Wish, seen: Option<&Seen>) -> Result<()> {
        let Self { editing, store, edits, .. } = self;
        let post: Arc<Post> =
            store.post(editing.id).ok_or_else(|| Code::InvalidInput.because("Write the post first."))?;
        let steps = wish.steps(&post, store);
        let (after, left_out) = foresee(store, &post, &steps)?;
        let unread = store.unread().filter(|unread| unread.now.id == post.id).map(|unread| unread.read);
        if wish == Wish::AtItsTime && unread.is_none() && seen == Some(&post.content.seen(&store.team())) {
            edits.decide(steps, Vec::new());
            return Ok(());
        }
        let question = Question { wish, post, after: after.deliveries, left_out, unread };
        match self.question.try_set(Some(question)) {
            None => Ok(()),
            Some(_) => {
                Err(Code::Conflict
                    .because("The editor closed before you could confirm, so nothing was queued."))
            }
        }
    }
}
