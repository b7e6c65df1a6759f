//! Between our values and what the columns hold.

use std::str::FromStr;

use serde::{Serialize, de::DeserializeOwned};

use crate::{plan::Result, server::fault};

pub fn to_json(value: &impl Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(fault)
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(fault)
}

pub fn id_from<T: FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| fault("the database holds a malformed id"))
}

/// For a `LIMIT` or a count.
pub fn integer(number: usize) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}
