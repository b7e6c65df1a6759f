//! The top-level domain that closes a host.

use super::{
    punycode,
    scanning::{is_accent, leading_run, strip_ignoring_case},
};

/// The longest in IANA's list has 18.
const MAX_ENDING_CHARS: usize = 20;
/// Reserved for Tor, so not in IANA's list, but X links it.
const ONION: &str = "onion";

/// The length in bytes of the top-level domain that `text` starts with.
///
/// Another script may follow with no space, so each place where it could stop is tried.
pub fn leading_len(text: &str) -> Option<usize> {
    if let Some(rest) = strip_ignoring_case(text, punycode::PREFIX) {
        let encoded = leading_run(rest, |next| next.is_ascii_alphanumeric() || next == '-');
        return (!encoded.is_empty()).then_some(punycode::PREFIX.len() + encoded.len());
    }
    text.char_indices()
        .take(MAX_ENDING_CHARS)
        .take_while(|&(_, next)| next.is_ascii_alphabetic() || !(next.is_ascii() || next.is_whitespace()))
        .map(|(start, last)| start + last.len_utf8())
        .filter(|&end| !text[end..].starts_with(continues_ending) && is_top_level(&text[..end]))
        .last()
}

fn continues_ending(next: char) -> bool {
    next.is_ascii_alphanumeric() || is_accent(next) || matches!(next, '@' | '+' | '-')
}

fn is_top_level(ending: &str) -> bool {
    let ending: String = ending.chars().flat_map(char::to_lowercase).collect();
    if ending.is_ascii() {
        ending == ONION || tld::exist(&ending)
    } else {
        tld::exist(&punycode::encode(&ending))
    }
}
