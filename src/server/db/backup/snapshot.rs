//! Writing a database, as it is at one moment, to a file.

use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

use super::{
    super::{Connection, failures::Failure, pool::Pool, sql, sqlite},
    copy,
    draft::{draft_in, folder_of, open_draft},
    seal,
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
