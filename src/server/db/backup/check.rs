//! Checks a database: the one in use, or the one in a backup before anything is replaced with it.

use std::path::Path;

use anyhow::Context;
use futures::TryStreamExt;
use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use super::{
    super::{Connection, pool::Pool, sql, sqlite, users, value::Value},
    draft::open_draft,
};
use crate::plan::{Actor, Post, Settings, change::Diff};

/// What is wrong with the folder's database, if anything.
pub async fn damage_in(folder: &Path) -> anyhow::Result<Option<String>> {
    let pool = Pool::sqlite(&sqlite::file_in(folder), 1, "PRAGMA query_only = ON")?;
    let verdict =
        sql::query_scalar::<String>("PRAGMA quick_check(1)").fetch_one(&mut *pool.acquire().await?).await;
    pool.close().await;
    match verdict {
        Err(error) if error.is_damage() => Ok(Some(error.to_string())),
        verdict => Ok(Some(verdict?).filter(|verdict| verdict != "ok")),
    }
}

/// For a backup that may take an earlier one's place: it can be restored, and is not of a database made anew.
pub async fn worth_keeping(draft: &NamedTempFile) -> anyhow::Result<()> {
    let pool = open_draft(draft)?;
    let mut db = pool.acquire().await?;
    structure(&mut db).await.context("it is damaged")?;
    let posts = documents(&mut db).await.context("it is damaged")?;
    anyhow::ensure!(posts > 0 || users::any(&mut db).await?, "it holds no people and no posts");
    drop(db);
    pool.close().await;
    Ok(())
}

pub async fn structure(sqlite: &mut Connection) -> anyhow::Result<()> {
    let verdict: String = sql::query_scalar("PRAGMA integrity_check(1)").fetch_one(sqlite).await?;
    anyhow::ensure!(verdict == "ok", "{verdict}");
    let orphan = sql::query_scalar::<String>("SELECT \"table\" FROM pragma_foreign_key_check LIMIT 1")
        .fetch_optional(sqlite)
        .await?;
    if let Some(table) = orphan {
        anyhow::bail!("a row of {table} refers to one that is missing");
    }
    Ok(())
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
