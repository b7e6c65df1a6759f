//! Mastodon's length: graphemes, with a flat cost for links and none for a mention's domain.

use std::ops::Range;

use super::links::{links, strip_scheme};
use super::tally::{Flat, Piece, Tally, tally};

const LINK_COST: usize = 23;
const MAX_DOMAIN_BYTES: usize = 253;

pub fn count(text: &str, limit: u32) -> Tally {
    let mut flats = Vec::new();
    let mut at = 0;
    for link in links(text).into_iter().filter(|link| strip_scheme(&text[link.clone()]).is_some()) {
        flats.extend(mention_domains(text, at..link.start));
        at = link.end;
        flats.push(Flat { range: link, cost: LINK_COST });
    }
    flats.extend(mention_domains(text, at..text.len()));
    tally(text, flats, Piece::grapheme, limit)
}

/// The `@domain` of each `@user@domain` in one stretch of the text.
fn mention_domains(text: &str, within: Range<usize>) -> impl Iterator<Item = Flat> {
    let text = &text[..within.end];
    text[within.start..].match_indices('@').filter_map(move |(offset, _)| {
        let (before, mention) = text.split_at(within.start + offset);
        if before.ends_with(|last| is_word(last) || matches!(last, '/' | '=')) {
            return None;
        }
        let user = leading_name(&mention[1..], |next| next.is_ascii() && is_word(next))?;
        let domain = leading_name(mention[1 + user.len()..].strip_prefix('@')?, is_word)?;
        let start = before.len() + 1 + user.len();
        (domain.len() <= MAX_DOMAIN_BYTES).then(|| Flat { range: start..start + 1 + domain.len(), cost: 0 })
    })
}

/// Letters, with dots and hyphens only between them.
fn leading_name(text: &str, is_letter: fn(char) -> bool) -> Option<&str> {
    let run = text.split(|next| !is_letter(next) && !matches!(next, '.' | '-')).next()?;
    run.starts_with(is_letter).then(|| run.trim_end_matches(['.', '-']))
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
