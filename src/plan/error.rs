//! The one error type, and the warnings that go with a success.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::Post;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    InvalidInput,
    NotFound,
    SignedOut,
    Forbidden,
    Conflict,
    InThePast,
    NoSuchTime,
    AlreadyPosted,
    NotConfirmed,
    NoFreeSlot,
    TooLarge,
    RateLimited,
    /// The server, or its database, is away for now.
    Unavailable,
    /// The request itself made something fail, or found no room, and would do so again.
    Fault,
}

impl Code {
    pub const ALL: [Self; 14] = [
        Self::InvalidInput,
        Self::NotFound,
        Self::SignedOut,
        Self::Forbidden,
        Self::Conflict,
        Self::InThePast,
        Self::NoSuchTime,
        Self::AlreadyPosted,
        Self::NotConfirmed,
        Self::NoFreeSlot,
        Self::TooLarge,
        Self::RateLimited,
        Self::Unavailable,
        Self::Fault,
    ];

    /// `message` is plain, and says how to recover.
    pub fn because(self, message: impl Into<String>) -> Error {
        Error {
            code: self,
            message: message.into(),
            field: None,
            step: None,
            current: None,
            as_of: None,
            retry_after: None,
        }
    }

    /// Whether the very same request should succeed once the cause has passed.
    pub fn is_retryable(self) -> bool {
        matches!(self, Self::Unavailable | Self::SignedOut | Self::RateLimited)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Error {
    pub code: Code,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    /// Which step of a command was refused.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<usize>,
    /// On a conflict, the post as it now is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub current: Option<Arc<Post>>,
    /// On an undo's conflict, the position in the log up to which it names the later changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub as_of: Option<i64>,
    /// On `rate_limited`, in seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<usize>,
}

impl Error {
    pub fn invalid(field: impl fmt::Display, message: impl Into<String>) -> Self {
        Code::InvalidInput.because(message).at(field)
    }

    pub fn no_such_post() -> Self {
        Code::NotFound.because("There is no such post, or it is in the trash.")
    }

    pub fn erased() -> Self {
        Code::NotFound.because("That post has been erased for good.")
    }

    pub fn signed_out() -> Self {
        Code::SignedOut
            .because("You are not signed in, or the sign-in has expired. Sign in again, then retry.")
    }

    pub fn at(self, field: impl fmt::Display) -> Self {
        Self { field: Some(field.to_string()), ..self }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WarningCode {
    OverLimit,
    MediaRefused,
    NoCopy,
    Duplicate,
    AmbiguousTime,
    SameTime,
    ApprovalCleared,
    CopyPutBack,
    FileLeftOut,
    NotQueued,
    Unqueued,
    Unchanged,
    NoMatch,
}

impl WarningCode {
    pub fn because(self, message: impl Into<String>) -> Warning {
        Warning { code: self, message: message.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Warning {
    pub code: WarningCode,
    pub message: String,
}
