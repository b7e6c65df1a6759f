//! How long a network thinks that copy is, and where it becomes too long.

mod bluesky;
mod emoji;
mod links;
mod mastodon;
mod nfc;
mod tags;
mod tally;
#[cfg(test)]
mod tests;
mod thread;
mod weighted;

use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

pub use self::links::{links, strip_scheme};
pub use self::nfc::decomposed;
pub use self::tags::{Mentions, cashtags, hashtags, mentions};
use self::tally::{Piece, tally};
pub use self::thread::thread_parts;

const BLUESKY_MAX_BYTES: usize = 3_000;
const THREADS_MAX_LINKS: usize = 5;
const INSTAGRAM_MAX_HASHTAGS: usize = 30;
const INSTAGRAM_MAX_MENTIONS: usize = 20;

/// A network's way of counting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// UTF-16 units: the cautious choice where a network documents no unit.
    Utf16,
    /// X's weights: a link is 23, an emoji 2 and any other character 1 or 2.
    Weighted,
    /// Graphemes, but a link is its host and at most 16 more; with a second limit on bytes.
    Bluesky,
    /// Graphemes, but an http(s) link is 23 and a mention's domain is free.
    Mastodon,
    /// Code points, but an emoji costs its UTF-8 bytes; with a second limit on links.
    Threads,
    /// UTF-16 units, with second limits on hashtags and mentions.
    Instagram,
}

/// A network's second limit, which copy can pass while its length is fine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Excess {
    Bytes,
    Links,
    Hashtags,
    Mentions,
    FirstComment,
}

impl fmt::Display for Excess {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Bytes => "more than 3,000 bytes",
            Self::Links => "more than 5 links",
            Self::Hashtags => "more than 30 hashtags",
            Self::Mentions => "more than 20 mentions",
            Self::FirstComment => "a first comment that is too long",
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measure {
    pub used: u32,
    pub excess: Option<Excess>,
    /// The byte offset from which the text passes either limit. Never inside a grapheme or a link.
    pub over_from: Option<usize>,
}

/// Measures one post, or one part of a thread, exactly as given: nothing is trimmed.
pub fn measure(counting: Counting, text: &str, limit: u32) -> Measure {
    let length = match counting {
        Counting::Utf16 | Counting::Instagram => tally(text, [], Piece::utf16_char, limit),
        Counting::Weighted => weighted::count(text, limit),
        Counting::Bluesky => bluesky::count(text, limit),
        Counting::Mastodon => mastodon::count(text, limit),
        Counting::Threads => tally(text, [], Piece::emoji_bytes_or_char, limit),
    };
    let (excess, excess_from) = second_limit(counting, text).unzip();
    let over_from = length.over_from.into_iter().chain(excess_from).min();
    Measure { used: length.used, excess, over_from: over_from.map(|offset| clean_cut(text, offset)) }
}

/// The second limit that the text passes, if any, and the offset at which it does.
fn second_limit(counting: Counting, text: &str) -> Option<(Excess, usize)> {
    match counting {
        Counting::Bluesky => (text.len() > BLUESKY_MAX_BYTES).then_some((Excess::Bytes, BLUESKY_MAX_BYTES)),
        Counting::Threads => links(text).get(THREADS_MAX_LINKS).map(|link| (Excess::Links, link.start)),
        Counting::Instagram => {
            let tag = hashtags(text).nth(INSTAGRAM_MAX_HASHTAGS).map(|tag| (Excess::Hashtags, tag.start));
            let mention = mentions(text, Mentions::Dotted).nth(INSTAGRAM_MAX_MENTIONS);
            tag.into_iter()
                .chain(mention.map(|mention| (Excess::Mentions, mention.start)))
                .min_by_key(|(_, at)| *at)
        }
        Counting::Utf16 | Counting::Weighted | Counting::Mastodon => None,
    }
}

/// The last place, at or before `offset`, that splits neither a grapheme nor a link.
fn clean_cut(text: &str, offset: usize) -> usize {
    let mut links = links(text).into_iter().peekable();
    let mut cut = 0;
    for (start, _) in text.grapheme_indices(true).take_while(|&(start, _)| start <= offset) {
        while links.next_if(|link| link.end <= start).is_some() {}
        if links.peek().is_none_or(|link| start <= link.start) {
            cut = start;
        }
    }
    cut
}
