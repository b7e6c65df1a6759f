//! Applies one command, unless it is a repeat.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::work::{Origin, Work};
use crate::{
    plan::{Action, Actor, Command, Error, Op, Outcome, Post, PostId, Result, WarningCode, limits},
    server::{
        Clock,
        db::{self, Database},
        fault,
    },
};

/// How long a tool call that made posts counts as a retry when it comes again.
const RETRY_SECONDS: i64 = 600;

/// What a command did in its transaction.
pub enum Applied {
    Logged(Outcome),
    /// It was a repeat, or changed nothing.
    Unlogged(Outcome),
}

pub async fn apply(
    database: &Database,
    clock: &Clock,
    db: &mut db::Connection,
    actor: &Actor,
    command: &Command,
) -> Result<Applied> {
    let fingerprint = fingerprint(actor, command)?;
    let (position, now) = (db::counters::next_position(db).await?, clock.now());

    if let Some(earlier) = db::log::position_of(db, command.id).await? {
        let (team, changes) = (database.team(db).await?, db::log::changes_at(db, earlier).await?);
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
        && let Some(duplicate) =
            db::log::untouched_duplicate(db, fingerprint, now.plus(-RETRY_SECONDS)).await?
    {
        return made_before(db, duplicate).await.map(Applied::Unlogged);
    }

    let team = database.team(db).await?;
    let mut work = Work::new(db, actor, now, position, team);
    work.check_role(command.action.needs())?;
    match &command.action {
        Action::Posts(steps) => work.take_steps(steps, false).await?,
        Action::Each(steps) => work.take_steps(steps, true).await?,
        Action::Undo { commands, overwrite_up_to } => work.undo_commands(commands, *overwrite_up_to).await?,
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

/// Leaves out those that have been erased, unless all have.
async fn posts_of(db: &mut db::Connection, ids: Vec<PostId>) -> Result<Vec<Arc<Post>>> {
    let mut posts = Vec::new();
    for id in &ids {
        match db::posts::find(db, *id).await? {
            Some(post) => posts.push(Arc::new(post)),
            None if db::erasures::is_erased(db, *id).await? => {}
            None => return Err(Error::no_such_post()),
        }
    }
    if posts.is_empty() && !ids.is_empty() { Err(Error::erased()) } else { Ok(posts) }
}
