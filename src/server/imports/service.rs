//! An import from file to commit. All the reading is done before the one writer is taken.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tracing::Instrument;

use super::proposal::{Proposal, Proposer, Upload};
use crate::{
    plan::{Actor, CommandId, Result, limits},
    server::{
        Clock,
        db::{self, Database},
        fault,
        planner::{Planner, PreparedImport},
        words,
    },
    wire::sheets::{Import, Progress},
};

#[derive(Clone)]
pub struct Imports {
    db: Database,
    clock: Clock,
    planner: Planner,
    /// Those under way in this process.
    running: Arc<Mutex<HashMap<CommandId, Progress>>>,
}

impl Imports {
    pub fn new(db: &Database, clock: &Clock, planner: &Planner) -> Self {
        Self { db: db.clone(), clock: clock.clone(), planner: planner.clone(), running: Arc::default() }
    }

    fn running(&self) -> MutexGuard<'_, HashMap<CommandId, Progress>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn progress(&self, id: CommandId) -> Progress {
        self.running().get(&id).copied().unwrap_or_default()
    }

    /// The latest first.
    pub async fn recent(&self) -> Result<Vec<Import>> {
        db::imports::recent(&mut *self.db.reader().await?).await
    }

    /// Changes nothing.
    pub async fn propose(&self, upload: Upload) -> Result<Proposal> {
        Proposer { db: &self.db, now: self.clock.now() }.propose(upload).await
    }

    /// Applied at most once for each `id`. Gives what `describe` makes of the proposal that was carried out, and
    /// the import unless there was nothing to do.
    pub async fn run<T: Send + 'static>(
        &self,
        actor: Actor,
        id: CommandId,
        upload: Upload,
        describe: impl Fn(&Proposal) -> T + Send + Sync + 'static,
    ) -> Result<(T, Option<Import>)> {
        limits::check_text("name", &upload.name, limits::LINK)?;
        // In a task of its own, so that a caller who hangs up cannot stop it between committing and telling.
        let imports = self.clone();
        let task = async move {
            let description = imports.run_until_committed(&actor, id, &upload, describe).await;
            imports.running().remove(&id);
            Ok((description?, db::imports::find(&mut *imports.db.reader().await?, id).await?))
        };
        tokio::spawn(task.in_current_span()).await.map_err(fault)?
    }

    /// Starts again if the plan changes under the proposal.
    async fn run_until_committed<T>(
        &self,
        actor: &Actor,
        id: CommandId,
        upload: &Upload,
        describe: impl Fn(&Proposal) -> T,
    ) -> Result<T> {
        loop {
            let mut proposal = self.propose(upload.clone()).await?;
            if let Some(question) = proposal.reading.layout.question.take() {
                return Err(question);
            }
            let description = describe(&proposal);
            let Proposal { posts, changed: mut updates, memory, accounts, team, last_import, .. } = proposal;
            updates.retain(|changed| changed.is_to_be_updated);
            if (posts.is_empty() && updates.is_empty())
                || db::imports::find(&mut *self.db.reader().await?, id).await?.is_some()
            {
                return Ok(description);
            }
            let prepared = upload.turn.run(move || {
                let words = posts.iter().map(|new| words::of_post(&new.post.content)).collect();
                PreparedImport {
                    posts,
                    words,
                    updates,
                    memory,
                    accounts,
                    team_revision: team.revision,
                    last_import,
                }
            });
            let report = |progress| {
                self.running().insert(id, progress);
            };
            let name = upload.name.replace(char::is_control, " ");
            if self.planner.commit_import(actor, id, &name, prepared.await?, report).await? {
                return Ok(description);
            }
        }
    }
}
