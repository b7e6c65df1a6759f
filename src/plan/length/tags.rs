//! Finds hashtags and mentions.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::links::links;

const LONGEST_X_HANDLE: usize = 15;
const LONGEST_TICKER: usize = 6;

/// What a network makes a mention of, when it is typed after `@`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mentions {
    /// A mention has to be picked from a list.
    Never,
    /// Latin letters, digits and `_`.
    Word,
    /// The same, with dots between them.
    Dotted,
    /// A whole host name.
    Domain,
    /// `user` or `user@host`.
    Fediverse,
}

/// The byte range of each, with its `#`. A number alone is none.
pub fn hashtags(text: &str) -> impl Iterator<Item = Range<usize>> {
    marked(text, '#', |rest| {
        // By graphemes, since a letter's marks belong to it.
        let length =
            rest.graphemes(true).take_while(|letter| letter.starts_with(is_word)).map(str::len).sum();
        rest[..length].contains(char::is_alphabetic).then_some(length)
    })
}

/// The byte range of each of X's, such as `$ACME`. A price is none.
pub fn cashtags(text: &str) -> impl Iterator<Item = Range<usize>> {
    marked(text, '$', |rest| {
        let is_ticker =
            |word: &&str| word.len() <= LONGEST_TICKER && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        name(rest, &[]).filter(is_ticker).map(str::len)
    })
}

/// The byte range of each, with its `@`.
pub fn mentions(text: &str, style: Mentions) -> impl Iterator<Item = Range<usize>> {
    marked(text, '@', move |rest| {
        let user = match style {
            Mentions::Never => None,
            Mentions::Word => name(rest, &[]).filter(|user| user.len() <= LONGEST_X_HANDLE),
            Mentions::Dotted => name(rest, &['.']),
            Mentions::Domain => name(rest, &['.', '-'])
                .filter(|host| links(host).first().is_some_and(|link| link.len() == host.len())),
            Mentions::Fediverse => name(rest, &['.', '-']),
        }?;
        let after = &rest[user.len()..];
        match after.strip_prefix('@') {
            Some(host) if style == Mentions::Fediverse => {
                Some(user.len() + 1 + name(host, &['.', '-'])?.len())
            }
            Some(_) => None,
            None => (!after.starts_with(is_word)).then_some(user.len()),
        }
    })
}

/// `length` measures what follows a sign. One inside a word, an email address or a link starts nothing.
fn marked(
    text: &str,
    sign: char,
    length: impl Fn(&str) -> Option<usize>,
) -> impl Iterator<Item = Range<usize>> {
    text.match_indices(sign).filter_map(move |(at, _)| {
        let is_inside = text[..at].ends_with(|last| is_word(last) || "/=&@+".contains(last));
        if is_inside { None } else { Some(at..at + 1 + length(&text[at + 1..])?) }
    })
}

/// Latin letters, digits and `_`, with `joiners` only between them.
fn name<'a>(text: &'a str, joiners: &[char]) -> Option<&'a str> {
    let is_letter = |next: char| next.is_ascii() && is_word(next);
    let run = text.split(|next| !is_letter(next) && !joiners.contains(&next)).next()?;
    run.starts_with(is_letter).then(|| run.trim_end_matches(joiners))
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
