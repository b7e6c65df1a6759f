//! How a call to a network can fail. Each sentence is for people, and quotes no credentials.

use crate::{plan::Error, server::outbound::Unanswered};

#[derive(Debug)]
pub enum Failure {
    /// The same would be refused again. Says what happened and what to do.
    Refused(String),
    /// It did nothing, and may work later. `seconds` is the wait that the network asks for.
    Later { cause: String, seconds: Option<i64> },
    /// The token was not taken, and a renewed one may be.
    Expired,
    /// Only connecting again will help.
    Revoked(String),
    /// It did nothing, because what was uploaded or staged is no longer there.
    Stale(String),
    /// A timeout, a broken connection, a server error or an answer that cannot be read.
    NoAnswer(String),
}

impl Failure {
    pub fn later(cause: impl Into<String>) -> Self {
        Self::Later { cause: cause.into(), seconds: None }
    }

    pub fn sentence(&self) -> &str {
        match self {
            Self::Expired => "The network did not take the connection’s token.",
            Self::Refused(cause)
            | Self::Later { cause, .. }
            | Self::Revoked(cause)
            | Self::Stale(cause)
            | Self::NoAnswer(cause) => cause,
        }
    }
}

impl From<Unanswered> for Failure {
    fn from(unanswered: Unanswered) -> Self {
        match unanswered {
            Unanswered::Barred(cause) => Self::Refused(cause),
            Unanswered::NotSent(cause) => Self::later(cause),
            Unanswered::Lost(cause) => Self::NoAnswer(cause),
        }
    }
}

/// Our own storage has failed.
impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if error.code.is_retryable() { Self::later(error.message) } else { Self::Refused(error.message) }
    }
}
