//! Tests of the length rules, through the module's public functions.

mod conformance;
mod counts;
mod limits;
mod links;
mod properties;
mod thread;

const FAMILY: &str = "👨\u{200D}👩\u{200D}👧\u{200D}👦";

fn slices(text: &str, ranges: Vec<std::ops::Range<usize>>) -> Vec<&str> {
    ranges.into_iter().map(|range| &text[range]).collect()
}
