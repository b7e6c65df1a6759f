//! X's forms of an error.

use postboard::plan::Instant;
use serde_json::json;

use crate::publishing::fakes::exchange::Answer;

pub fn problem(status: u16, detail: &str) -> Answer {
    Answer::new(status, json!({"type": "about:blank", "title": "Error", "status": status, "detail": detail}))
}

pub fn invalid(message: &str) -> Answer {
    let body = json!({
        "type": "https://api.x.com/2/problems/invalid-request",
        "title": "Invalid Request",
        "detail": "One or more parameters to your request was invalid.",
        "errors": [{"message": message}],
    });
    Answer::new(400, body)
}

pub fn too_many(reset: Instant) -> Answer {
    problem(429, "Too Many Requests").with("x-rate-limit-remaining", 0).with("x-rate-limit-reset", reset.0)
}
