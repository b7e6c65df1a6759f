//! SQLite: the database's files, the locks beside them, and its migrations.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use sqlx::{SqlitePool, migrate::Migrator, sqlite::SqliteConnectOptions};

use super::{
    Connection, failures::Failure, folder, migrating::explain_migration, sql, sqlite_pool::BUSY_PATIENCE,
};

pub static MIGRATIONS: Migrator = sqlx::migrate!("src/server/db/migrations/sqlite");

pub fn file_in(folder: &Path) -> PathBuf {
    folder.join("postboard.db")
}

/// Whether the folder has a SQLite database.
pub fn is_in(folder: &Path) -> bool {
    file_in(folder).exists()
}

/// Copies a database that nothing has open, with the write-ahead log that holds its latest changes, if there is one.
pub fn copy_files(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to)?;
    unless_missing(fs::copy(from.with_extension("db-wal"), to.with_extension("db-wal")))
}

/// SQLite would apply a write-ahead log that was left behind to the next database of that name.
pub fn remove_journals(database: &Path) -> io::Result<()> {
    unless_missing(fs::remove_file(database.with_extension("db-wal")))?;
    unless_missing(fs::remove_file(database.with_extension("db-shm")))
}

fn unless_missing<T>(done: io::Result<T>) -> io::Result<()> {
    match done {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

pub async fn migrate(file: &Path) -> anyhow::Result<()> {
    let options =
        SqliteConnectOptions::new().filename(file).busy_timeout(BUSY_PATIENCE).pragma("secure_delete", "ON");
    let pool = SqlitePool::connect_with(options).await?;
    let migrated = MIGRATIONS.run(&pool).await.map_err(explain_migration);
    pool.close().await;
    migrated
}

/// In order. A new database has none.
pub async fn applied_migrations(db: &mut Connection) -> Result<Vec<i64>, Failure> {
    let table = sql::query("SELECT name FROM sqlite_schema WHERE name = '_sqlx_migrations'");
    if table.fetch_optional(db).await?.is_none() {
        return Ok(Vec::new());
    }
    sql::query_scalar("SELECT version FROM _sqlx_migrations ORDER BY version").fetch_all(db).await
}

/// Held by whatever has the database open, so that a restore cannot replace it meanwhile.
pub async fn share(folder: &Path) -> anyhow::Result<File> {
    wait_for(&use_lock(folder), File::lock_shared).await
}

pub fn use_lock(folder: &Path) -> PathBuf {
    folder.join("in-use.lock")
}

pub async fn wait_for(path: &Path, lock: fn(&File) -> io::Result<()>) -> anyhow::Result<File> {
    let cannot_lock = || format!("cannot lock {}", path.display());
    let file = folder::private_file().create(true).open(path).with_context(cannot_lock)?;
    tokio::task::spawn_blocking(move || lock(&file).map(|()| file)).await?.with_context(cannot_lock)
}
