//! Runs commands: the rows and their log entry commit together, or not at all.

mod agent;
mod import;
mod queue;
mod relabel;
mod settings;
mod steps;
mod undo;
mod versions;
mod write_limit;

use std::sync::Arc;

pub use agent::Agent;
pub use import::PreparedImport;
use queue::Applied;
pub use queue::Queue;
use sha2::{Digest, Sha256};
pub use versions::restored;
pub use write_limit::WriteLimit;

use super::{App, db, fault, turns::SEARCHES};
use crate::plan::{
    Action, Actor, Command, CommandId, Content, Error, Instant, Op, Outcome, Page, Post, Result, Role,
    Search, Skipped, Team, Warning, WarningCode,
    change::{Change, Diff, Extras},
    limits,
};

/// How long a tool call that made posts counts as a retry when it comes again.
const RETRY_SECONDS: i64 = 600;

/// A command's transaction, and what it has done so far.
struct Work<'a> {
    db: &'a mut db::Connection,
    actor: &'a Actor,
    now: Instant,
    /// Where its log entry will be.
    position: i64,
    team_before: Arc<Team>,
    team: Team,
    posts: Vec<Arc<Post>>,
    changes: Vec<Change>,
    warnings: Vec<Warning>,
    skipped: Vec<Skipped>,
    /// The log entries that it undoes.
    undone: Vec<i64>,
    closes_a_run: bool,
    /// How many posts later parts of it will change.
    still_to_change: usize,
}

/// What a log entry says of its command, besides what that did.
struct Origin<'a> {
    id: CommandId,
    tool: Option<&'a str>,
    fingerprint: Option<&'a str>,
    part_of: Option<i64>,
}

impl Origin<'_> {
    fn of(id: CommandId) -> Self {
        Self { id, tool: None, fingerprint: None, part_of: None }
    }
}

impl App {
    pub async fn execute(&self, actor: Actor, role: Role, command: Command) -> Result<Outcome> {
        role.require(command.action.needs())?;
        let outcome = self.commit(actor, command).await?;
        if outcome.unlisted > 0 {
            self.queue.has_left_work.notify_one();
        }
        Ok(abridged(outcome))
    }

    pub(super) async fn search(&self, search: &Search, team: &Team) -> Result<Page> {
        let _turn = if search.query.is_empty() { None } else { Some(SEARCHES.take().await?) };
        db::search::page(&mut *self.db.reader().await?, search, team, self.clock.now()).await
    }

    /// For a sender that never retries.
    pub async fn perform(&self, actor: Actor, action: Action) -> Result<Outcome> {
        let command = Command { id: CommandId::from_random(rand::random()), action, tool: None };
        self.execute(actor, Role::Admin, command).await
    }

    async fn apply(&self, db: &mut db::Connection, actor: &Actor, command: &Command) -> Result<Applied> {
        let fingerprint = fingerprint(actor, command)?;
        let (position, now) = (db::next_position(db).await?, self.clock.now());

        if let Some(earlier) = db::log::position_of(db, command.id).await? {
            let (team, changes) = (self.db.team(db).await?, db::log::changes_at(db, earlier).await?);
            let ids = match &command.action {
                _ if changes.len() > limits::STEPS_IN_A_COMMAND => Vec::new(),
                Action::Posts(steps) => steps.iter().map(|step| step.post).collect(),
                Action::Settings(_) => Vec::new(),
                _ => changes.iter().map(|change| change.post).collect(),
            };
            let posts = posts_of(db, ids).await?;
            return Ok(Applied::Unlogged(Outcome {
                logged: Some(command.id),
                posts,
                changes,
                team: Some(team),
                ..Outcome::default()
            }));
        }
        if let Some(fingerprint) = &fingerprint
            && let Some(twin) = db::log::untouched_twin(db, fingerprint, now.plus(-RETRY_SECONDS)).await?
        {
            return made_before(db, twin).await.map(Applied::Unlogged);
        }

        let before = self.db.team(db).await?;
        check_role(&before, actor, command.action.needs())?;
        let mut work = Work::new(db, actor, now, position, before);
        match &command.action {
            Action::Posts(steps) => work.take_steps(steps, false).await?,
            Action::Each(steps) => work.take_steps(steps, true).await?,
            Action::Undo { commands, overwrite_up_to } => {
                work.undo_commands(commands, *overwrite_up_to).await?
            }
            Action::UndoRun { run, overwrite_up_to } => work.undo_run(*run, *overwrite_up_to).await?,
            Action::KeepRun(run) => work.keep_run(*run).await?,
            Action::Settings(change) => work.change_settings(change).await?,
        }
        if work.changes.is_empty() && !work.has_changed_settings() {
            work.warnings.push(WarningCode::Unchanged.because("It was already so; nothing changed."));
            // An undo with nothing left to take back is still logged, so that the activity stops offering it.
            if work.undone.is_empty() && !work.closes_a_run {
                return Ok(Applied::Unlogged(work.into_outcome(None)));
            }
        }
        let (tool, fingerprint) = (command.tool.as_deref(), fingerprint.as_deref());
        work.log(Origin { tool, fingerprint, ..Origin::of(command.id) }).await?;
        Ok(Applied::Logged(work.into_outcome(Some(command.id))))
    }
}

impl<'a> Work<'a> {
    fn new(
        db: &'a mut db::Connection,
        actor: &'a Actor,
        now: Instant,
        position: i64,
        team: Arc<Team>,
    ) -> Self {
        Self {
            db,
            actor,
            now,
            position,
            team: Team::clone(&team),
            team_before: team,
            posts: Vec::new(),
            changes: Vec::new(),
            warnings: Vec::new(),
            skipped: Vec::new(),
            undone: Vec::new(),
            closes_a_run: false,
            still_to_change: 0,
        }
    }

    fn has_changed_settings(&self) -> bool {
        self.team.settings != self.team_before.settings
    }

    /// Saves the settings if they have changed, and adds the log's entry for all that has been done.
    async fn log(&mut self, Origin { id, tool, fingerprint, part_of }: Origin<'_>) -> Result<()> {
        let settings = settings::difference(&self.team_before.settings, &self.team.settings);
        if settings.is_some() {
            self.team.revision += 1;
            db::team::save(self.db, &self.team).await?;
        }
        let entry = db::log::Entry {
            position: self.position,
            at: self.now,
            id,
            tool,
            actor: self.actor,
            fingerprint,
            settings,
            changes: &self.changes,
            undone: &self.undone,
            part_of,
        };
        db::log::append(self.db, entry).await?;
        if tool.is_some() {
            db::runs::extend(self.db, self.actor, self.position, self.now).await?;
        }
        Ok(())
    }

    fn into_outcome(self, logged: Option<CommandId>) -> Outcome {
        let team = self.has_changed_settings().then(|| Arc::new(self.team));
        let Self { posts, changes, warnings, skipped, still_to_change, .. } = self;
        Outcome { logged, posts, changes, unlisted: still_to_change, warnings, skipped, team }
    }

    /// Stores `content` as the next revision of `before`, if that changes anything.
    async fn save(&mut self, before: &Post, content: Content, extras: Extras<'_>) -> Result<Arc<Post>> {
        let mut post = before.clone();
        let Some(change) = post.revise(content, extras, self.actor) else { return Ok(Arc::new(post)) };
        self.store(before, post, change).await
    }

    async fn store(&mut self, before: &Post, mut post: Post, change: Change) -> Result<Arc<Post>> {
        if before.revision == 0 {
            post.number = db::posts::next_number(self.db).await?;
        }
        if change.diffs.iter().any(|diff| matches!(diff, Diff::Text(..))) {
            post.count_lengths();
        }
        if before.content.is_approved() && !post.content.is_approved() && post.written != before.written {
            let message = format!(
                "“{}” was approved. Its copy or images changed, so it needs review again.",
                post.heading()
            );
            self.warnings.push(WarningCode::ApprovalCleared.because(message));
        }
        if !post.content.trashed {
            // One that it had already may have been renamed a moment ago, and must not come back.
            for label in &post.content.labels {
                if before.content.trashed || !before.content.labels.contains(label) {
                    self.adopt_label(label).await?;
                }
            }
        }
        db::posts::save(self.db, before, &post).await?;
        self.changes.push(change);
        Ok(Arc::new(post))
    }
}

/// Undoing an import or renaming a label can change the whole plan.
fn abridged(outcome: Outcome) -> Outcome {
    match outcome.changes.len() {
        ..=limits::STEPS_IN_A_COMMAND if outcome.unlisted == 0 => outcome,
        done => {
            Outcome { posts: Vec::new(), changes: Vec::new(), unlisted: done + outcome.unlisted, ..outcome }
        }
    }
}

/// The sender may have lost their role while the request was on its way.
fn check_role(team: &Team, actor: &Actor, needed: Role) -> Result<()> {
    actor.user.map_or(Ok(()), |user| team.person(user).ok_or_else(Error::signed_out)?.role.require(needed))
}

/// For a tool call that only makes posts: a hash of who asked for what, leaving out the new ids.
fn fingerprint(actor: &Actor, command: &Command) -> Result<Option<String>> {
    let ops: Vec<&Op> = command.action.steps().iter().map(|step| &step.op).collect();
    if command.tool.is_none() || ops.is_empty() || !ops.iter().all(|op| matches!(op, Op::Create(_))) {
        return Ok(None);
    }
    Ok(Some(hex::encode(Sha256::digest(serde_json::to_vec(&(actor.user, ops)).map_err(fault)?))))
}

async fn made_before(db: &mut db::Connection, position: i64) -> Result<Outcome> {
    let ids = db::log::changes_at(db, position).await?.iter().map(|change| change.post).collect();
    let warning = WarningCode::Duplicate
        .because("The same call came a moment ago. This is what it made; nothing was added.");
    Ok(Outcome { posts: posts_of(db, ids).await?, warnings: vec![warning], ..Outcome::default() })
}

async fn posts_of(db: &mut db::Connection, ids: Vec<crate::plan::PostId>) -> Result<Vec<Arc<Post>>> {
    let mut posts = Vec::new();
    for id in ids {
        posts.push(Arc::new(db::posts::find(db, id).await?.ok_or_else(Error::no_such_post)?));
    }
    Ok(posts)
}
