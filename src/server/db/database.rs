//! The open database: its pools, and the signal that something has been committed.

use std::{fs::File, path::PathBuf, sync::Arc, time::Duration};

use anyhow::Context;
use tokio::sync::Notify;

use super::{
    Connection, counters, failures,
    merging::{self, Tidiness},
    pool::{Pool, Pools, Reader, Transaction},
    postgres, reindex, scrubbing, sql, sqlite, sqlite_opening,
    team::TeamCache,
};
use crate::{
    plan::{Result, Team},
    server::Storage,
};

/// On SQLite, the command line writes from another process, which cannot wake this one.
const POLL_SQLITE_EVERY: Duration = Duration::from_millis(250);
/// On PostgreSQL, polling only covers for a listening connection that has died unnoticed.
const POLL_POSTGRES_EVERY: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Database(Arc<Shared>);

struct Shared {
    pools: Pools,
    /// SQLite's lock against a restore.
    in_use: Option<File>,
    sqlite_file: Option<PathBuf>,
    team: TeamCache,
    committed: Notify,
}

impl Database {
    pub async fn open(storage: &Storage) -> anyhow::Result<Self> {
        let (pools, in_use) = match &storage.url {
            Some(url) => (postgres::open(url).await?, None),
            None => {
                let (pools, in_use) = sqlite_opening::open(&storage.folder).await?;
                (pools, Some(in_use))
            }
        };
        reindex::if_needed(&pools).await.context("cannot index the posts after an upgrade")?;
        let sqlite_file = storage.url.is_none().then(|| sqlite::file_in(&storage.folder));
        Ok(Self(Arc::new(Shared {
            pools,
            in_use,
            sqlite_file,
            team: TeamCache::default(),
            committed: Notify::new(),
        })))
    }

    pub async fn reader(&self) -> Result<Reader> {
        self.0.pools.readers.acquire().await.map_err(failures::unanswered)
    }

    /// A transaction for commands, each of which starts with [`counters::next_position`].
    pub async fn begin(&self) -> Result<Transaction> {
        self.0.pools.writer.begin().await.map_err(failures::unanswered)
    }

    /// Begins a transaction that no other writer overlaps, in this process or another.
    pub async fn writer(&self) -> Result<Transaction> {
        let mut transaction = self.begin().await?;
        counters::lock(&mut transaction).await?;
        Ok(transaction)
    }

    /// For a change that open tabs should hear of.
    pub async fn commit_and_announce(&self, transaction: Transaction) -> Result<()> {
        transaction.commit().await?;
        self.0.committed.notify_one();
        Ok(())
    }

    /// Merges a little of SQLite's index of words, in a turn of its own. Returns whether there was anything to merge.
    pub async fn merge_some_words(&self, tidiness: Tidiness) -> Result<bool> {
        let Pool::Sqlite(_) = self.0.pools.writer else { return Ok(false) };
        let mut transaction = self.begin().await?;
        let has_merged = merging::step(&mut transaction, tidiness).await?;
        transaction.commit().await?;
        Ok(has_merged)
    }

    /// The room for files, in bytes: SQLite's unused pages, and its disk less what a backup of the text takes. Of
    /// PostgreSQL's it knows nothing.
    pub async fn room(&self) -> Result<Option<u64>> {
        let Some(file) = &self.0.sqlite_file else { return Ok(None) };
        let sizes = sql::query_as(
            "SELECT freelist_count * page_size,
                    max(0, (page_count - freelist_count) * page_size - (SELECT COALESCE(SUM(bytes), 0) FROM files))
             FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
        );
        let (unused, text): (i64, i64) = sizes.fetch_one(&mut *self.reader().await?).await?;
        let free = fs4::available_space(file).ok();
        Ok(free.map(|free| free.saturating_sub(text.cast_unsigned()) + unused.cast_unsigned()))
    }

    /// Clears SQLite's files of what deleted posts have left in them. Returns whether it could.
    pub async fn scrub(&self) -> Result<bool> {
        let Some(file) = &self.0.sqlite_file else { return Ok(true) };
        {
            // This process's writers then queue for their connection, and need not poll SQLite's lock.
            let _writer = self.0.pools.writer.acquire().await.map_err(failures::unanswered)?;
            scrubbing::rewrite_text(file).await?;
        }
        Ok(scrubbing::empty_the_log(file).await?)
    }

    /// Returns once something may have been committed since the last call. It serves one caller at a time.
    pub async fn next_announcement(&self) {
        self.0.committed.notified().await;
    }

    /// Makes an announcement whenever another process may have committed. Never ends.
    pub async fn watch_other_processes(&self) {
        let announce = || self.0.committed.notify_one();
        let poll_every = async |pause| loop {
            tokio::time::sleep(pause).await;
            announce();
        };
        match &self.0.pools.readers {
            Pool::Sqlite(_) => poll_every(POLL_SQLITE_EVERY).await,
            Pool::Postgres(pool) => {
                // While this instance was cut off, nothing kept a restore out.
                let listening = postgres::listen(pool, || self.0.team.forget(), &announce);
                tokio::join!(listening, poll_every(POLL_POSTGRES_EVERY));
            }
        }
    }

    /// Reads the settings only when they have changed. Not for a transaction that has changed them.
    pub async fn team(&self, db: &mut Connection) -> Result<Arc<Team>> {
        self.0.team.latest(db).await
    }

    /// For a caller whose own query has already read the team's revision.
    pub async fn team_at(&self, db: &mut Connection, revision: i64) -> Result<Arc<Team>> {
        self.0.team.at(db, revision).await
    }

    /// Waits for the transactions that have begun.
    pub async fn close(&self) {
        self.0.pools.readers.close().await;
        self.0.pools.writer.close().await;
        if let Some(lock) = &self.0.in_use
            && let Err(error) = lock.unlock()
        {
            tracing::warn!("cannot unlock the database: {error}");
        }
    }
}
