//! Renaming or removing a label on its posts, and undoing that. Many posts are done in parts, so that other saves come
//! between.

use super::{
    relabelling::{self, Relabelling, Task, unfinished},
    work::Work,
};
use crate::{
    plan::{
        Post, PostId, Result,
        change::{Diff, Extras},
        labels::{self, LabelChanges},
        limits,
        team::SettingsChange,
    },
    server::{db, history::labels_today, words},
};

/// A tenth of a second's work, and enough that tabs are told to reload rather than sent the posts.
const POSTS_IN_A_PART: usize = 600;
const POSTS_IN_A_BATCH: usize = 300;

impl Work<'_> {
    pub async fn start_relabelling(&mut self, from: &str, to: Option<String>) -> Result<()> {
        if to.as_deref() == Some(from) {
            return Ok(());
        }
        if db::posts::count_labelled(self.db, from).await? <= POSTS_IN_A_PART {
            // No steps of merging follow, so it merges as any other command does.
            self.replace_label(from, to.as_ref()).await?;
        } else if !self.start(Task::Replace { from: from.to_owned(), to }).await? {
            self.still_to_change = db::posts::count_labelled(self.db, from).await?;
        }
        Ok(())
    }

    /// Whether the command at `position` has later parts, or is about to.
    pub async fn is_in_parts(&mut self, position: i64) -> Result<bool> {
        Ok(unfinished(self.db).await?.is_some_and(|relabelling| relabelling.whole == position)
            || !db::log::parts_of(self.db, position).await?.is_empty())
    }

    /// It touches only the one label on each post, so it overwrites no later change and has nothing to ask.
    pub async fn undo_in_parts(&mut self, whole: i64) -> Result<()> {
        relabelling::check_none(self.db).await?;
        if db::log::is_undone(self.db, whole).await? {
            return Ok(());
        }
        let mut parts = db::log::parts_of(self.db, whole).await?;
        parts.push(whole);
        let mut made = Vec::new();
        for (position, changes) in db::log::label_changes(self.db, whole).await? {
            if !parts.contains(&position) {
                continue;
            }
            if let Some((old, new)) = changes.renaming() {
                self.undone.push(whole);
                let (from, to) = (new.to_owned(), old.to_owned());
                self.team.settings.change(&SettingsChange::RenameLabel { from, to: to.clone() })?;
                return self.start_relabelling(new, Some(to)).await;
            }
            let LabelChanges(left, came) = changes;
            for old in &left {
                if self.team.settings.label(&old.label.name).is_none() {
                    self.team.settings.put_label_back(old);
                }
            }
            made.extend(came.into_iter().map(|label| label.name));
        }
        self.start(Task::Undo { parts, made }).await?;
        self.still_to_change = db::log::count_changes_in_parts(self.db, whole).await?;
        Ok(())
    }

    /// Does the first part, and returns whether that was all.
    async fn start(&mut self, task: Task) -> Result<bool> {
        self.relabel_a_part(Relabelling { task, actor: self.actor.clone(), whole: self.position }).await
    }

    /// Notes what is left, and returns whether that was the last.
    pub async fn relabel_a_part(&mut self, mut relabelling: Relabelling) -> Result<bool> {
        db::merging::suspend(self.db).await?;
        let is_done = match &mut relabelling.task {
            Task::Replace { from, to } => self.replace_label(from, to.as_ref()).await?,
            Task::Undo { parts, made } => {
                if let Some(part) = parts.pop() {
                    self.undo_labels(part).await?;
                }
                if parts.is_empty() {
                    self.remove_unused_labels(made).await?;
                }
                parts.is_empty()
            }
        };
        db::merging::resume(self.db).await?;
        db::team::set_relabelling(self.db, (!is_done).then_some(&relabelling)).await?;
        Ok(is_done)
    }

    /// Returns whether no post has `from` any more.
    async fn replace_label(&mut self, from: &str, to: Option<&String>) -> Result<bool> {
        for _ in 0..POSTS_IN_A_PART / POSTS_IN_A_BATCH {
            let posts = db::posts::labelled(self.db, from, POSTS_IN_A_BATCH).await?;
            if posts.is_empty() {
                return Ok(true);
            }
            let relabelled = |post: Post| {
                // Somebody may have added the new name meanwhile.
                let to = to.filter(|to| !post.content.labels.contains(to));
                let labels = post
                    .content
                    .labels
                    .iter()
                    .filter_map(|label| if label == from { to } else { Some(label) });
                let labels = labels.cloned().collect();
                (post, labels)
            };
            self.set_labels(posts.into_iter().map(relabelled).collect()).await?;
        }
        Ok(db::posts::labelled(self.db, from, 1).await?.is_empty())
    }

    /// Takes back what the log's entry at `part` did to its posts' labels, under the names that those have today.
    async fn undo_labels(&mut self, part: i64) -> Result<()> {
        let since = db::log::label_changes(self.db, part + 1).await?;
        for changes in db::log::changes_at(self.db, part).await?.chunks(POSTS_IN_A_BATCH) {
            let ids: Vec<PostId> = changes.iter().map(|change| change.post).collect();
            let mut relabelled = Vec::new();
            for post in db::bulk::find(self.db, &ids).await? {
                let diffs =
                    changes.iter().filter(|change| change.post == post.id).flat_map(|change| &change.diffs);
                let today = |names: &[String]| {
                    labels_today(names, &post, since.iter().map(|(_, changes)| changes), &self.team.settings)
                };
                let mut labels = post.content.labels.clone();
                for diff in diffs {
                    if let Diff::Labels(before, after) = diff {
                        take_back(&mut labels, &today(before), &today(after));
                    }
                }
                relabelled.push((post, labels));
            }
            self.set_labels(relabelled).await?;
        }
        self.undone.push(part);
        Ok(())
    }

    async fn set_labels(&mut self, relabelled: Vec<(Post, Vec<String>)>) -> Result<()> {
        let mut posts = Vec::new();
        for (mut post, labels) in relabelled {
            let (mut content, marked) = (post.content.clone(), post.marked);
            content.labels = labels;
            if let Some(change) = post.revise(content, Extras::default(), self.actor) {
                self.changes.push(change);
                // Nobody has looked at the post, so an agent's mark stays.
                posts.push(Post { marked, ..post });
            }
        }
        if posts.is_empty() {
            return Ok(());
        }
        let words: Vec<String> = posts.iter().map(|post| words::of_post(&post.content)).collect();
        db::bulk::replace(self.db, &posts, &words).await
    }
}

/// Takes from `labels` what a change added, and puts what it removed back in its place if there is room.
fn take_back(labels: &mut Vec<String>, before: &[String], after: &[String]) {
    let has = |list: &[String], name: &str| list.iter().any(|held| labels::same(held, name));
    labels.retain(|name| has(before, name) || !has(after, name));
    for (place, name) in before.iter().enumerate() {
        if !has(after, name) && !has(labels, name) && labels.len() < limits::LABELS_ON_A_POST {
            labels.insert(place.min(labels.len()), name.clone());
        }
    }
}
