//! An import from file to commit. All the reading is done before the one writer is taken.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use super::{
    App, db, fault, heavy,
    sheets::{self, Incoming, Line, Reading},
    words,
};
use crate::plan::{
    Actor, CommandId, PostId, Result, Team, limits,
    sheets::{Choices, Import, Progress, Remark},
};

/// The imports under way in this process.
#[derive(Default)]
pub struct Running(Mutex<HashMap<CommandId, Progress>>);

impl Running {
    fn all(&self) -> MutexGuard<'_, HashMap<CommandId, Progress>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn progress(&self, id: CommandId) -> Progress {
        self.all().get(&id).copied().unwrap_or_default()
    }
}

#[derive(Clone)]
pub struct Upload {
    pub name: String,
    pub bytes: Arc<Vec<u8>>,
    pub choices: Choices,
}

/// What importing a file would do.
pub struct Proposal {
    pub reading: Reading,
    pub posts: Vec<Incoming>,
    pub team: Arc<Team>,
    last_import: i64,
}

/// What is left to do while holding the writer.
pub struct Prepared {
    pub posts: Vec<Incoming>,
    pub words: Vec<String>,
    /// The end of the imports that it has taken into account.
    pub last_import: i64,
}

impl App {
    pub(super) async fn propose_import(&self, upload: Upload) -> Result<Proposal> {
        let (team, last_import) = {
            let db = &mut *self.db.reader().await?;
            (self.db.team(db).await?, db::imports::last_position(db).await?)
        };
        let (now, reader_team) = (self.clock.now(), team.clone());
        let mut reading =
            heavy(move || sheets::read(&upload.bytes, &upload.choices, &reader_team, now)).await??;
        let mut lines = std::mem::take(&mut reading.lines).into_iter().peekable();
        while lines.peek().is_some() {
            self.keep_new(lines.by_ref().take(db::bulk::BATCH).collect(), &mut reading).await?;
        }
        heavy(move || Proposal { posts: reading.posts(&team, now), reading, team, last_import }).await
    }

    /// Puts back the lines that the plan does not have yet.
    async fn keep_new(&self, lines: Vec<Line>, reading: &mut Reading) -> Result<()> {
        let db = &mut *self.db.reader().await?;
        let fingerprints: Vec<&str> = lines.iter().map(|line| line.fingerprint.as_str()).collect();
        let known: HashSet<String> = db::imports::known(db, &fingerprints).await?.into_iter().collect();
        let ids: Vec<PostId> = lines.iter().filter_map(|line| line.id).collect();
        let held = if ids.is_empty() { Vec::new() } else { db::bulk::find(db, &ids).await? };
        let is_trashed: HashMap<PostId, bool> =
            held.iter().map(|post| (post.id, post.content.trashed)).collect();
        for mut line in lines {
            let reason = match line.id.and_then(|id| is_trashed.get(&id)) {
                _ if known.contains(&line.fingerprint) => "It was imported before.",
                Some(false) => "Its post is already in the plan, and an import never changes a post.",
                in_trash => {
                    line.id = line.id.filter(|_| in_trash.is_none());
                    reading.lines.push(line);
                    continue;
                }
            };
            reading.skipped.push(Remark { row: Some(line.row), message: reason.to_owned() });
        }
        Ok(())
    }

    /// Applied at most once for each `id`. Gives what `describe` makes of the proposal that was carried out, and
    /// the import unless there was nothing to add.
    pub(super) async fn import<T: Send + 'static>(
        &self,
        actor: Actor,
        id: CommandId,
        upload: Upload,
        describe: impl Fn(&Proposal) -> T + Send + Sync + 'static,
    ) -> Result<(T, Option<Import>)> {
        limits::check_text("name", &upload.name, limits::LINK)?;
        // In a task of its own, so that a caller who hangs up cannot stop it between committing and telling.
        let app = self.clone();
        let task = async move {
            let description = app.import_until_settled(&actor, id, &upload, describe).await;
            app.imports.all().remove(&id);
            Ok((description?, db::imports::find(&mut *app.db.reader().await?, id).await?))
        };
        tokio::spawn(task).await.map_err(fault)?
    }

    async fn import_until_settled<T>(
        &self,
        actor: &Actor,
        id: CommandId,
        upload: &Upload,
        describe: impl Fn(&Proposal) -> T,
    ) -> Result<T> {
        loop {
            let mut proposal = self.propose_import(upload.clone()).await?;
            proposal.reading.layout.question.take().map_or(Ok(()), Err)?;
            let description = describe(&proposal);
            let Proposal { posts, last_import, .. } = proposal;
            if posts.is_empty() || db::imports::find(&mut *self.db.reader().await?, id).await?.is_some() {
                return Ok(description);
            }
            let prepared = heavy(move || {
                let words = posts.iter().map(|new| words::of_post(&new.post.content)).collect();
                Prepared { posts, words, last_import }
            });
            let report = |progress| self.imports.all().extend([(id, progress)]);
            let name = upload.name.replace(char::is_control, " ");
            if self.commit_import(actor, id, &name, prepared.await?, report).await? {
                return Ok(description);
            }
        }
    }
}
