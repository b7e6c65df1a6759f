//! What callers are told when the database fails. The cause itself goes to the log.

use crate::{
    plan::{Code, Error},
    server::fault,
};

/// SQLite's `FULL`, `IOERR_WRITE` (a quota, say) and `IOERR_SHMSIZE`, and PostgreSQL's `disk_full`.
const NO_ROOM: [&str; 4] = ["13", "778", "4874", "53100"];
/// SQLite's `BUSY`, and PostgreSQL's `lock_not_available`, `admin_shutdown` and `crash_shutdown`.
const NO_ANSWER: [&str; 4] = ["5", "55P03", "57P01", "57P02"];

pub fn has_code(cause: &sqlx::Error, codes: &[&str]) -> bool {
    cause.as_database_error().and_then(|error| error.code()).is_some_and(|code| codes.contains(&&*code))
}

impl From<sqlx::Error> for Error {
    fn from(cause: sqlx::Error) -> Self {
        if has_code(&cause, &NO_ROOM) {
            tracing::error!("cannot write to the database's disk: {cause}");
            Code::Unavailable.because(
                "The server's disk is full or failing, so that was not saved. Retrying is safe once it has room.",
            )
        } else if has_code(&cause, &NO_ANSWER) || matches!(cause, sqlx::Error::Io(_)) {
            unanswered(cause)
        } else {
            fault(cause)
        }
    }
}

/// A connection can be lost between a commit and its answer.
pub fn unanswered(cause: sqlx::Error) -> Error {
    tracing::error!("the database did not answer: {cause}");
    Code::Unavailable.because(
        "The server's database did not answer, so a change may not have been saved. Retrying is safe.",
    )
}
