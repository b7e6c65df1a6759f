//! Which bytes of a file a request asks for.

use std::ops::Range;

use axum::http::{HeaderMap, HeaderName, header};
use http_range_header::{RangeUnsatisfiableError, parse_range_header};

pub enum Wanted {
    /// The sender has the file already.
    Nothing,
    All,
    Part(Range<u64>),
    PastTheEnd,
}

/// `tag` is the file's `ETag`. A request for several ranges, or for one that cannot be read, gets the whole file.
pub fn wanted(request: &HeaderMap, tag: &str, bytes: u64) -> Wanted {
    let text = |name: HeaderName| request.get(name).and_then(|value| value.to_str().ok());
    let is_ours = |held: &str| held == "*" || held.trim_start_matches("W/") == tag;
    if text(header::IF_NONE_MATCH).is_some_and(|held| held.split(',').map(str::trim).any(is_ours)) {
        return Wanted::Nothing;
    }
    let is_the_same_file = request.get(header::IF_RANGE).is_none_or(|held| held == tag);
    let Some(range) = text(header::RANGE).filter(|_| is_the_same_file) else { return Wanted::All };
    match parse_range_header(range).and_then(|ranges| ranges.validate(bytes)).as_deref() {
        Ok([only]) => Wanted::Part(*only.start()..only.end() + 1),
        Err(RangeUnsatisfiableError::Unsatisfiable) => Wanted::PastTheEnd,
        _ => Wanted::All,
    }
}
