//! What callers are told when the database fails. The cause itself goes to the log.

use std::{fmt, sync::OnceLock};

use crate::{
    plan::{Code, Error},
    server::fault,
};

/// SQLite's `FULL`, `IOERR_WRITE` (a quota, say) and `IOERR_SHMSIZE`, and PostgreSQL's `disk_full`.
const NO_ROOM: [&str; 4] = ["13", "778", "4874", "53100"];
/// SQLite's `BUSY`, and PostgreSQL's `lock_not_available`, `admin_shutdown`, `crash_shutdown`, `cannot_connect_now`,
/// `idle_in_transaction_session_timeout` and, as on a standby during a failover, `read_only_sql_transaction`.
const NO_ANSWER: [&str; 7] = ["5", "55P03", "57P01", "57P02", "57P03", "25P03", "25006"];

/// SQLite's `CORRUPT`, its variants, and `NOTADB`.
const DAMAGE: [&str; 5] = ["11", "267", "523", "779", "26"];

pub const IN_USE: &str = "the database is in use; stop every Postboard server first";

static DAMAGE_MET: OnceLock<String> = OnceLock::new();

/// What a request has run into, if any has. Only a restore mends it, and that takes a restart.
pub fn damage_met() -> Option<String> {
    DAMAGE_MET.get().cloned()
}

#[derive(Debug)]
pub enum Failure {
    Sqlite(rusqlite::Error),
    Postgres(sqlx::Error),
    Ours(&'static str),
}

impl Failure {
    /// SQLite's extended result codes, or PostgreSQL's SQLSTATEs.
    pub fn has_code(&self, codes: &[&str]) -> bool {
        let code = match self {
            Self::Sqlite(cause) => cause.sqlite_error().map(|error| error.extended_code.to_string().into()),
            Self::Postgres(cause) => cause.as_database_error().and_then(|error| error.code()),
            Self::Ours(_) => None,
        };
        code.is_some_and(|code| codes.contains(&&*code))
    }

    pub fn is_damage(&self) -> bool {
        self.has_code(&DAMAGE)
    }

    pub fn is_lack_of_room(&self) -> bool {
        self.has_code(&NO_ROOM)
    }

    fn is_lost_connection(&self) -> bool {
        use sqlx::Error::{Io, PoolClosed, PoolTimedOut, Protocol, Tls};
        matches!(self, Self::Postgres(Io(_) | Tls(_) | Protocol(_) | PoolTimedOut | PoolClosed))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Sqlite(cause) => cause.fmt(f),
            Self::Postgres(cause) => cause.fmt(f),
            Self::Ours(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}

impl From<rusqlite::Error> for Failure {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Sqlite(cause)
    }
}

impl From<sqlx::Error> for Failure {
    fn from(cause: sqlx::Error) -> Self {
        Self::Postgres(cause)
    }
}

impl From<Failure> for Error {
    fn from(cause: Failure) -> Self {
        if cause.is_lack_of_room() {
            tracing::error!("cannot write to the database's disk: {cause}");
            disk_full()
        } else if cause.has_code(&NO_ANSWER) || cause.is_lost_connection() {
            unanswered(cause)
        } else {
            if cause.is_damage() {
                DAMAGE_MET.get_or_init(|| cause.to_string());
            }
            fault(cause)
        }
    }
}

pub fn disk_full() -> Error {
    Code::Unavailable.because(
        "The server's disk is full or failing, so that was not saved. Retrying is safe once it has room.",
    )
}

/// A connection can be lost between a commit and its answer.
pub fn unanswered(cause: Failure) -> Error {
    tracing::error!("the database did not answer: {cause}");
    Code::Unavailable.because(
        "The server's database did not answer, so a change may not have been saved. Retrying is safe.",
    )
}
