//! What one tab knows: the posts that the server has confirmed, and its own changes on their way there.
//!
//! No I/O and no Leptos. The page's store drives it, and so can a native test.

#[cfg(test)]
mod tests;
mod unsaved;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

pub use unsaved::{Typed, Unsaved};

use crate::plan::{
    Actor, Code, Command, CommandId, Field, Instant, Op, Outcome, Post, PostId, Result, Team, When, rules,
    scheduling::Placing,
    wire::{Activity, News},
};

const ACTIVITY_KEPT: usize = 100;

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
    pub unsaved: Unsaved,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Heard {
    News,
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

    /// Oldest first.
    pub fn activity(&self) -> &[Activity] {
        &self.activity
    }

    /// The confirmed posts, as the commands on their way and the typing are expected to leave them.
    pub fn expected(&self, now: Instant) -> Posts {
        let mut posts = self.confirmed.clone();
        let placing = Placing { team: &self.team, now, zone: None, free_slot: None };
        let steps = self.unsaved.outbox.iter().flat_map(|command| command.action.steps());
        // Only the server knows other zones, and a guess would put the card on the wrong day.
        for step in steps.filter(|step| step.op.when().and_then(When::zone_name).is_none()) {
            let mut post =
                posts.get(&step.post).map_or_else(|| Post::blank(step.post), |post| Post::clone(post));
            if let Ok(content) = rules::apply(&post, &step.op, &self.me, &placing, &mut Vec::new()) {
                post = Post {
                    content,
                    marked: post.marked && step.op.comment().is_some(),
                    revision: post.revision.max(1),
                    ..post
                };
                posts.insert(post.id, Arc::new(post));
            }
        }
        for typed in &self.unsaved.typing {
            posts.get_mut(&typed.post).map(|post| typed.lay_over(post));
        }
        posts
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
                self.unsaved.reconsider(post.id);
                self.confirmed.insert(post.id, post);
            }
        }
        self.refresh_marks();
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

    pub fn learn_activity(&mut self, entries: &[Activity]) {
        for entry in entries {
            match self.activity.binary_search_by_key(&entry.position, |held| held.position) {
                Ok(index) => self.activity[index].undone |= entry.undone,
                Err(index) => self.activity.insert(index, entry.clone()),
            }
        }
        self.activity.drain(..self.activity.len().saturating_sub(ACTIVITY_KEPT));
        self.refresh_marks();
    }

    fn refresh_marks(&mut self) {
        for touched in self.activity.iter_mut().flat_map(|entry| &mut entry.posts) {
            if let Some(post) =
                self.confirmed.get(&touched.id).filter(|post| post.revision > touched.revision)
            {
                (touched.marked, touched.revision) = (post.marked, post.revision);
            }
        }
    }

    pub fn hear(&mut self, news: &News) -> Heard {
        let went_back = news.position < news.after;
        let is_restored = news.epoch != self.epoch;
        if news.reload && (is_restored || went_back || news.position > self.position) {
            (self.epoch, self.position) = (news.epoch, news.position);
            self.team = news.team.clone().unwrap_or_else(|| self.team.clone());
            return Heard::Reload;
        }
        if is_restored || news.after > self.position {
            return Heard::Gap;
        }
        self.position = self.position.max(news.position);
        self.learn_team(news.team.as_ref());
        self.learn(news.posts.iter().cloned());
        self.learn_activity(&news.activity);
        Heard::News
    }

    /// Forgets every post but those `open` or with unsaved changes, and returns those, to be loaded again.
    pub fn start_over(&mut self, open: &[PostId]) -> Vec<PostId> {
        self.forget_unless(|post| open.contains(&post.id));
        self.activity.clear();
        self.doubted = self.confirmed.keys().copied().collect();
        self.doubted.iter().copied().collect()
    }

    pub fn forget_unless(&mut self, is_wanted: impl Fn(&Post) -> bool) {
        let unsaved = self.unsaved.posts();
        self.confirmed.retain(|id, post| unsaved.contains(id) || is_wanted(post));
    }

    /// Records what a field now holds. The edit starts from the revision that was on screen.
    pub fn type_in(&mut self, post: PostId, field: Field, text: String) {
        self.unsaved.type_in(post, field, text, self.revision(post));
    }

    /// Ends a conflict by saving `text` over the other version.
    pub fn insist(&mut self, post: PostId, field: Field, text: String) {
        self.unsaved.discard(post, field);
        self.unsaved.typing.insert(0, Typed::new(post, field, text, self.revision(post)));
    }

    fn revision(&self, post: PostId) -> u32 {
        self.confirmed.get(&post).map_or(1, |post| post.revision)
    }

    /// Takes the server's final answer to a command. An error that passes is not one: send the command again.
    ///
    /// `new_id` is for a command that has to follow it.
    pub fn settle(&mut self, id: CommandId, answer: &Result<Outcome>, new_id: CommandId) {
        let Some(index) = self.unsaved.outbox.iter().position(|command| command.id == id) else { return };
        let Command { action, .. } = self.unsaved.outbox.remove(index);
        match answer {
            Ok(outcome) => self.learn_outcome(outcome),
            Err(error) => self.learn(error.current.clone()),
        }
        let Some(index) = self.unsaved.typing.iter().position(|typed| typed.sending == Some(id)) else {
            return;
        };
        let typed = &mut self.unsaved.typing[index];
        typed.sending = None;
        let sent = action.steps().iter().find_map(|step| match &step.op {
            Op::Edit { text, .. } => text.get(&typed.field),
            _ => None,
        });
        let is_all_sent = sent == Some(&typed.text);
        match answer {
            Ok(_) if is_all_sent => drop(self.unsaved.typing.remove(index)),
            // A repeated command's post may be newer than its change, and that part has not been seen here.
            Ok(outcome) => {
                let applied = outcome.changes.first().map(|change| change.revision);
                typed.base =
                    applied.or(outcome.posts.first().map(|post| post.revision)).unwrap_or(typed.base);
                self.unsaved.send_rest_first(index, new_id);
            }
            Err(error) if is_all_sent || error.code == Code::Conflict => {
                typed.refusal = Some(error.code.because(&error.message));
            }
            Err(_) => {}
        }
    }
}
