//! Backups. Whichever database it came from, a backup is a SQLite database with a checksum after its last page.

mod check;
mod copy;
mod daily;
mod restore;
mod seal;

use std::path::Path;

use anyhow::Context;
pub use daily::daily;
pub use restore::restore;
use tempfile::NamedTempFile;

use super::{Connection, Pool, Storage, failures::Failure, folder, postgres, sql, sqlite};

/// How the name of an unfinished file starts.
const UNFINISHED: &str = ".postboard-unfinished-";

pub async fn make(storage: &Storage, file: &Path) -> anyhow::Result<()> {
    let Ok(existing) = file.metadata() else { return write(storage, file).await };
    anyhow::ensure!(
        existing.is_file() && seal::is_sealed(file)?,
        "it exists and is not a backup; choose another name"
    );
    let draft = draft_in(folder_of(file))?;
    write(storage, draft.path()).await?;
    restore::check_worth_keeping(draft.path(), folder_of(file))
        .await
        .context("the earlier backup is kept, since the new one is no good")?;
    std::fs::rename(draft.path(), file)?;
    Ok(folder::sync(folder_of(file))?)
}

async fn write(storage: &Storage, file: &Path) -> anyhow::Result<()> {
    let Some(url) = &storage.url else {
        let database = sqlite::file_in(&storage.folder);
        anyhow::ensure!(database.try_exists()?, "there is no database in {}", storage.folder.display());
        let _in_use = sqlite::share(&storage.folder).await?;
        return of_sqlite(&database, file).await;
    };

    let options = postgres::options(url)?;
    let mut connection = postgres::connect(&options).await?;
    let is_ours = sqlx::query_scalar::<_, bool>("SELECT to_regclass('post_words') IS NOT NULL");
    anyhow::ensure!(is_ours.fetch_one(&mut connection).await?, "that database holds nothing of Postboard's");
    postgres::migrate(connection).await?;
    let pool = postgres::single(options);
    let mut snapshot = pool.begin().await?;
    sql::query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY").execute(&mut snapshot).await?;
    of_postgres(&mut snapshot, file).await?;
    drop(snapshot);
    pool.close().await;
    Ok(())
}

/// `VACUUM INTO` reads one snapshot, and holds up no writer.
pub(super) async fn of_sqlite(database: &Path, file: &Path) -> anyhow::Result<()> {
    let draft = draft_in(folder_of(file))?;
    let path = draft.path().to_str().context("the path is not valid Unicode")?;
    let pool = Pool::Sqlite(sqlite::Pool::open(database, 1, "")?);
    sql::query("VACUUM INTO $1").bind(path).execute(&mut *pool.acquire().await?).await?;
    pool.close().await;
    seal::finish(draft, file).await
}

/// `snapshot` must see the same data throughout.
async fn of_postgres(snapshot: &mut Connection, file: &Path) -> anyhow::Result<()> {
    allow_pauses(snapshot).await?;
    let draft = draft_in(folder_of(file))?;
    sqlite::migrate(draft.path()).await?;
    let pool = open_draft(&draft)?;
    let mut target = pool.begin().await?;
    let tables = copy::tables(&mut target).await?;
    copy::replace(&tables, snapshot, &mut target).await?;
    target.commit().await?;
    pool.close().await;
    seal::finish(draft, file).await
}

/// PostgreSQL's transaction is idle while a file is being written, which may take long.
async fn allow_pauses(transaction: &mut Connection) -> Result<(), Failure> {
    sql::query("SET LOCAL idle_in_transaction_session_timeout = 0").execute(transaction).await
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Readable by its owner alone, and removed unless it is finished.
fn draft_in(folder: &Path) -> std::io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(folder)
}

/// A draft needs no journal on disk: it is synced once, when it is finished.
fn open_draft(draft: &NamedTempFile) -> Result<Pool, Failure> {
    sqlite::Pool::open(draft.path(), 1, "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
        .map(Pool::Sqlite)
}
