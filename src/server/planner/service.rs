//! The service's state, and the ways to hand it a command.

use std::{sync::Arc, time::Duration};

use tokio::sync::Notify;

use super::{
    queue::Queue,
    relabelling,
    work::{Origin, Work},
};
use crate::{
    plan::{Action, Actor, Command, CommandId, Outcome, Result, Role, limits},
    server::{
        Clock,
        db::{self, Database, merging::Tidiness},
    },
};

/// Between the parts of a command. It lets in a writer from another process, which does not queue with ours.
const PAUSE: Duration = Duration::from_millis(30);
/// For parts that another instance has left, or that have failed.
const POLL_EVERY: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Planner {
    pub(super) db: Database,
    pub(super) clock: Clock,
    queue: Arc<Queue>,
    has_later_parts: Arc<Notify>,
}

impl Planner {
    pub fn new(db: &Database, clock: &Clock) -> Self {
        Self {
            db: db.clone(),
            clock: clock.clone(),
            queue: Arc::new(Queue::new(db, clock)),
            has_later_parts: Arc::default(),
        }
    }

    pub async fn execute(&self, actor: Actor, role: Role, command: Command) -> Result<Outcome> {
        role.require(command.action.needs())?;
        let outcome = self.queue.commit(actor, command).await?;
        if outcome.unlisted > 0 {
            self.has_later_parts.notify_one();
        }
        Ok(abridged(outcome))
    }

    /// For a sender that never retries.
    pub async fn perform(&self, actor: Actor, action: Action) -> Result<Outcome> {
        let command = Command { id: CommandId::from_random(rand::random()), action, tool: None };
        self.execute(actor, Role::Admin, command).await
    }

    /// Goes on with a change to a label on many posts whenever there is one. Never ends.
    pub async fn run_later_parts(&self) {
        loop {
            // A failure has been logged, and the next round tries again.
            while let Ok(Some(was_last)) = self.run_the_next_part().await {
                tokio::time::sleep(PAUSE).await;
                let tidiness = if was_last { Tidiness::Thorough } else { Tidiness::Rough };
                // To the end, or the next parts would delete the rows under a merge, and its steps would grow long.
                while let Ok(true) = self.db.merge_some_words(tidiness).await {
                    tokio::time::sleep(PAUSE).await;
                }
            }
            tokio::select! {
                () = self.has_later_parts.notified() => {}
                () = tokio::time::sleep(POLL_EVERY) => {}
            }
        }
    }

    /// Returns whether it was the last, if there was one.
    async fn run_the_next_part(&self) -> Result<Option<bool>> {
        if relabelling::unfinished(&mut *self.db.reader().await?).await?.is_none() {
            return Ok(None);
        }
        let mut transaction = self.db.begin().await?;
        let position = db::counters::next_position(&mut transaction).await?;
        let Some(left) = relabelling::unfinished(&mut transaction).await? else { return Ok(None) };
        let (actor, part_of) = (left.actor.clone(), Some(left.whole));
        let team = self.db.team(&mut transaction).await?;
        let mut work = Work::new(&mut transaction, &actor, self.clock.now(), position, team);
        let was_last = work.relabel_a_part(left).await?;
        work.log(Origin { part_of, ..Origin::of(CommandId::from_random(rand::random())) }).await?;
        self.db.commit_and_announce(transaction).await?;
        Ok(Some(was_last))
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
