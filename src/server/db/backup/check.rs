//! Checks the database inside a backup before anything is replaced with it.

use anyhow::Context;
use futures::TryStreamExt;
use serde::de::DeserializeOwned;

use super::super::{Connection, sql, value::Value};
use crate::plan::{Actor, Post, Settings, change::Diff};

pub async fn structure(sqlite: &mut Connection) -> anyhow::Result<()> {
    let verdict: String = sql::query_scalar("PRAGMA integrity_check(1)").fetch_one(sqlite).await?;
    anyhow::ensure!(verdict == "ok", "{verdict}");
    let orphan = sql::query_scalar::<String>("SELECT \"table\" FROM pragma_foreign_key_check LIMIT 1")
        .fetch_optional(sqlite)
        .await?;
    orphan.map_or(Ok(()), |table| Err(anyhow::anyhow!("a row of {table} refers to one that is missing")))
}

/// Reads every document as the server would, and returns how many posts there are.
pub async fn documents(db: &mut Connection) -> anyhow::Result<usize> {
    read::<Settings>(db, "SELECT settings FROM team WHERE settings IS NOT NULL")
        .await
        .context("the settings")?;
    read::<Actor>(db, "SELECT actor FROM commands").await.context("the log")?;
    read::<Vec<Diff>>(db, "SELECT diffs FROM changes").await.context("a post's history")?;
    read::<Post>(db, "SELECT doc FROM posts").await.context("a post")
}

async fn read<T: DeserializeOwned>(db: &mut Connection, select: &'static str) -> anyhow::Result<usize> {
    let (blanks, mut count) = ([Value::Text(None)], 0);
    let mut rows = sql::query(select).fetch_like(&blanks, db).await?;
    while let Some(row) = rows.try_next().await? {
        parse::<T>(&row[0])?;
        count += 1;
    }
    Ok(count)
}

pub fn parse<T: DeserializeOwned>(value: &Value) -> anyhow::Result<T> {
    let Value::Text(Some(json)) = value else { anyhow::bail!("a document is missing") };
    Ok(serde_json::from_str(json)?)
}
