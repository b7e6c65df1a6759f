//! Threads' form of an error.

use serde_json::json;

use crate::publishing::fakes::exchange::Answer;

pub fn error(code: u32, subcode: u32, message: &str) -> Answer {
    let error = json!({"message": message, "code": code, "error_subcode": subcode, "is_transient": false});
    Answer::new(400, json!({"error": error}))
}

pub fn invalid(message: &str) -> Answer {
    error(100, 0, message)
}

pub fn not_found() -> Answer {
    error(24, 4_279_009, "The requested resource does not exist")
}

/// Meta says so in the code, and not in the status.
pub fn too_many() -> Answer {
    error(4, 0, "Application request limit reached")
}
