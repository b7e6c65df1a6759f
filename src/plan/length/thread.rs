//! Splits copy into the parts of a thread.

use std::ops::Range;

const DIVIDER: &str = "---";

/// The byte range of each part, trimmed. A line holding only `---` starts the next; empty parts are dropped.
pub fn thread_parts(text: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut part_start = 0;
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        if line.trim() == DIVIDER {
            parts.extend(trimmed(text, part_start..line_start));
            part_start = line_start + line.len();
        }
        line_start += line.len();
    }
    parts.extend(trimmed(text, part_start..text.len()));
    parts
}

fn trimmed(text: &str, range: Range<usize>) -> Option<Range<usize>> {
    let part = text[range.clone()].trim_start();
    let start = range.end - part.len();
    (!part.is_empty()).then(|| start..start + part.trim_end().len())
}
