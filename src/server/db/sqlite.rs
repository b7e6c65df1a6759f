//! SQLite: the database file, the locks beside it, and upgrading it.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;
use sqlx::{
    SqlitePool,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous},
};

use super::{Database, Pool, backup, explain_migration, folder};

pub static MIGRATIONS: Migrator = sqlx::migrate!("src/server/db/migrations/sqlite");
const READERS: u32 = 4;

pub fn file_in(folder: &Path) -> PathBuf {
    folder.join("postboard.db")
}

pub fn options(file: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new().filename(file).busy_timeout(Duration::from_secs(20))
}

pub async fn pool(size: u32, options: SqliteConnectOptions) -> sqlx::Result<SqlitePool> {
    SqlitePoolOptions::new().max_connections(size).test_before_acquire(false).connect_with(options).await
}

pub async fn open(folder: &Path) -> anyhow::Result<Database> {
    let file = file_in(folder);
    let cannot_write = || format!("cannot write to {}", file.display());
    folder::create(folder).with_context(cannot_write)?;
    let in_use = share(folder).await?;
    create(&file).with_context(cannot_write)?;
    // sqlx takes no lock to migrate SQLite, so processes that start together would each run the same migration.
    let _turn = wait_for(&folder.join("postboard.lock"), File::lock).await?;

    let options = options(&file).journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full);
    let cannot_open = || format!("cannot open {}", file.display());
    let writer = pool(1, options.clone()).await.with_context(cannot_open)?;
    upgrade(&writer, folder).await.with_context(cannot_open)?;
    let readers = pool(READERS, options.read_only(true)).await.with_context(cannot_open)?;
    Ok(Database::over(Pool::Sqlite(writer), Pool::Sqlite(readers), Some(in_use)))
}

async fn upgrade(writer: &SqlitePool, folder: &Path) -> anyhow::Result<()> {
    let applied = applied_migrations(writer).await?;
    let is_behind = MIGRATIONS.iter().any(|migration| !applied.contains(&migration.version));
    if let Some(last) = applied.last().filter(|last| is_behind && MIGRATIONS.version_exists(**last)) {
        let kept = folder::backups(folder)?.join(format!("before-upgrade-from-{last:04}.backup"));
        backup::of_sqlite(&file_in(folder), &kept).await.context("cannot back it up before upgrading it")?;
    }
    MIGRATIONS.run(writer).await.map_err(explain_migration)
}

/// In order. A new database has none.
pub async fn applied_migrations(pool: &SqlitePool) -> sqlx::Result<Vec<i64>> {
    let table = sqlx::query("SELECT name FROM sqlite_schema WHERE name = '_sqlx_migrations'");
    if table.fetch_optional(pool).await?.is_none() {
        return Ok(Vec::new());
    }
    sqlx::query_scalar("SELECT version FROM _sqlx_migrations ORDER BY version").fetch_all(pool).await
}

/// Held by whatever has the database open, so that a restore cannot replace it meanwhile.
pub async fn share(folder: &Path) -> anyhow::Result<File> {
    wait_for(&use_lock(folder), File::lock_shared).await
}

pub fn use_lock(folder: &Path) -> PathBuf {
    folder.join("in-use.lock")
}

async fn wait_for(path: &Path, lock: fn(&File) -> io::Result<()>) -> anyhow::Result<File> {
    let cannot_lock = || format!("cannot lock {}", path.display());
    let file = folder::private_file().create(true).open(path).with_context(cannot_lock)?;
    tokio::task::spawn_blocking(move || lock(&file).map(|()| file)).await?.with_context(cannot_lock)
}

/// SQLite gives its journal files the database file's permissions.
fn create(file: &Path) -> io::Result<()> {
    // Closing any handle on an open database would drop this process's locks on it.
    match folder::private_file().create_new(true).open(file) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}
