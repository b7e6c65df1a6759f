//! The host of a link: dotted labels that close with a top-level domain.

use super::{
    ending, punycode,
    scanning::{is_latin_alphanumeric, leading_run, strip_ignoring_case},
};

const MAX_LABEL_LEN: usize = 63;

#[derive(Clone, Copy)]
pub enum Alphabet {
    /// After a scheme, a name may be in any script.
    Any,
    /// Without one, only Latin: other scripts set a link against the sentence with no space.
    Latin,
}

impl Alphabet {
    fn has(self, character: char) -> bool {
        match self {
            Self::Any => !ends_any_name(character),
            Self::Latin => is_latin_alphanumeric(character),
        }
    }
}

/// The longest host that `text` starts with, or else how many bytes were read in vain.
pub fn leading(text: &str, alphabet: Alphabet) -> Result<&str, usize> {
    // A stray hyphen or underscore must not swallow the word after it.
    if !text.starts_with(|first| alphabet.has(first)) {
        return Err(0);
    }
    let mut host = None;
    let mut at = 0;
    loop {
        let label = leading_run(&text[at..], |next| alphabet.has(next) || matches!(next, '-' | '_'));
        at += label.len();
        let well_formed = !label.is_empty() && label.trim_matches(['-', '_']).len() == label.len();
        if !well_formed || !text[at..].starts_with('.') {
            return host.ok_or(at);
        }
        at += 1;
        // A subdomain may hold an underscore; the registered name may not.
        if !label.contains('_')
            && let Some(ending_len) = ending::leading_len(&text[at..])
        {
            host = Some(&text[..at + ending_len]);
        }
    }
}

/// Whether every label can be written in DNS.
pub fn is_valid(host: &str) -> bool {
    host.split('.').all(|label| {
        if label.is_ascii() {
            return label.len() <= MAX_LABEL_LEN;
        }
        // Encoding is quadratic and never shortens a label, so count first.
        label.chars().count() <= MAX_LABEL_LEN
            && strip_ignoring_case(label, punycode::PREFIX).is_none()
            && punycode::encode(label).len() <= MAX_LABEL_LEN
    })
}

fn ends_any_name(character: char) -> bool {
    let is_direction_mark =
        matches!(u32::from(character), 0x61C | 0x200E | 0x200F | 0x202A..=0x202E | 0x2066..=0x2069);
    let is_invisible = matches!(u32::from(character), 0x180E | 0xFEFF | 0xFFFE | 0xFFFF);
    character.is_ascii_punctuation() || character.is_whitespace() || is_direction_mark || is_invisible
}
