//! Commands that wait at the same time share a transaction, and so one wait for the disk. Each is still applied whole
//! or not at all, and none is answered before the commit.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use tokio::sync::oneshot;
use tracing::{Instrument, Span};

use super::apply::{Applied, apply};
use crate::{
    plan::{Actor, Code, Command, Outcome, Result},
    server::{Clock, db::Database, fault},
};

/// Bounds how long the first command waits for those after it.
const MOST_IN_A_COMMIT: usize = 16;

/// A database that takes this long to fail is away. Those in the queue are told so too, or each would wait as long again.
const SLOW_FAILURE: Duration = Duration::from_secs(5);

const SHARED_A_FAULT: &str =
    "Another change failed at the same moment, so this was not saved. Retrying is safe.";

pub struct Queue {
    db: Database,
    clock: Clock,
    waiting: Mutex<VecDeque<Waiting>>,
    turn: tokio::sync::Mutex<()>,
}

struct Waiting {
    actor: Actor,
    command: Command,
    /// Of its request. Another request's task may run it.
    span: Span,
    reply: oneshot::Sender<Result<Outcome>>,
}

impl Queue {
    pub fn new(db: &Database, clock: &Clock) -> Self {
        Self {
            db: db.clone(),
            clock: clock.clone(),
            waiting: Mutex::default(),
            turn: tokio::sync::Mutex::default(),
        }
    }

    fn waiting(&self) -> MutexGuard<'_, VecDeque<Waiting>> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next(&self) -> Option<Waiting> {
        self.waiting().pop_front()
    }

    pub async fn commit(self: &Arc<Self>, actor: Actor, command: Command) -> Result<Outcome> {
        let (reply, answer) = oneshot::channel();
        self.waiting().push_back(Waiting { actor, command, span: Span::current(), reply });
        // In a task of its own, so that a caller who hangs up cannot stop it between committing and telling. There
        // is a task for each command, and each takes at least one, so none is left waiting.
        tokio::spawn(self.clone().take_turn());
        answer.await.map_err(fault)?
    }

    async fn take_turn(self: Arc<Self>) {
        let _turn = self.turn.lock().await;
        let Some(first) = self.next() else { return };
        let (mut taken, mut results) = (vec![first], Vec::new());
        let started = Instant::now();
        if let Err(error) = self.commit_together(&mut taken, &mut results).await {
            if results.is_empty() && started.elapsed() > SLOW_FAILURE {
                taken.extend(self.waiting().drain(..));
            }
            // A fault is one command's, and those that shared its commit should be sent again.
            let (culprit, others) = (results.len(), Code::Unavailable.because(SHARED_A_FAULT));
            let blame = |index| {
                if error.code == Code::Fault && culprit < taken.len() && index != culprit {
                    &others
                } else {
                    &error
                }
            };
            results = (0..taken.len()).map(|index| Err(blame(index).clone())).collect();
        }
        for (Waiting { reply, .. }, result) in taken.into_iter().zip(results) {
            // The sender may have hung up.
            let _ = reply.send(result);
        }
    }

    /// Fails only if the database does, and then no result stands: a later one may rest on an earlier change.
    async fn commit_together(
        &self,
        taken: &mut Vec<Waiting>,
        results: &mut Vec<Result<Outcome>>,
    ) -> Result<()> {
        let mut transaction = self.db.begin().await?;
        while let Some(Waiting { actor, command, span, .. }) = taken.get(results.len()) {
            let is_first = results.is_empty();
            if !is_first {
                transaction.begin_part().await?;
            }
            let (is_logged, result) = match apply(&self.db, &self.clock, &mut transaction, actor, command)
                .instrument(span.clone())
                .await
            {
                Ok(Applied::Logged(outcome)) => (true, Ok(outcome)),
                Ok(Applied::Unlogged(outcome)) => (false, Ok(outcome)),
                Err(error) if transaction.has_failed() => return Err(error),
                Err(error) => (false, Err(error)),
            };
            // The next command would put settings that are not yet committed into `Database::team`'s cache.
            let changed_team = is_logged && result.as_ref().is_ok_and(|outcome| outcome.team.is_some());
            results.push(result);
            if !is_first {
                transaction.end_part(is_logged).await?;
            } else if !is_logged {
                return Ok(());
            }
            if !changed_team
                && taken.len() < MOST_IN_A_COMMIT
                && let Some(next) = self.next()
            {
                taken.push(next);
            }
        }
        self.db.commit_and_announce(transaction).await
    }
}
