//! The stated limits. Past any of them comes a refusal, and nothing changes.

use std::{fmt::Display, ops::RangeInclusive};

use super::{Code, Result};

pub const TITLE: usize = 200;
pub const COPY: usize = 25_000;
pub const NOTES: usize = 10_000;
pub const COMMENT: usize = 10_000;
/// Mastodon's, the most that any network takes.
pub const ALT_TEXT: usize = 10_000;
pub const LINK: usize = 2_000;
pub const NAME: usize = 100;
pub const LABEL: usize = 40;
pub const LABELS_ON_A_POST: usize = 20;
pub const LABELS_IN_A_TEAM: usize = 1_000;
pub const ACCOUNTS: usize = 200;
/// For the team, and for each account.
pub const SLOTS: usize = 7 * 24;
pub const POSTS_IN_A_PLAN: usize = 25;
pub const STEPS_IN_A_COMMAND: usize = 1_000;
pub const QUERY: usize = 200;
pub const PAGE: usize = 100;
pub const COUNTED_MATCHES: usize = 1_000;
pub const YEARS: RangeInclusive<i32> = 2000..=2100;
pub const REQUEST_BYTES: usize = 2 * 1024 * 1024;
pub const IMAGE_BYTES: usize = 25 * 1024 * 1024;
pub const VIDEO_BYTES: usize = 500 * 1024 * 1024;
pub const PDF_BYTES: usize = 100 * 1024 * 1024;
pub const IMAGE_PIXELS: u64 = 52_000_000;
pub const IMAGES_ON_A_POST: usize = 20;

pub fn check_count(field: impl Display, count: usize, most: usize, things: &str) -> Result<()> {
    if count <= most {
        return Ok(());
    }
    let message = format!("That is {} {things}; the limit is {}.", grouped(count), grouped(most));
    Err(Code::TooLarge.because(message).at(field))
}

pub fn check_text(field: impl Display, text: &str, most: usize) -> Result<()> {
    check_count(field, text.chars().count(), most, "characters")
}

pub fn check_request_bytes(bytes: usize) -> Result<()> {
    if bytes > REQUEST_BYTES { Err(request_too_large()) } else { Ok(()) }
}

pub fn request_too_large() -> super::Error {
    Code::TooLarge.because("A request can be at most 2 MB. Send less at once.")
}

pub fn image_too_large() -> super::Error {
    Code::TooLarge
        .because("An image can be at most 25 MB and 52 megapixels, or half as many as a progressive JPEG or in 16-bit colour.")
}

/// 25000 as "25,000".
pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "1 post", "1,200 posts".
pub fn counted(number: usize, thing: &str) -> String {
    format!("{} {thing}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
