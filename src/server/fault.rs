//! Failures of the server itself.

use crate::plan::{Code, Error};

/// The cause goes to the log, not to the caller.
pub fn fault(cause: impl std::fmt::Display) -> Error {
    tracing::error!("{cause}");
    Code::Fault.because("The server could not finish that; its log says why.")
}
