//! The accounts' connections. The team lists their summaries, so changing one revises it.

use std::collections::BTreeMap;

use super::{
    Connection as Db,
    convert::{from_json, id_from, to_json},
    counters,
    jobs::{self, Task},
    sql,
};
use crate::plan::{AccountKey, Instant, Result, UserId, connection::Connection};

pub struct Stored {
    pub summary: Connection,
    /// Encrypted.
    pub credentials: Vec<u8>,
    pub renewing_until: Instant,
}

pub async fn summaries(db: &mut Db) -> Result<BTreeMap<AccountKey, Connection>> {
    let rows: Vec<(String, String)> =
        sql::query_as("SELECT account, summary FROM connections").brief().fetch_all(db).await?;
    rows.iter().map(|(account, summary)| Ok((id_from(account)?, from_json(summary)?))).collect()
}

pub async fn find(db: &mut Db, account: AccountKey) -> Result<Option<Stored>> {
    let query =
        sql::query_as("SELECT summary, credentials, renewing_until FROM connections WHERE account = $1");
    let row: Option<(String, Vec<u8>, i64)> =
        query.bind(account.to_string()).brief().fetch_optional(db).await?;
    let Some((summary, credentials, until)) = row else { return Ok(None) };
    Ok(Some(Stored { summary: from_json(&summary)?, credentials, renewing_until: Instant(until) }))
}

/// Also ends any renewal.
pub async fn save(
    db: &mut Db,
    account: AccountKey,
    summary: &Connection,
    credentials: Vec<u8>,
) -> Result<()> {
    if find(db, account).await?.is_none_or(|stored| stored.summary != *summary) {
        counters::revise_team(db).await?;
    }
    let upsert = sql::query(
        "INSERT INTO connections (account, summary, credentials, renewing_until) VALUES ($1, $2, $3, 0)
         ON CONFLICT (account) DO UPDATE
         SET summary = excluded.summary, credentials = excluded.credentials, renewing_until = 0",
    );
    Ok(upsert.bind(account.to_string()).bind(to_json(summary)?).bind(credentials).execute(db).await?)
}

pub async fn set_summary(db: &mut Db, account: AccountKey, summary: &Connection) -> Result<()> {
    let update = sql::query("UPDATE connections SET summary = $1 WHERE account = $2");
    update.bind(to_json(summary)?).bind(account.to_string()).brief().execute(db).await?;
    counters::revise_team(db).await
}

pub async fn set_renewing_until(db: &mut Db, account: AccountKey, until: Instant) -> Result<()> {
    let update = sql::query("UPDATE connections SET renewing_until = $1 WHERE account = $2");
    Ok(update.bind(until.0).bind(account.to_string()).brief().execute(db).await?)
}

pub async fn remove(db: &mut Db, account: AccountKey, now: Instant) -> Result<()> {
    sql::query("DELETE FROM connections WHERE account = $1").bind(account.to_string()).execute(db).await?;
    jobs::schedule(db, Task::CheckConnection(account), now).await?;
    counters::revise_team(db).await
}

pub async fn remove_owned_by(db: &mut Db, user: UserId, now: Instant) -> Result<()> {
    for (account, summary) in summaries(db).await? {
        if summary.owner == Some(user) {
            remove(db, account, now).await?;
        }
    }
    Ok(())
}
