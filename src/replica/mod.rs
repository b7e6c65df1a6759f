//! What one tab knows: the posts that the server has confirmed, and its own changes on their way there.
//!
//! No I/O and no Leptos. The page's store drives it, and so can a native test.

mod activity;
mod editing;
mod expected;
#[cfg(test)]
mod tests;
mod typed;
mod unsaved;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

pub use editing::Unread;
pub use typed::Typed;
pub use unsaved::{Failed, Unsaved, Upload};

use crate::{
    plan::{
        Action, Actor, Code, Command, CommandId, Content, Error, Op, Outcome, Post, PostId, Result, Step,
        Team, change::Change,
    },
    wire::{Activity, LiveUpdate},
};

/// For so many of its latest commands, a tab can show an undo before the server has answered.
const DONE_KEPT: usize = 30;

pub type Posts = BTreeMap<PostId, Arc<Post>>;

pub struct Replica {
    me: Actor,
    team: Arc<Team>,
    epoch: i64,
    /// How much of the log it has heard.
    position: i64,
    confirmed: Posts,
    /// Held through a reload, and replaced by whichever revision comes next: a restore may have lowered it.
    doubted: BTreeSet<PostId>,
    activity: Vec<Activity>,
    /// What this tab's latest commands did.
    done: VecDeque<(CommandId, Vec<Change>)>,
    opened: Option<Opened>,
    pub unsaved: Unsaved,
}

/// The post in the editor.
struct Opened {
    post: PostId,
    /// As the person is known to have seen it: what was there at first, and their own changes.
    read: Content,
    has_typed: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Received {
    Changes,
    /// It starts past what this tab has heard, or is of another log, and was ignored.
    Gap,
    /// What this tab holds may be wrong: see [`Replica::start_over`].
    Reload,
}

impl Replica {
    pub fn new(me: Actor, team: Arc<Team>, epoch: i64, position: i64, unsaved: Unsaved) -> Self {
        Self {
            me,
            team,
            epoch,
            position,
            confirmed: Posts::new(),
            doubted: BTreeSet::new(),
            activity: Vec::new(),
            done: VecDeque::new(),
            opened: None,
            unsaved,
        }
    }

    pub fn team(&self) -> &Arc<Team> {
        &self.team
    }

    pub fn epoch(&self) -> i64 {
        self.epoch
    }

    pub fn position(&self) -> i64 {
        self.position
    }

    pub fn confirmed(&self) -> &Posts {
        &self.confirmed
    }

    /// False for a post that was held through a reload and has not been loaded again.
    pub fn vouches_for(&self, post: PostId) -> bool {
        !self.doubted.contains(&post)
    }

    /// A higher revision of a post replaces a lower one, in whatever order they arrive.
    pub fn learn(&mut self, posts: impl IntoIterator<Item = Arc<Post>>) {
        for post in posts {
            let is_doubted = self.doubted.remove(&post.id);
            if is_doubted || self.confirmed.get(&post.id).is_none_or(|held| held.revision < post.revision) {
                let id = post.id;
                self.confirmed.insert(id, post);
                self.unsaved.reconsider(id);
                self.rebase(id);
            }
        }
        self.refresh_marks();
    }

    /// Takes over what another tab left.
    pub fn adopt(&mut self, left: Unsaved) {
        let posts = left.posts();
        self.unsaved.adopt(left);
        posts.into_iter().for_each(|post| self.rebase(post));
    }

    pub fn learn_outcome(&mut self, outcome: &Outcome) {
        self.learn_team(outcome.team.as_ref());
        self.learn(outcome.posts.iter().cloned());
    }

    fn learn_team(&mut self, team: Option<&Arc<Team>>) {
        if let Some(team) = team.filter(|team| team.revision > self.team.revision) {
            self.team = team.clone();
            // A role may have come back.
            self.unsaved.posts().into_iter().for_each(|post| self.unsaved.reconsider(post));
        }
    }

    pub fn receive(&mut self, news: &LiveUpdate) -> Received {
        news.erased.iter().for_each(|post| self.forget_erased(*post));
        let went_back = news.position < news.after;
        let is_restored = news.epoch != self.epoch;
        if news.reload && (is_restored || went_back || news.position > self.position) {
            (self.epoch, self.position) = (news.epoch, news.position);
            self.team = news.team.clone().unwrap_or_else(|| self.team.clone());
            return Received::Reload;
        }
        if is_restored || news.after > self.position {
            return Received::Gap;
        }
        self.position = self.position.max(news.position);
        self.learn_team(news.team.as_ref());
        self.learn(news.posts.iter().cloned());
        self.learn_activity(&news.activity);
        Received::Changes
    }

    /// What is in the outbox is left for the server to refuse, since somebody may be waiting for the answer.
    fn forget_erased(&mut self, post: PostId) {
        self.confirmed.remove(&post);
        self.opened.take_if(|opened| opened.post == post);
        self.unsaved.typing.retain(|typed| typed.post != post);
        self.unsaved
            .failed
            .retain(|failed| !matches!(failed.command.action.steps(), [only] if only.post == post));
    }

    /// Forgets every post but those `open` or with unsaved changes, and returns those, to be loaded again.
    pub fn start_over(&mut self, open: &[PostId]) -> Vec<PostId> {
        self.forget_unless(|post| open.contains(&post.id));
        self.activity.clear();
        self.done.clear();
        self.doubted = self.confirmed.keys().copied().collect();
        self.doubted.iter().copied().collect()
    }

    pub fn forget_unless(&mut self, is_wanted: impl Fn(&Post) -> bool) {
        let unsaved = self.unsaved.posts();
        self.confirmed.retain(|id, post| unsaved.contains(id) || is_wanted(post));
    }

    /// Takes the server's final answer to a command. A retryable error is not one: send the command again.
    ///
    /// `new_id` is for a command that has to follow it.
    pub fn settle(&mut self, id: CommandId, answer: &Result<Outcome>, new_id: CommandId) {
        let Some(index) = self.unsaved.outbox.iter().position(|command| command.id == id) else { return };
        let command = self.unsaved.outbox.remove(index);
        match answer {
            Ok(outcome) => {
                self.learn_outcome(outcome);
                self.count_as_read(&outcome.changes);
            }
            Err(error) => self.learn(error.current.clone()),
        }
        match (self.unsaved.typing.iter().position(|typed| typed.sending == Some(id)), answer) {
            (Some(index), _) => self.settle_typing(index, &command, answer, new_id),
            (None, Ok(outcome)) => {
                self.done.push_back((id, outcome.changes.clone()));
                self.done.drain(..self.done.len().saturating_sub(DONE_KEPT));
            }
            (None, Err(error)) => self.keep_refused(command, error, new_id),
        }
    }

    fn settle_typing(
        &mut self,
        index: usize,
        command: &Command,
        answer: &Result<Outcome>,
        new_id: CommandId,
    ) {
        let typed = &mut self.unsaved.typing[index];
        let (post, field) = (typed.post, typed.field);
        typed.sending = None;
        let sent = command.action.steps().iter().find_map(|step| match &step.op {
            Op::Edit { text, .. } => text.get(&field),
            _ => None,
        });
        let is_conflict = answer.as_ref().is_err_and(|error| error.code == Code::Conflict);
        let was_typed_over = !is_conflict && sent.is_some() && sent == typed.typed_over.first();
        if was_typed_over {
            typed.typed_over.remove(0);
        }
        let is_all_sent = sent == Some(&typed.text) && typed.typed_over.is_empty();
        match answer {
            Ok(_) if is_all_sent => drop(self.unsaved.typing.remove(index)),
            Ok(outcome) => {
                // A repeated command's post may be newer than its change.
                let applied = outcome.changes.first().map(|change| change.revision);
                typed.base =
                    applied.or(outcome.posts.first().map(|post| post.revision)).unwrap_or(typed.base);
                (typed.base_text, typed.starts_version) = (sent.cloned(), was_typed_over);
            }
            Err(error) if is_all_sent || is_conflict => {
                typed.refusal = Some(error.code.because(&error.message));
                // A restore has taken the post back to before the text that this started from.
                if let Some(current) = error.current.clone().filter(|current| current.revision < typed.base) {
                    typed.base_text = None;
                    // The stream may tell of it only after the person has chosen.
                    self.confirmed.insert(post, current);
                }
            }
            Err(_) => {}
        }
        self.rebase(post);
        self.unsaved.send_rest_first(post, field, new_id);
    }

    /// A refusal is final, but words must outlive it, and a fault may be gone later.
    fn keep_refused(&mut self, command: Command, error: &Error, new_id: CommandId) {
        match command.action.steps() {
            [Step { post, op: Op::RequestChanges(words) }] if error.code != Code::Fault => {
                let action = Action::on(*post, Op::Comment(words.clone()));
                self.unsaved.outbox.insert(0, Command { id: new_id, action, tool: None });
            }
            steps if error.code == Code::Fault || steps.iter().any(|step| step.op.comment().is_some()) => {
                self.unsaved.failed.push(Failed { command, error: error.code.because(&error.message) });
            }
            _ => {}
        }
    }
}
