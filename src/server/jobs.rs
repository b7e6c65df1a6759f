//! Runs the jobs that are due, on every instance. A job that was cut short runs again, so each must bear that.

use std::{collections::HashMap, time::Duration};

use tokio::task::{Id, JoinSet};
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use super::{
    Clock,
    db::{self, Database, jobs::Lease},
};
use crate::plan::{Instant, Result};

const LOOK_EVERY: Duration = Duration::from_millis(200);
/// How long the jobs of an instance that has died wait for another.
const LEASE_SECONDS: i64 = 30;
const EXTEND_EVERY_SECONDS: i64 = 10;
const MOST_IN_A_LANE: usize = 8;
/// After a failure of the server's own.
const RETRY_SECONDS: i64 = 5;

pub struct Worker {
    db: Database,
    clock: Clock,
    running: JoinSet<()>,
    leases: HashMap<Id, Lease>,
    extended_at: Instant,
}

impl Worker {
    pub fn new(db: &Database, clock: &Clock) -> Self {
        let (running, leases) = (JoinSet::new(), HashMap::new());
        Self { db: db.clone(), clock: clock.clone(), running, leases, extended_at: clock.now() }
    }

    /// `run` says when a job is due again, if it is. Once `stopping`, the jobs that have begun are finished.
    pub async fn work<F>(mut self, stopping: &CancellationToken, run: impl Fn(Lease) -> F)
    where
        F: Future<Output = Result<Option<Instant>>> + Send + 'static,
    {
        while !stopping.is_cancelled() {
            // A failure has been logged, and the next round tries again.
            for lease in self.take_what_is_due().await.unwrap_or_default() {
                let (db, clock, job) = (self.db.clone(), self.clock.clone(), run(lease));
                let whole = async move {
                    let outcome = job.await;
                    // If this fails, the lease runs out.
                    let _ = end(&db, lease, outcome, clock.now()).await;
                };
                let span = tracing::info_span!("job", task = ?lease.task);
                self.leases.insert(self.running.spawn(whole.instrument(span)).id(), lease);
            }
            tokio::select! {
                () = stopping.cancelled() => {}
                () = tokio::time::sleep(LOOK_EVERY.min(self.clock.until_next_second())) => {}
                Some(ended) = self.running.join_next_with_id() => self.forget(ended),
            }
            while let Some(ended) = self.running.try_join_next_with_id() {
                self.forget(ended);
            }
        }
        while self.running.join_next().await.is_some() {}
    }

    fn forget(&mut self, ended: Result<(Id, ()), tokio::task::JoinError>) {
        self.leases.remove(&ended.map_or_else(|panicked| panicked.id(), |(id, ())| id));
    }

    async fn take_what_is_due(&mut self) -> Result<Vec<Lease>> {
        let now = self.clock.now();
        self.extend_leases(now).await?;
        let mut in_lane = HashMap::<String, usize>::new();
        for lease in self.leases.values() {
            *in_lane.entry(lease.task.lane()).or_default() += 1;
        }
        let full =
            in_lane.iter().filter(|(_, count)| **count >= MOST_IN_A_LANE).map(|(lane, _)| lane.clone());
        let full: Vec<String> = full.collect();
        let due = db::jobs::due(&mut *self.db.reader().await?, now, &full).await?;
        if due.is_empty() {
            return Ok(Vec::new());
        }
        let (mut transaction, mut taken) = (self.db.writer().await?, Vec::new());
        for task in due {
            let count = in_lane.entry(task.lane()).or_default();
            if *count < MOST_IN_A_LANE {
                taken.extend(db::jobs::take(&mut transaction, task, now, now.plus(LEASE_SECONDS)).await?);
                *count += 1;
            }
        }
        transaction.commit().await?;
        Ok(taken)
    }

    async fn extend_leases(&mut self, now: Instant) -> Result<()> {
        if (0..EXTEND_EVERY_SECONDS).contains(&(now.0 - self.extended_at.0)) {
            return Ok(());
        }
        if !self.leases.is_empty() {
            let mut transaction = self.db.writer().await?;
            for lease in self.leases.values() {
                lease.extend(&mut transaction, now.plus(LEASE_SECONDS)).await?;
            }
            transaction.commit().await?;
        }
        self.extended_at = now;
        Ok(())
    }
}

async fn end(db: &Database, lease: Lease, outcome: Result<Option<Instant>>, now: Instant) -> Result<()> {
    let mut transaction = db.writer().await?;
    match outcome {
        Ok(again) => lease.end(&mut transaction, again).await?,
        Err(_) => lease.fail(&mut transaction, now, now.plus(RETRY_SECONDS)).await?,
    }
    Ok(transaction.commit().await?)
}
