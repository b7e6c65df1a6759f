//! A restore takes the plan back in time, but not what has gone out, nor the tokens that have been renewed.

use std::{collections::BTreeMap, path::Path};

use super::super::{
    Connection, connections,
    deliveries::{self, Stored},
    pool::Pool,
    sql,
    team::{self, Restored},
};
use crate::plan::{AccountKey, Instant, Result, connection::Pause, delivery::State};

/// What the replaced database knew.
struct Replaced {
    /// It has all of the backup's log, so it knows everything that happened afterwards.
    is_later: bool,
    /// Of its last command.
    changed_at: i64,
    deliveries: Vec<Stored>,
    connections: BTreeMap<AccountKey, connections::Stored>,
}

/// Returns whether publishing is now paused. The posts follow when the database is next opened.
pub async fn keep(restored: &Pool, replaced: Option<&Path>, now: Instant) -> anyhow::Result<bool> {
    let mut db = restored.begin().await?;
    let ends = sql::query_as(
        "SELECT (SELECT id FROM commands WHERE position = 1), id, at FROM commands ORDER BY position DESC LIMIT 1",
    );
    let Some((first, last, at)): Option<(String, String, i64)> = ends.fetch_optional(&mut db).await? else {
        return Ok(false);
    };
    let replaced = match replaced {
        // One that is damaged, or older than publishing, tells nothing.
        Some(file) => read(file, &first, &last).await.ok().flatten(),
        None => None,
    };
    let is_informed = replaced.as_ref().is_some_and(|replaced| replaced.is_later);
    if let Some(mut replaced) = replaced {
        // A standby that has fallen behind holds tokens that have been used up since.
        if !replaced.is_later && replaced.changed_at <= at {
            replaced.connections.clear();
        }
        merge(&mut db, replaced, now).await?;
    }
    let is_in_use =
        sql::query("SELECT account FROM connections UNION ALL SELECT account FROM deliveries LIMIT 1");
    let is_in_use = is_in_use.fetch_optional(&mut db).await?.is_some();
    if is_in_use {
        let knowledge = match team::restored(&mut db).await? {
            Some(blind @ Restored::BlindSince(_)) => blind,
            _ if is_informed => Restored::Informed,
            _ => Restored::BlindSince(Instant(at)),
        };
        team::set_restored(&mut db, Some(knowledge)).await?;
        team::set_pause(&mut db, Some(&Pause::AfterRestore)).await?;
    }
    db.commit().await?;
    Ok(is_in_use)
}

/// `None` if it is another team's.
async fn read(file: &Path, first: &str, last: &str) -> anyhow::Result<Option<Replaced>> {
    let pool = Pool::sqlite(file, 1, "PRAGMA query_only = ON")?;
    let db = &mut *pool.acquire().await?;
    let has = |id: &str| sql::query("SELECT position FROM commands WHERE id = $1").bind(id);
    let publishes = sql::query("SELECT 1 FROM sqlite_schema WHERE name = 'deliveries'");
    if publishes.fetch_optional(db).await?.is_none() || has(first).fetch_optional(db).await?.is_none() {
        return Ok(None);
    }
    let is_blind = matches!(team::restored(db).await?, Some(Restored::BlindSince(_)));
    let is_later = !is_blind && has(last).fetch_optional(db).await?.is_some();
    let mut connected = BTreeMap::new();
    for account in connections::summaries(db).await?.into_keys() {
        connected.extend(connections::find(db, account).await?.map(|stored| (account, stored)));
    }
    let changed_at =
        sql::query_scalar("SELECT at FROM commands ORDER BY position DESC LIMIT 1").fetch_one(db).await?;
    Ok(Some(Replaced {
        is_later,
        changed_at,
        deliveries: deliveries::all(db).await?,
        connections: connected,
    }))
}

async fn merge(db: &mut Connection, replaced: Replaced, now: Instant) -> Result<()> {
    if replaced.is_later {
        for account in connections::summaries(db).await?.into_keys() {
            connections::remove(db, account, now).await?;
        }
        // Those whose go-ahead still stands are among the replaced ones, which come next.
        for ended in deliveries::in_states(db, &[State::Queued, State::Held]).await? {
            let summary = ended.summary.taken_out("its go-ahead ended after the backup that was restored");
            deliveries::save(db, &Stored { summary, ..ended }).await?;
        }
    }
    for (account, stored) in replaced.connections {
        connections::save(db, account, &stored.summary, stored.credentials).await?;
    }
    for theirs in replaced.deliveries {
        let ours = deliveries::find(db, theirs.post, theirs.account).await?;
        if replaced.is_later || how_far(&theirs) > ours.as_ref().map_or(0, how_far) {
            deliveries::save(db, &theirs).await?;
        }
    }
    Ok(())
}

/// A part that may be out counts half as much as one that is.
fn how_far(delivery: &Stored) -> usize {
    let is_in_doubt = matches!(delivery.summary.state, State::Sending | State::Unknown);
    2 * delivery.summary.parts_out + usize::from(is_in_doubt)
}
