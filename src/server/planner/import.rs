//! Commits an import: however many posts, one transaction and one entry in the log.

use super::{Work, check_role, settings};
use crate::{
    plan::{
        Action, Actor, Command, CommandId, Error, Post, Result, Role, Team, change::Extras, sheets::Progress,
    },
    server::{
        App, db,
        imports::Prepared,
        sheets::{Incoming, Spellings},
    },
};

impl App {
    /// `false`, with nothing changed, if another import has landed since this one was prepared.
    pub(in crate::server) async fn commit_import(
        &self,
        actor: &Actor,
        id: CommandId,
        file: &str,
        prepared: Prepared,
        report: impl Fn(Progress),
    ) -> Result<bool> {
        let mut transaction = self.db.begin().await?;
        let position = db::next_position(&mut transaction).await?;
        let (db, now) = (&mut *transaction, self.clock.now());
        if db::imports::last_position(db).await? != prepared.last_import {
            return Ok(false);
        }
        if db::log::position_of(db, id).await?.is_some() {
            return Err(Error::invalid("id", "Another command has that id."));
        }
        let before = self.db.team(db).await?;
        check_role(&before, actor, Role::Editor)?;
        let mut work = Work::new(db, actor, now, Team::clone(&before));
        let total = prepared.posts.len();
        let (mut posts, mut spellings) = (prepared.posts.into_iter(), Spellings::default());
        for words in prepared.words.chunks(db::bulk::BATCH) {
            work.add(posts.by_ref().take(words.len()).collect(), words, position, &mut spellings).await?;
            report(Progress { done: work.changes.len(), total });
        }

        let Work { mut team, changes, .. } = work;
        let settings = settings::difference(&before.settings, &team.settings);
        if settings.is_some() {
            team.revision += 1;
            db::team::save(db, &team).await?;
        }
        // The log keeps what a command did, not its steps.
        let command = &Command { id, action: Action::Posts(Vec::new()), tool: None };
        let entry = db::log::Entry {
            position,
            at: now,
            command,
            actor,
            fingerprint: None,
            settings,
            changes: &changes,
            undone: &[],
        };
        db::log::append(db, entry).await?;
        db::imports::add(db, position, file, total).await?;
        if total > db::bulk::BATCH {
            db::bulk::refresh_statistics(db).await?;
        }
        self.finish(transaction).await?;
        Ok(true)
    }
}

impl Work<'_> {
    /// The team's labels may have changed since the file was read, so each name is looked up again, once.
    async fn add(
        &mut self,
        batch: Vec<Incoming>,
        words: &[String],
        position: i64,
        spellings: &mut Spellings,
    ) -> Result<()> {
        let (mut posts, mut rows) = (Vec::new(), Vec::new());
        for (Incoming { mut post, fingerprints, .. }, number) in
            batch.into_iter().zip(db::posts::next_number(self.db).await?..)
        {
            let mut content = std::mem::take(&mut post.content);
            for label in &mut content.labels {
                *label = spellings.adopt(label, &mut self.team.settings)?;
            }
            self.changes.extend(post.revise(content, Extras::default(), self.actor));
            rows.extend(fingerprints.into_iter().map(|fingerprint| (fingerprint, number)));
            posts.push(Post { number, ..post });
        }
        db::bulk::insert(self.db, &posts, words).await?;
        db::imports::add_rows(self.db, position, &rows).await
    }
}
