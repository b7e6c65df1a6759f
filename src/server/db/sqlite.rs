//! SQLite: the database file, the locks beside it, and upgrading it.

mod pool;

use std::{
    fs::{File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use anyhow::Context;
pub use pool::{Lease, Pool, Statement};
use sqlx::{SqlitePool, migrate::Migrator, sqlite::SqliteConnectOptions};

use super::{
    Connection, Database, IN_USE, backup, connection, explain_migration, failures::Failure, folder,
    is_behind, sql,
};

static MIGRATIONS: Migrator = sqlx::migrate!("src/server/db/migrations/sqlite");
/// More than long work can hold at once: see `turns`.
const READERS: usize = 10;
/// Only `fullfsync` makes macOS empty the drive's cache. The log shrinks again after an import has grown it.
const DURABLE: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA journal_size_limit = 8388608";

pub fn file_in(folder: &Path) -> PathBuf {
    folder.join("postboard.db")
}

pub async fn open(folder: &Path) -> anyhow::Result<Database> {
    let file = file_in(folder);
    let cannot_write = || format!("cannot write to {}", file.display());
    folder::create(folder).with_context(cannot_write)?;
    create(&file).with_context(cannot_write)?;
    // sqlx takes no lock to migrate SQLite, so processes that start together would each run the same migration.
    let _turn = wait_for(&folder.join("postboard.lock"), File::lock).await?;

    let cannot_open = || format!("cannot open {}", file.display());
    upgrade(folder).await.with_context(cannot_open)?;
    let in_use = share(folder).await?;
    let writer = Pool::open(&file, 1, DURABLE).with_context(cannot_open)?;
    let readers = Pool::open(&file, READERS, "PRAGMA query_only = ON").with_context(cannot_open)?;
    Ok(Database::over(connection::Pool::Sqlite(writer), connection::Pool::Sqlite(readers), Some(in_use)))
}

async fn upgrade(folder: &Path) -> anyhow::Result<()> {
    let lock = folder::private_file().create(true).open(use_lock(folder))?;
    let (is_alone, _lock) = match lock.try_lock() {
        Ok(()) => (true, lock),
        Err(TryLockError::WouldBlock) => (false, share(folder).await?),
        Err(error) => return Err(error.into()),
    };
    let file = file_in(folder);
    let pool = connection::Pool::Sqlite(Pool::open(&file, 1, DURABLE)?);
    let applied = applied_migrations(&mut *pool.acquire().await?).await?;
    pool.close().await;
    if let Some(last) = applied.last().filter(|_| is_behind(&applied, &MIGRATIONS)) {
        anyhow::ensure!(is_alone, "it needs an upgrade, but {IN_USE}");
        let kept = folder::backups(folder)?.join(format!("before-upgrade-from-{last:04}.backup"));
        backup::of_sqlite(&file, &kept).await.context("cannot back it up before upgrading it")?;
    }
    migrate(&file).await
}

pub async fn migrate(file: &Path) -> anyhow::Result<()> {
    let options = SqliteConnectOptions::new().filename(file).busy_timeout(pool::BUSY_PATIENCE);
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

#[cfg(test)]
mod tests {
    #[test]
    fn a_commit_waits_for_the_drive_itself() {
        let db = rusqlite::Connection::open_in_memory().unwrap();
        db.execute_batch(super::DURABLE).unwrap();
        let setting = |name| db.pragma_query_value(None, name, |row| row.get::<_, i64>(0)).unwrap();
        assert_eq!([setting("synchronous"), setting("fullfsync")], [2, 1]);
    }
}
