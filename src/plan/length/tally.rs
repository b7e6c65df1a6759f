//! The walk that every network shares: add up pieces of text and note where they pass the limit.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::emoji;

pub struct Tally {
    pub used: u32,
    /// Where the first piece that does not fit starts.
    pub over_from: Option<usize>,
}

/// A stretch whose cost does not depend on what it holds, such as a link.
pub struct Flat {
    pub range: Range<usize>,
    pub cost: usize,
}

/// The unit that a network counts. Each constructor reads one from the start of a text.
pub struct Piece {
    pub bytes: usize,
    pub cost: usize,
}

impl Piece {
    pub fn utf16_char(text: &str) -> Option<Self> {
        text.chars().next().map(|first| Self { bytes: first.len_utf8(), cost: first.len_utf16() })
    }

    pub fn grapheme(text: &str) -> Option<Self> {
        text.graphemes(true).next().map(|first| Self { bytes: first.len(), cost: 1 })
    }

    pub fn emoji_bytes_or_char(text: &str) -> Option<Self> {
        match emoji::leading_len(text) {
            Some(bytes) => Some(Self { bytes, cost: bytes }),
            None => text.chars().next().map(|first| Self { bytes: first.len_utf8(), cost: 1 }),
        }
    }
}

/// Adds up `flats`, which are in order and do not overlap, and the pieces between them.
pub fn tally(
    text: &str,
    flats: impl IntoIterator<Item = Flat>,
    first_piece: fn(&str) -> Option<Piece>,
    limit: u32,
) -> Tally {
    let mut tally = Tally { used: 0, over_from: None };
    let mut add = |start: usize, cost: usize| {
        tally.used = tally.used.saturating_add(u32::try_from(cost).unwrap_or(u32::MAX));
        if tally.used > limit {
            tally.over_from.get_or_insert(start);
        }
    };
    let end = Flat { range: text.len()..text.len(), cost: 0 };
    let mut at = 0;
    for flat in flats.into_iter().chain([end]) {
        while let Some(piece) = first_piece(&text[at..flat.range.start]) {
            add(at, piece.cost);
            at += piece.bytes;
        }
        add(flat.range.start, flat.cost);
        at = flat.range.end;
    }
    tally
}
