//! Merging SQLite's index of words in short steps, for work that replaces the words of very many posts.
//!
//! Left to itself, FTS5 merges several pages for each row deleted, in the transaction that deletes it. And it counts only
//! the pages that it writes, so it reads through a segment of deleted rows in one go, however large.

use super::{Connection, connection::Engine, sql};
use crate::plan::Result;

/// FTS5's default.
const AUTOMERGE: i64 = 4;
/// Each costs two writes, since the page that it frees is zeroed.
const PAGES_IN_A_STEP: i64 = 100;

/// The percentage of deleted rows at which a segment is rewritten.
#[derive(Clone, Copy)]
pub enum Tidiness {
    /// While more is to be deleted. It keeps a step from reading much more than it writes.
    Rough = 50,
    /// At the end, since every search reads the deleted rows too.
    Thorough = 10,
}

async fn tell(db: &mut Connection, command: &'static str, value: i64) -> Result<()> {
    let insert = sql::query("INSERT INTO post_words (post_words, rank) VALUES ($1, $2)");
    insert.bind(command).bind(value).execute(db).await?;
    Ok(())
}

/// The setting is stored, so [`resume`] must follow in the same transaction.
pub async fn suspend(db: &mut Connection) -> Result<()> {
    if db.engine() == Engine::Sqlite { tell(db, "automerge", 0).await } else { Ok(()) }
}

/// What was written meanwhile is left for `Database::merge_some_words`.
pub async fn resume(db: &mut Connection) -> Result<()> {
    if db.engine() == Engine::Sqlite { tell(db, "automerge", AUTOMERGE).await } else { Ok(()) }
}

/// Only for SQLite. Returns whether there was anything to merge.
pub(super) async fn step(db: &mut Connection, tidiness: Tidiness) -> Result<bool> {
    tell(db, "deletemerge", tidiness as i64).await?;
    let before = rows_written(db).await?;
    tell(db, "merge", PAGES_IN_A_STEP).await?;
    // The command itself counts as one.
    let has_merged = rows_written(db).await? - before > 1;
    // Or an ordinary save could start such a rewrite.
    tell(db, "deletemerge", 0).await?;
    Ok(has_merged)
}

async fn rows_written(db: &mut Connection) -> Result<i64> {
    Ok(sql::query_scalar("SELECT total_changes()").brief().fetch_one(db).await?)
}
