//! Background work. A job is added in the transaction that causes it, and one worker at a time holds its lease.

use serde::{Deserialize, Serialize};

use super::{
    Connection,
    convert::{from_json, to_json},
    sql::{self, QueryBuilder},
};
use crate::plan::{AccountKey, Instant, PostId, Result};

/// Its JSON is the job's key, so its form must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Deliver(PostId, AccountKey),
    /// Finds out whether the account's connection works, and ends the go-aheads that were given for another.
    CheckConnection(AccountKey),
}

impl Task {
    pub fn lane(self) -> String {
        match self {
            Self::Deliver(_, account) | Self::CheckConnection(account) => account.to_string(),
        }
    }
}

/// A job that this worker has taken.
#[derive(Clone, Copy)]
pub struct Lease {
    pub task: Task,
    token: i64,
}

/// Whoever was running that task loses its lease, so that it starts afresh.
pub async fn schedule(db: &mut Connection, task: Task, at: Instant) -> Result<()> {
    let upsert = sql::query(
        "INSERT INTO jobs (task, lane, run_at) VALUES ($1, $2, $3)
         ON CONFLICT (task) DO UPDATE SET run_at = excluded.run_at, lease = NULL, failing_since = NULL",
    );
    Ok(upsert.bind(to_json(&task)?).bind(task.lane()).bind(at.0).brief().execute(db).await?)
}

pub async fn cancel(db: &mut Connection, task: Task) -> Result<()> {
    Ok(sql::query("DELETE FROM jobs WHERE task = $1").bind(to_json(&task)?).brief().execute(db).await?)
}

/// The longest waiting first.
pub async fn due(db: &mut Connection, now: Instant, full_lanes: &[String]) -> Result<Vec<Task>> {
    let mut query = QueryBuilder::new("SELECT task FROM jobs WHERE run_at <= ");
    query.push_bind(now.0);
    if !full_lanes.is_empty() {
        query.push(" AND lane NOT").push_in(full_lanes);
    }
    let tasks: Vec<String> =
        query.push(" ORDER BY run_at LIMIT 200").build_query_scalar().brief().fetch_all(db).await?;
    tasks.iter().map(|task| from_json(task)).collect()
}

/// `None` if another worker was quicker.
pub async fn take(db: &mut Connection, task: Task, now: Instant, until: Instant) -> Result<Option<Lease>> {
    let token = rand::random();
    let update =
        sql::query("UPDATE jobs SET lease = $1, run_at = $2 WHERE task = $3 AND run_at <= $4 RETURNING task");
    let taken = update.bind(token).bind(until.0).bind(to_json(&task)?).bind(now.0).brief();
    Ok(taken.fetch_optional(db).await?.map(|()| Lease { task, token }))
}

/// Since when the job that has waited longest has been due, or failing.
pub async fn waiting_since(db: &mut Connection) -> Result<Option<Instant>> {
    let earliest: Option<i64> = sql::query_scalar(
        "SELECT MIN(since) FROM (
             SELECT MIN(run_at) AS since FROM jobs
             UNION ALL SELECT MIN(failing_since) FROM jobs WHERE failing_since IS NOT NULL
         ) AS earliest",
    )
    .brief()
    .fetch_one(db)
    .await?;
    Ok(earliest.map(Instant))
}

impl Lease {
    /// In a writer's transaction, the answer holds until the commit.
    pub async fn is_held(self, db: &mut Connection) -> Result<bool> {
        let query = sql::query("SELECT task FROM jobs WHERE task = $1 AND lease = $2");
        Ok(query.bind(to_json(&self.task)?).bind(self.token).brief().fetch_optional(db).await?.is_some())
    }

    pub async fn extend(self, db: &mut Connection, until: Instant) -> Result<()> {
        let update = sql::query("UPDATE jobs SET run_at = $1 WHERE task = $2 AND lease = $3");
        Ok(update.bind(until.0).bind(to_json(&self.task)?).bind(self.token).brief().execute(db).await?)
    }

    pub async fn fail(self, db: &mut Connection, now: Instant, again: Instant) -> Result<()> {
        let update = sql::query(
            "UPDATE jobs SET run_at = $1, lease = NULL, failing_since = COALESCE(failing_since, $2)
             WHERE task = $3 AND lease = $4",
        );
        Ok(update
            .bind(again.0)
            .bind(now.0)
            .bind(to_json(&self.task)?)
            .bind(self.token)
            .brief()
            .execute(db)
            .await?)
    }

    /// The job runs again at `again`, or is done. Nothing happens if the lease has been lost.
    pub async fn end(self, db: &mut Connection, again: Option<Instant>) -> Result<()> {
        match again {
            _ if !self.is_held(db).await? => Ok(()),
            Some(at) => schedule(db, self.task, at).await,
            None => cancel(db, self.task).await,
        }
    }
}
