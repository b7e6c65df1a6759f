//! X's weighted length.

use unicode_segmentation::UnicodeSegmentation;

use super::nfc::nfc;
use super::tally::{Flat, Piece, Tally, tally};
use super::{emoji, links};

const LINK_COST: usize = 23;
const EMOJI_COST: usize = 2;

pub fn count(text: &str, limit: u32) -> Tally {
    let normal = nfc(text);
    let links = links(&normal).into_iter().map(|range| Flat { range, cost: LINK_COST });
    let Tally { used, over_from } = tally(&normal, links, first_piece, limit);
    Tally { used, over_from: over_from.map(|offset| offset_as_given(text, &normal, offset)) }
}

fn first_piece(text: &str) -> Option<Piece> {
    match emoji::leading_len(text) {
        Some(bytes) => Some(Piece { bytes, cost: EMOJI_COST }),
        None => text.chars().next().map(|first| Piece { bytes: first.len_utf8(), cost: weight(first) }),
    }
}

fn weight(character: char) -> usize {
    match u32::from(character) {
        0..=0x10FF | 0x2000..=0x200D | 0x2010..=0x201F | 0x2032..=0x2037 => 1,
        _ => 2,
    }
}

/// Normalising changes bytes but keeps graphemes, so the two texts can be walked in step.
fn offset_as_given(given: &str, normal: &str, offset: usize) -> usize {
    let reached = normal.grapheme_indices(true).take_while(|&(start, _)| start <= offset);
    given.grapheme_indices(true).zip(reached).last().map_or(0, |((start, _), _)| start)
}
