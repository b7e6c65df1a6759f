//! Commits an import: however many posts, one transaction and one entry in the log.

use super::{
    Planner,
    work::{Origin, Work},
};
use crate::{
    plan::{Actor, CommandId, Error, Post, Result, Role, change::Extras},
    server::{
        db,
        sheets::{Incoming, Memory, Spellings, again::Changed},
    },
    wire::sheets::{Addition, Progress},
};

/// What is left to do while holding the writer.
pub struct PreparedImport {
    pub posts: Vec<Incoming>,
    /// Of each of `posts`.
    pub words: Vec<String>,
    pub updates: Vec<Changed>,
    pub memory: Memory,
    pub accounts: Vec<Addition>,
    /// Of the team that those were worked out for.
    pub team_revision: u32,
    /// The end of the imports that it has taken into account.
    pub last_import: i64,
}

impl Planner {
    /// `false`, with nothing changed, if another import has landed since this one was prepared, a post that it
    /// updates has been edited, or the team that it adds accounts to has changed.
    pub async fn commit_import(
        &self,
        actor: &Actor,
        id: CommandId,
        file: &str,
        prepared: PreparedImport,
        report: impl Fn(Progress),
    ) -> Result<bool> {
        let mut transaction = self.db.begin().await?;
        let position = db::counters::next_position(&mut transaction).await?;
        let (db, now) = (&mut *transaction, self.clock.now());
        if db::imports::last_position(db).await? != prepared.last_import {
            return Ok(false);
        }
        if db::log::position_of(db, id).await?.is_some() {
            return Err(Error::invalid("id", "Another command has that id."));
        }
        let team = self.db.team(db).await?;
        if !prepared.accounts.is_empty() && team.revision != prepared.team_revision {
            return Ok(false);
        }
        let mut work = Work::new(db, actor, now, position, team);
        work.check_role(Role::Editor)?;
        for Addition { key, name, handle } in &prepared.accounts {
            work.check_role(Role::Admin)?;
            // An account that has posts is somebody's already, whatever another team's export calls it.
            let (name, handle) = if db::posts::is_account_in_use(work.db, *key).await? {
                ("", "")
            } else {
                (&**name, &**handle)
            };
            work.team.settings.adopt_account(*key, name, handle)?;
        }
        let (added, updated) = (prepared.posts.len(), prepared.updates.len());
        let total = added + updated;
        let (mut posts, mut spellings) = (prepared.posts.into_iter(), Spellings::default());
        for words in prepared.words.chunks(db::bulk::BATCH) {
            work.add(posts.by_ref().take(words.len()).collect(), words, &mut spellings).await?;
            report(Progress { done: work.changes.len(), total });
        }

        for update in prepared.updates {
            if !work.update(update, &mut spellings).await? {
                return Ok(false);
            }
            report(Progress { done: work.changes.len(), total });
        }

        work.log(Origin::of(id)).await?;
        db::imports::add(db, position, file, added, updated, &prepared.memory).await?;
        if total > db::bulk::BATCH {
            db::bulk::refresh_statistics(db).await?;
        }
        self.db.commit_and_announce(transaction).await?;
        Ok(true)
    }
}

impl Work<'_> {
    /// The team's labels may have changed since the file was read, so each name is looked up again, once.
    async fn add(&mut self, batch: Vec<Incoming>, words: &[String], spellings: &mut Spellings) -> Result<()> {
        let (mut posts, mut rows) = (Vec::new(), Vec::new());
        for (Incoming { mut post, rows: its_rows, .. }, number) in
            batch.into_iter().zip(db::posts::next_number(self.db).await?..)
        {
            let mut content = std::mem::take(&mut post.content);
            for label in &mut content.labels {
                *label = spellings.adopt(label, &mut self.team.settings)?;
            }
            if let Some(change) = post.revise(content, Extras::default(), self.actor) {
                self.changes.push(change);
            }
            rows.extend(its_rows.into_iter().map(|(_, fingerprint)| (fingerprint, number)));
            posts.push(Post { number, ..post });
        }
        db::bulk::insert(self.db, &posts, words).await?;
        db::imports::add_rows(self.db, self.position, &rows).await
    }

    /// `false` if the post is no longer as it was read.
    async fn update(&mut self, update: Changed, spellings: &mut Spellings) -> Result<bool> {
        let Changed { rows, post: seen, mut content, .. } = update;
        let post = db::posts::get(self.db, seen.id).await?;
        if post.changed != seen.changed {
            return Ok(false);
        }
        for label in &mut content.labels {
            *label = spellings.adopt(label, &mut self.team.settings)?;
        }
        self.save(&post, content, Extras::default()).await?;
        let rows: Vec<_> = rows.into_iter().map(|(_, fingerprint)| (fingerprint, post.number)).collect();
        db::imports::add_rows(self.db, self.position, &rows).await.map(|()| true)
    }
}
