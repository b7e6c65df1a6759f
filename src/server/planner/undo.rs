//! Takes back whole commands, from what the log says they did.

use std::collections::{BTreeMap, BTreeSet};

use super::{relabelling, work::Work};
use crate::{
    plan::{
        Code, CommandId, Error, Post, PostId, Result, Revision, Skipped,
        change::Extras,
        command::RunId,
        labels::{self, LabelChanges},
        limits,
        team::SettingsChange,
        undo::{Logged, Undone, within_review, without_chosen, would_overwrite},
    },
    server::{
        db,
        history::{labels_today, leave_out_removed_files},
    },
};

/// The commands to take back.
#[derive(Default)]
struct Chosen {
    positions: BTreeSet<i64>,
    /// Each post that they changed, with the first revision that they gave it.
    earliest: BTreeMap<PostId, Revision>,
    /// Those that are not undone already, each with its posts.
    standing: BTreeMap<i64, Vec<PostId>>,
    /// Of a run: the parts that are undone already, and their undos. What only they changed is left as it is.
    cancelled: BTreeSet<i64>,
    /// What they and every later command did to the team's labels.
    label_changes: Vec<(i64, LabelChanges)>,
}

impl Chosen {
    /// For a command that only renamed a label: the change that does so in reverse, on whichever posts have it now.
    fn renaming_back(&self) -> Option<SettingsChange> {
        let (position, changes) = self.label_changes.first().filter(|_| self.positions.len() == 1)?;
        let (old, new) = changes.renaming().filter(|_| self.standing.contains_key(position))?;
        Some(SettingsChange::RenameLabel { from: new.to_owned(), to: old.to_owned() })
    }
}

impl Work<'_> {
    pub async fn undo_commands(
        &mut self,
        commands: &[CommandId],
        overwrite_up_to: Option<i64>,
    ) -> Result<()> {
        limits::check_count("commands", commands.len(), limits::STEPS_IN_A_COMMAND, "changes at once")?;
        let mut positions = BTreeSet::new();
        for command in commands {
            let position = db::log::position_of(self.db, *command).await?;
            positions.insert(position.ok_or_else(|| Code::NotFound.because("There is nothing to undo."))?);
        }
        for position in &positions {
            if self.is_in_parts(*position).await? {
                if positions.len() > 1 {
                    return Err(Error::invalid(
                        "commands",
                        "Undo a change to a label on many posts by itself.",
                    ));
                }
                return self.undo_in_parts(*position).await;
            }
        }
        let chosen = self.choose(positions).await?;
        if let Some(change) = chosen.renaming_back() {
            self.undone.extend(chosen.positions);
            return self.change_settings(&change).await;
        }
        if chosen.label_changes.iter().any(|(at, _)| chosen.positions.contains(at)) {
            relabelling::check_none(self.db).await?;
        } else if chosen.earliest.is_empty() && !chosen.positions.is_empty() {
            return Err(Error::erased());
        }
        self.undo(chosen, overwrite_up_to).await
    }

    pub async fn undo_run(&mut self, run: RunId, overwrite_up_to: Option<i64>) -> Result<()> {
        self.closes_a_run = db::runs::close(self.db, run, self.position).await?;
        let positions = db::runs::positions(self.db, run).await?;
        let mut chosen = self.choose(positions.iter().copied().collect()).await?;
        // Where a part of the run is undone already, that undo is no later change to ask about.
        for position in positions.into_iter().filter(|position| !chosen.standing.contains_key(position)) {
            chosen.cancelled.insert(position);
            chosen.cancelled.extend(db::log::undos_of(self.db, position).await?);
        }
        chosen.positions.extend(&chosen.cancelled);
        let still_changed: BTreeSet<&PostId> = chosen.standing.values().flatten().collect();
        chosen.earliest.retain(|post, _| still_changed.contains(post));
        self.undo(chosen, overwrite_up_to).await
    }

    pub async fn keep_run(&mut self, run: RunId) -> Result<()> {
        self.closes_a_run = db::runs::close(self.db, run, self.position).await?;
        for id in db::runs::posts(self.db, run).await? {
            let post = db::posts::get(self.db, id).await?;
            if post.marked {
                let kept = self
                    .save(&post, post.content.clone(), Extras { keep: true, ..Extras::default() })
                    .await?;
                self.posts.push(kept);
            }
        }
        Ok(())
    }

    /// A post that has gone out since stays as it is, and is listed as skipped, unless it is the only one.
    async fn undo(&mut self, mut chosen: Chosen, overwrite_up_to: Option<i64>) -> Result<()> {
        let made_labels = self.put_labels_back(&chosen);
        let is_alone = chosen.earliest.len() == 1;
        if chosen.earliest.len() > limits::STEPS_IN_A_COMMAND {
            self.trash_untouched(&mut chosen.earliest).await?;
        }
        let mut losses = Vec::new();
        for (id, from) in &chosen.earliest {
            let post = db::posts::get(self.db, *id).await?;
            match self.undone_content(&post, *from, &chosen).await {
                Ok(Undone { content, overwritten }) => {
                    if overwritten.latest <= overwrite_up_to {
                        let extras = Extras { keep: true, ..Extras::default() };
                        let saved = self.save(&post, content, extras).await?;
                        self.posts.push(saved);
                    }
                    if overwritten.latest.is_some() {
                        losses.push((post.heading(), overwritten));
                    }
                }
                Err(error) if error.code == Code::AlreadyPosted && !is_alone => {
                    self.skipped.push(Skipped::new(&post))
                }
                Err(error) => return Err(error),
            }
        }
        if losses.iter().any(|(_, lost)| lost.latest > overwrite_up_to) {
            return Err(would_overwrite(&losses));
        }
        // A command whose posts all stayed still stands, and can be undone later.
        let skipped: BTreeSet<PostId> = self.skipped.iter().map(|skipped| skipped.post).collect();
        chosen
            .standing
            .retain(|_, posts| posts.is_empty() || posts.iter().any(|post| !skipped.contains(post)));
        self.switch_accounts_back(&chosen.standing.keys().copied().collect()).await?;
        self.undone.extend(chosen.standing.into_keys());
        self.remove_unused_labels(&made_labels).await
    }

    async fn choose(&mut self, positions: BTreeSet<i64>) -> Result<Chosen> {
        let Some(first) = positions.first() else { return Ok(Chosen::default()) };
        let label_changes = db::log::label_changes(self.db, *first).await?;
        let mut chosen = Chosen { label_changes, ..Chosen::default() };
        for position in positions {
            let changes = db::log::changes_at(self.db, position).await?;
            if changes.is_empty()
                && chosen.label_changes.iter().all(|(at, _)| *at != position)
                && !db::erasures::has_lost_changes(self.db, position).await?
            {
                return Err(Error::invalid(
                    "commands",
                    "That changed no post or label, so it cannot be undone.",
                ));
            }
            chosen.positions.insert(position);
            if !db::log::is_undone(self.db, position).await? {
                chosen.standing.insert(position, changes.iter().map(|change| change.post).collect());
            }
            for change in changes {
                chosen.earliest.entry(change.post).or_insert(change.revision);
            }
        }
        Ok(chosen)
    }

    /// Returns the names of the labels that the undone commands made.
    fn put_labels_back(&mut self, chosen: &Chosen) -> Vec<String> {
        let mut made = Vec::new();
        for (_, LabelChanges(left, came)) in
            chosen.label_changes.iter().rev().filter(|(at, _)| chosen.standing.contains_key(at))
        {
            for label in left {
                self.team.settings.put_label_back(label);
            }
            let is_new = |name: &String| !left.iter().any(|old| labels::same(&old.label.name, name));
            made.extend(came.iter().map(|label| label.name.clone()).filter(is_new));
        }
        made
    }

    async fn undone_content(&mut self, post: &Post, from: Revision, chosen: &Chosen) -> Result<Undone> {
        let recorded = db::log::history(self.db, post.id, from).await?;
        let start = recorded.first().map_or(0, |entry| entry.position);
        let logged = |entry: db::log::Recorded| Logged {
            position: entry.position,
            chosen: chosen.positions.contains(&entry.position),
            stands: chosen.positions.contains(&entry.position) && !chosen.cancelled.contains(&entry.position),
            is_own: entry.actor.user == self.actor.user,
            by: entry.actor.caption(),
            change: entry.change,
        };
        let log: Vec<Logged> = recorded.into_iter().map(logged).collect();
        let (Undone { mut content, overwritten }, settings) =
            (without_chosen(post, &log)?, &self.team.settings);
        // Before the review is settled, since an approval covers the files.
        self.warnings.extend(leave_out_removed_files(self.db, post, &mut content).await?);
        let mut content = within_review(post, &log, content, self.actor, settings)?;
        let since =
            chosen.label_changes.iter().filter(|(at, _)| *at > start && !chosen.positions.contains(at));
        let labels = labels_today(&content.labels, post, since.map(|(_, changes)| changes), settings);
        content.labels = settings.spell_labels(&labels)?;
        // Here its refusal leaves only this post as it is.
        self.deliveries_after(post, &content, None)?;
        Ok(Undone { content, overwritten })
    }

    /// A large import's posts that nothing has changed since need no look at their history, and go in batches.
    async fn trash_untouched(&mut self, earliest: &mut BTreeMap<PostId, Revision>) -> Result<()> {
        let ids: Vec<PostId> = earliest.keys().copied().collect();
        for ids in ids.chunks(db::bulk::BATCH) {
            let mut posts = db::bulk::find(self.db, ids).await?;
            posts.retain(|post| post.revision == 1);
            for post in &mut posts {
                let mut content = post.content.clone();
                content.trashed = true;
                if let Some(change) = post.revise(content, Extras::default(), self.actor) {
                    self.changes.push(change);
                }
                earliest.remove(&post.id);
            }
            if !posts.is_empty() {
                db::posts::save_rows(self.db, &posts).await?;
            }
        }
        Ok(())
    }
}
