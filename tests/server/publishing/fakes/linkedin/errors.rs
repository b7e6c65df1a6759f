//! LinkedIn's form of an error.

use serde_json::json;

use crate::publishing::fakes::exchange::Answer;

pub fn error(status: u16, code: &str, message: &str) -> Answer {
    Answer::new(status, json!({"status": status, "code": code, "message": message}))
}

pub fn invalid(message: &str) -> Answer {
    error(422, "UNPROCESSABLE_ENTITY", message)
}

pub fn denied() -> Answer {
    error(403, "ACCESS_DENIED", "Not enough permissions to access this resource")
}

pub fn missing() -> Answer {
    error(404, "NOT_FOUND", "Could not find entity")
}

pub fn too_many() -> Answer {
    error(429, "TOO_MANY_REQUESTS", "Resource level throttle limit for calls to this resource is reached.")
}
