//! Storage: one writer and a pool of readers.
//!
//! Queries keep to SQL that SQLite and PostgreSQL share, with integers, text and bytes as the only types. What is
//! particular to SQLite is in this file, in the migrations, and in `search::matching`.

pub mod activity;
pub mod bulk;
pub mod images;
pub mod imports;
pub mod log;
pub mod posts;
pub mod presence;
pub mod search;
pub mod secrets;
pub mod team;
pub mod users;

use std::{
    path::Path,
    str::FromStr,
    sync::{Arc, Mutex},
    time::Duration,
};

use anyhow::Context;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{
    migrate::MigrateError,
    pool::{PoolConnection, PoolOptions},
    sqlite::{SqliteConnectOptions, SqliteJournalMode, SqliteSynchronous},
};

use super::fault;
use crate::plan::{Error, Result, Team};

type Engine = sqlx::Sqlite;
pub type Connection = sqlx::SqliteConnection;
pub type Transaction = sqlx::Transaction<'static, Engine>;

const READERS: u32 = 4;

#[derive(Clone)]
pub struct Database {
    writer: sqlx::Pool<Engine>,
    readers: sqlx::Pool<Engine>,
    last_team: Arc<Mutex<Option<Arc<Team>>>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Counters {
    /// The end of the change log.
    pub position: i64,
    /// Rises whenever a sign-in or token is ended early.
    pub revocations: i64,
    /// Rises whenever an editor opens or closes.
    pub presence: i64,
    pub team_revision: i64,
}

impl Database {
    pub async fn open(folder: &Path) -> anyhow::Result<Self> {
        let file = folder.join("postboard.db");
        create_privately(folder, &file).with_context(|| format!("cannot write to {}", file.display()))?;
        let _turn =
            wait_for_turn(folder).await.with_context(|| format!("cannot lock {}", folder.display()))?;
        let options = SqliteConnectOptions::new()
            .filename(&file)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(Duration::from_secs(20));
        let pool = |size| PoolOptions::<Engine>::new().max_connections(size).test_before_acquire(false);

        let cannot_open = || format!("cannot open {}", file.display());
        let writer = pool(1).connect_with(options.clone()).await.with_context(cannot_open)?;
        match sqlx::migrate!("src/server/db/migrations/sqlite").run(&writer).await {
            Err(MigrateError::VersionMissing(_)) => {
                anyhow::bail!("{} was written by a newer Postboard; upgrade to open it", file.display())
            }
            migrated => migrated.with_context(cannot_open)?,
        }
        let readers = pool(READERS).connect_with(options.read_only(true)).await.with_context(cannot_open)?;
        Ok(Self { writer, readers, last_team: Arc::default() })
    }

    pub async fn reader(&self) -> Result<PoolConnection<Engine>> {
        Ok(self.readers.acquire().await?)
    }

    /// Begins a transaction that no other writer overlaps, in this process or another.
    pub async fn writer(&self) -> Result<Transaction> {
        let mut transaction = self.writer.begin().await?;
        sqlx::query("UPDATE counters SET position = position").execute(&mut *transaction).await?;
        Ok(transaction)
    }

    /// Like `writer`, and takes the log's next position, so that positions rise in the order of commits.
    pub async fn logging_writer(&self) -> Result<(Transaction, i64)> {
        let mut transaction = self.writer.begin().await?;
        let next = sqlx::query_scalar("UPDATE counters SET position = position + 1 RETURNING position");
        let position = next.fetch_one(&mut *transaction).await?;
        Ok((transaction, position))
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

pub async fn counters(db: &mut Connection) -> Result<Counters> {
    let query =
        sqlx::query_as("SELECT position, revocations, presence, revision FROM counters CROSS JOIN team");
    let (position, revocations, presence, team_revision) = query.fetch_one(db).await?;
    Ok(Counters { position, revocations, presence, team_revision })
}

/// sqlx takes no lock to migrate SQLite, so processes that start together would each run the same migration.
async fn wait_for_turn(folder: &Path) -> std::io::Result<std::fs::File> {
    let file = std::fs::File::create(folder.join("postboard.lock"))?;
    tokio::task::spawn_blocking(move || file.lock().map(|()| file)).await?
}

/// SQLite gives its journal files the database file's permissions.
fn create_privately(folder: &Path, file: &Path) -> std::io::Result<()> {
    let (mut folders, mut files) = (std::fs::DirBuilder::new(), std::fs::OpenOptions::new());
    #[cfg(unix)]
    {
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        std::os::unix::fs::OpenOptionsExt::mode(&mut files, 0o600);
    }
    folders.recursive(true).create(folder)?;
    // Closing any handle on an open database would drop this process's locks on it.
    match files.write(true).create_new(true).open(file) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        fault(cause)
    }
}

fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(fault)
}

fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(fault)
}

fn id_from<T: FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| fault("the database holds a malformed id"))
}

/// For a `LIMIT` or a count.
fn integer(number: usize) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}
