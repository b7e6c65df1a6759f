//! Takes back whole commands, from what the log says they did.

use std::collections::{BTreeMap, BTreeSet};

use super::Work;
use crate::{
    plan::{
        Code, CommandId, Error, PostId, Result, Revision,
        change::Extras,
        limits,
        undo::{Logged, within_review, without_chosen},
    },
    server::db,
};

impl Work<'_> {
    pub async fn undo(&mut self, commands: &[CommandId], overwrite: bool) -> Result<()> {
        limits::check_count("commands", commands.len(), limits::STEPS_IN_A_COMMAND, "changes at once")?;
        let mut earliest: BTreeMap<PostId, Revision> = BTreeMap::new();
        let mut chosen = BTreeSet::new();
        for command in commands {
            let position = db::log::position_of(self.db, *command).await?;
            let position = position.ok_or_else(|| Code::NotFound.because("There is nothing to undo."))?;
            let changes = db::log::changes_at(self.db, position).await?;
            if changes.is_empty() {
                return Err(Error::invalid("commands", "That changed no post, so it cannot be undone."));
            }
            if chosen.insert(position) && !db::log::is_undone(self.db, position).await? {
                self.undone.push(position);
            }
            for change in changes {
                let revision = earliest.entry(change.post).or_insert(change.revision);
                *revision = change.revision.min(*revision);
            }
        }
        if earliest.len() > limits::STEPS_IN_A_COMMAND {
            self.trash_untouched(&mut earliest).await?;
        }
        for (id, from) in earliest {
            let post = db::posts::find(self.db, id).await?.ok_or_else(Error::no_such_post)?;
            let logged = |entry: db::log::Recorded| Logged {
                chosen: chosen.contains(&entry.position),
                is_own: entry.actor.user == self.actor.user,
                by: entry.actor.caption(),
                change: entry.change,
            };
            let log: Vec<Logged> =
                db::log::history(self.db, id, from).await?.into_iter().map(logged).collect();
            let content = without_chosen(&post, &log, overwrite)?;
            let mut content = within_review(&post, &log, content, &self.team.settings)?;
            content.labels = self.team.settings.spell_labels(&content.labels)?;
            let post = self.save(&post, content, Extras { keep: true, ..Extras::default() }).await?;
            self.posts.push(post);
        }
        Ok(())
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
                self.changes.extend(post.revise(content, Extras::default(), self.actor));
                earliest.remove(&post.id);
            }
            if !posts.is_empty() {
                db::bulk::save_rows(self.db, &posts).await?;
            }
        }
        Ok(())
    }
}
