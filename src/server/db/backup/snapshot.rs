//! Writing a database, as it is at one moment, to a file.

use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

use super::{
    super::{
        Connection,
        failures::Failure,
        pool::Pool,
        sql::{self, QueryBuilder},
        sqlite,
    },
    copy,
    draft::{draft_in, folder_of, open_draft},
    seal, shared_files,
};

pub async fn of_sqlite(database: &Path, file: &Path) -> anyhow::Result<()> {
    seal::finish(draft_of_sqlite(database, folder_of(file)).await?, file).await
}

/// `VACUUM INTO` reads one snapshot, and holds up no writer.
pub async fn draft_of_sqlite(database: &Path, folder: &Path) -> anyhow::Result<NamedTempFile> {
    let draft = draft_in(folder)?;
    let path = draft.path().to_str().context("the path is not valid Unicode")?;
    let pool = Pool::sqlite(database, 1, "")?;
    sql::query("VACUUM INTO $1").bind(path).execute(&mut *pool.acquire().await?).await?;
    pool.close().await;
    Ok(draft)
}

/// The same without the bytes of its files, which go to the folder's shared ones unless they are there or would
/// not leave `spare` bytes. The database must be of today's format.
pub async fn daily_draft(database: &Path, backups: &Path, spare: u64) -> anyhow::Result<NamedTempFile> {
    let draft = draft_in(backups)?;
    sqlite::migrate(draft.path()).await?;
    let path = draft.path().to_str().context("the path is not valid Unicode")?;
    // The tables are copied in no order. `check` looks at the references afterwards.
    let pool = Pool::sqlite(database, 1, "PRAGMA foreign_keys = OFF")?;
    let mut db = pool.acquire().await?;
    sql::query("ATTACH $1 AS draft").bind(path).execute(&mut db).await?;
    // One snapshot from here on. Only the draft is written to, so no writer waits.
    for statement in ["PRAGMA draft.journal_mode = MEMORY", "PRAGMA draft.synchronous = OFF", "BEGIN"] {
        sql::query(statement).execute(&mut db).await?;
    }
    let tables = sql::query_scalar::<String>(
        "SELECT name FROM pragma_table_list WHERE schema = 'draft' AND type IN ('table', 'shadow')
         AND name NOT GLOB 'sqlite_*' AND name <> 'file_parts'",
    );
    for table in tables.fetch_all(&mut db).await? {
        for statement in [
            format!("DELETE FROM draft.{table}"),
            format!("INSERT INTO draft.{table} SELECT * FROM main.{table}"),
        ] {
            QueryBuilder::new(statement).build().execute(&mut db).await?;
        }
    }
    let missing = shared_files::missing(&mut db, backups).await?;
    shared_files::add(&mut db, missing, backups, spare).await?;
    sql::query("COMMIT").execute(&mut db).await?;
    drop(db);
    pool.close().await;
    Ok(draft)
}

/// `snapshot` must see the same data throughout.
pub async fn draft_of_postgres(snapshot: &mut Connection, folder: &Path) -> anyhow::Result<NamedTempFile> {
    allow_pauses(snapshot).await?;
    let draft = draft_in(folder)?;
    sqlite::migrate(draft.path()).await?;
    let pool = open_draft(&draft)?;
    let mut target = pool.begin().await?;
    let tables = copy::tables(&mut target).await?;
    copy::replace(&tables, snapshot, &mut target).await?;
    target.commit().await?;
    pool.close().await;
    Ok(draft)
}

/// PostgreSQL's transaction is idle while a file is being written, which may take long.
pub async fn allow_pauses(transaction: &mut Connection) -> Result<(), Failure> {
    transaction.lift_deadline();
    sql::query("SET LOCAL idle_in_transaction_session_timeout = 0").execute(transaction).await
}
