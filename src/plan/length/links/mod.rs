//! Finds links as X does, with or without a scheme, in time linear in the text.

mod ending;
mod host;
mod path;
mod punycode;
mod scanning;

use std::ops::Range;

use self::{
    host::Alphabet,
    scanning::{leading_run, strip_ignoring_case},
};

const SCHEMES: [&str; 2] = ["https://", "http://"];
/// In UTF-16 units, with the scheme.
const MAX_LINK_LEN: usize = 4_096;
const SHORTENER: &str = "t.co/";
const MAX_SHORT_CODE_LEN: usize = 40;

/// The byte range of each link, in order.
pub fn links(text: &str) -> Vec<Range<usize>> {
    let mut links = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        if before.ends_with(continues_word) {
            at += first.len_utf8();
            continue;
        }
        let attempt = match strip_scheme(rest) {
            Some(address) => with_scheme(rest, address),
            None => without_scheme(before, rest),
        };
        links.extend(attempt.link.map(|link| at + link.start..at + link.end));
        at += attempt.read.max(first.len_utf8());
    }
    links
}

/// What follows a leading `http://` or `https://`, in any case.
pub fn strip_scheme(text: &str) -> Option<&str> {
    SCHEMES.iter().find_map(|scheme| strip_ignoring_case(text, scheme))
}

/// The result of reading from one place where a link might start, in offsets from there.
struct Attempt {
    link: Option<Range<usize>>,
    /// No other link starts in these bytes. Skipping them is what keeps the search linear.
    read: usize,
}

impl Attempt {
    /// A word that is no host may still run into a link's scheme, as in `see-http://…`.
    fn without_host(text: &str, read: usize) -> Self {
        let scheme_start = SCHEMES
            .iter()
            .filter_map(|scheme| read.checked_sub(scheme.len() - "://".len()))
            .find(|&start| text.get(start..).and_then(strip_scheme).is_some());
        Self { link: None, read: scheme_start.unwrap_or(read) }
    }
}

fn with_scheme(text: &str, address: &str) -> Attempt {
    let scheme_len = text.len() - address.len();
    let host = match host::leading(address, Alphabet::Any) {
        Ok(host) => host,
        Err(read) => return Attempt::without_host(text, scheme_len + read),
    };
    let read = scheme_len + host.len() + path::leading_len(&address[host.len()..]);
    let link = &text[..read];
    let end = if host::is_valid(host) && fits(link, 0) { shortened_len(link, scheme_len) } else { None };
    Attempt { link: end.map(|end| 0..end), read }
}

fn without_scheme(before: &str, text: &str) -> Attempt {
    let host = match host::leading(text, Alphabet::Latin) {
        Ok(host) => host,
        Err(read) => return Attempt::without_host(text, read),
    };
    let read = host.len() + path::leading_len(&text[host.len()..]);
    // X starts such a link after its host's last underscore, and takes a port or query only with a path.
    let start = host.rfind('_').map_or(0, |underscore| underscore + 1);
    let end = if path::after_port(&text[host.len()..]).starts_with('/') { read } else { host.len() };
    let ends_longer_name = before.ends_with(['-', '_', '.', '/']);
    let is_link = !ends_longer_name && host::is_valid(host) && fits(&text[..end], "https://".len());
    Attempt { link: is_link.then_some(start..end), read }
}

/// X's own short links stop after their code and query; one with an overlong code is no link.
fn shortened_len(link: &str, scheme_len: usize) -> Option<usize> {
    let path = strip_ignoring_case(&link[scheme_len..], SHORTENER).unwrap_or_default();
    let code = leading_run(path, |next| next.is_ascii_alphanumeric());
    match code.len() {
        0 => Some(link.len()),
        1..=MAX_SHORT_CODE_LEN => Some(link.len() - path::after_query(&path[code.len()..]).len()),
        _ => None,
    }
}

fn fits(link: &str, implied_scheme_len: usize) -> bool {
    implied_scheme_len + link.encode_utf16().count() <= MAX_LINK_LEN
}

/// After one of these comes more of a word, an email address, a mention, a hashtag or a cashtag.
fn continues_word(last: char) -> bool {
    last.is_ascii_alphanumeric() || matches!(last, '@' | '＠' | '#' | '＃' | '$')
}
