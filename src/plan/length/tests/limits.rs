//! Where a text passes its limit, and the networks' second limits.

use super::super::Counting::{self, Bluesky, Mastodon, Threads, Utf16, Weighted};
use super::super::{Excess, measure};
use super::FAMILY;

/// `fits` and `over` are the two sides of the expected cut.
#[track_caller]
fn check(counting: Counting, limit: u32, fits: &str, over: &str, excess: Option<Excess>) {
    let measure = measure(counting, &format!("{fits}{over}"), limit);
    assert_eq!((measure.over_from, measure.excess), ((!over.is_empty()).then_some(fits.len()), excess));
}

#[test]
fn the_limit_itself_fits() {
    for counting in [Utf16, Weighted, Bluesky, Mastodon, Threads] {
        check(counting, 3, "abc", "", None);
        check(counting, 3, "abc", "d", None);
        check(counting, 0, "", "a", None);
    }
}

#[test]
fn a_cut_splits_no_grapheme() {
    check(Utf16, 5, "a", FAMILY, None);
    check(Weighted, 2, "a", "q\u{301}", None);
    check(Weighted, 5, "日本", "語", None);
    check(Threads, 2, "a", "e\u{301}", None);
}

#[test]
fn a_cut_splits_no_link() {
    for counting in [Utf16, Weighted, Bluesky, Mastodon, Threads] {
        check(counting, 10, "See ", "https://example.com now", None);
    }
    check(Weighted, 23, "example.com", " now", None);
}

#[test]
fn a_cut_is_placed_in_the_text_as_typed() {
    check(Weighted, 3, &"e\u{301}".repeat(3), "e\u{301}", None);
    check(Weighted, 4, "\u{958}\u{958}", "a", None);
    check(Mastodon, 3, "@a@example.social ", "b", None);
}

#[test]
fn bluesky_also_limits_bytes() {
    check(Bluesky, 300, &FAMILY.repeat(120), "", None);
    check(Bluesky, 300, &FAMILY.repeat(120), "a", Some(Excess::Bytes));
    check(Bluesky, 300, &format!("a{}", FAMILY.repeat(119)), FAMILY, Some(Excess::Bytes));
    check(Bluesky, 300, &"a".repeat(300), &"a".repeat(3_000), Some(Excess::Bytes));
}

#[test]
fn threads_also_limits_links() {
    let five = "a.com b.com c.com d.com https://e.com ";
    check(Threads, 500, five, "", None);
    check(Threads, 500, five, "f.com and more", Some(Excess::Links));
    check(Threads, 2, "Hi", &format!(" {five}f.com"), Some(Excess::Links));
}

#[test]
fn an_excess_names_its_limit() {
    assert_eq!(Excess::Bytes.to_string(), "more than 3,000 bytes");
    assert_eq!(Excess::Links.to_string(), "more than 5 links");
}

#[test]
fn instagram_takes_thirty_hashtags_and_twenty_mentions() {
    check(Counting::Instagram, 2_200, &"#a @b c@d.com ".repeat(20), "", None);
    check(Counting::Instagram, 2_200, &"#a ".repeat(30), "#b", Some(Excess::Hashtags));
    check(Counting::Instagram, 2_200, &"@a ".repeat(20), "@b", Some(Excess::Mentions));
}
