//! What holds for any text.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use unicode_segmentation::UnicodeSegmentation;

use super::super::Counting::{self, Bluesky, Mastodon, Threads, Utf16, Weighted};
use super::super::{links, measure, thread_parts};
use super::{FAMILY, slices};

const COUNTINGS: [Counting; 5] = [Utf16, Weighted, Bluesky, Mastodon, Threads];

#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "https://", "http", "t.co/", "a.com", ".みんな", "xn--", "@a@b", "\n---\n", "a", "1", "é", "日", " ", ".",
    "-", "_", "/", "?", ":", "@", "(", ")", "\u{301}", "\u{483}", "\u{600}", "\u{958}", "\u{1100}", "\u{1161}",
    "\u{200D}", "\u{20E3}", "\u{FE0F}", "🇩", "🏴", "🏽", FAMILY,
];

fn texts() -> impl Strategy<Value = String> {
    let fragment = prop_oneof![
        9 => prop::sample::select(FRAGMENTS).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(fragment, 0..40).prop_map(|fragments| fragments.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(280),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn there_is_a_clean_cut_exactly_when_over(text in texts(), limit in 0..80_u32) {
        for counting in COUNTINGS {
            let found = measure(counting, &text, limit);
            prop_assert_eq!(found.over_from.is_some(), found.used > limit || found.excess.is_some());
            if let Some(cut) = found.over_from {
                prop_assert!(text.grapheme_indices(true).any(|(start, _)| start == cut));
                prop_assert!(links(&text).iter().all(|link| cut <= link.start || link.end <= cut));
            }
        }
    }

    #[test]
    fn links_and_parts_are_in_order_and_not_empty(text in texts()) {
        for ranges in [links(&text), thread_parts(&text)] {
            prop_assert!(ranges.windows(2).all(|pair| pair[0].end <= pair[1].start));
            prop_assert!(!slices(&text, ranges).contains(&""));
        }
    }
}

/// The allowance is far above what a busy machine needs, and far below what quadratic work takes.
#[test]
fn long_runs_stay_quick() {
    #[rustfmt::skip]
    let runs = [
        ".", "a", "é", "a.", "é.", "a-", "-", "(", "()", "a.com/(", "a.com日", "http://", "@a",
        "\u{301}\u{316}", "🇩", "👨\u{200D}",
    ];
    for run in runs {
        for start in ["", "https://", "https://a.com/"] {
            let text = format!("{start}{}", run.repeat(25_000 / run.chars().count()));
            let began = Instant::now();
            measure(Weighted, &text, 280);
            measure(Mastodon, &text, 500);
            assert!(began.elapsed() < Duration::from_secs(5), "{start:?} then a run of {run:?}");
        }
    }
}
