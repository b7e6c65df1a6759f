//! Opening the SQLite database, which is first backed up and upgraded if it is an earlier release's.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
};

use anyhow::Context;

use super::{
    backup,
    failures::IN_USE,
    folder,
    migrating::is_behind,
    pool::{Pool, Pools},
    sql,
    sqlite::{MIGRATIONS, applied_migrations, file_in, migrate, share, use_lock, wait_for},
};

/// More than long work can hold at once: see `turns`.
const READERS: usize = 10;
/// Only `fullfsync` makes macOS empty the drive's cache. The log shrinks again after an import has grown it.
const DURABLE: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
    PRAGMA journal_size_limit = 8388608";

/// Before this migration, what was deleted stayed in the file, where erasing a post would not reach it.
const FIRST_WITH_SECURE_DELETE: i64 = 9;

/// Also returns the lock that keeps a restore out.
pub async fn open(folder: &Path) -> anyhow::Result<(Pools, File)> {
    let file = file_in(folder);
    let cannot_write = || format!("cannot write to {}", file.display());
    folder::create(folder).with_context(cannot_write)?;
    create(&file).with_context(cannot_write)?;
    // sqlx takes no lock to migrate SQLite, so processes that start together would each run the same migration.
    let _turn = wait_for(&folder.join("postboard.lock"), File::lock).await?;

    let cannot_open = || format!("cannot open {}", file.display());
    upgrade(folder).await.with_context(cannot_open)?;
    let in_use = share(folder).await?;
    let writer = Pool::sqlite(&file, 1, DURABLE).with_context(cannot_open)?;
    let readers = Pool::sqlite(&file, READERS, "PRAGMA query_only = ON").with_context(cannot_open)?;
    Ok((Pools { writer, readers }, in_use))
}

async fn upgrade(folder: &Path) -> anyhow::Result<()> {
    let lock = folder::private_file().create(true).open(use_lock(folder))?;
    let (is_alone, _lock) = match lock.try_lock() {
        Ok(()) => (true, lock),
        Err(TryLockError::WouldBlock) => (false, share(folder).await?),
        Err(error) => return Err(error.into()),
    };
    let file = file_in(folder);
    let pool = Pool::sqlite(&file, 1, DURABLE)?;
    let applied = applied_migrations(&mut *pool.acquire().await?).await?;
    pool.close().await;
    if let Some(last) = applied.last().filter(|_| is_behind(&applied, &MIGRATIONS)) {
        anyhow::ensure!(is_alone, "it needs an upgrade, but {IN_USE}");
        let kept = folder::backups(folder)?.join(format!("before-upgrade-from-{last:04}.backup"));
        backup::of_sqlite(&file, &kept).await.context("cannot back it up before upgrading it")?;
        if *last < FIRST_WITH_SECURE_DELETE {
            clear_unused_pages(&file).await.context("cannot tidy it before upgrading it")?;
        }
    }
    migrate(&file).await
}

async fn clear_unused_pages(file: &Path) -> anyhow::Result<()> {
    let pool = Pool::sqlite(file, 1, DURABLE)?;
    sql::query("VACUUM").execute(&mut *pool.acquire().await?).await?;
    pool.close().await;
    Ok(())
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
