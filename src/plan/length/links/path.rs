//! What follows a link's host: port, path and query, without the sentence's closing punctuation.

use super::scanning::{is_latin_alphanumeric, leading_run};

const MAX_BRACKET_DEPTH: usize = 2;

/// The length in bytes of the port, path and query that `text` starts with. Each is optional.
pub fn leading_len(text: &str) -> usize {
    text.len() - after_query(after_path(after_port(text))).len()
}

pub fn after_port(text: &str) -> &str {
    text.strip_prefix(':')
        .filter(|port| port.starts_with(|first: char| first.is_ascii_digit()))
        .map_or(text, |port| port.trim_start_matches(|next: char| next.is_ascii_digit()))
}

/// Round brackets belong to a path only in pairs, so a link can itself stand in brackets.
fn after_path(text: &str) -> &str {
    if !text.starts_with('/') {
        return text;
    }
    let mut end = 0;
    let mut depth = 0;
    for (at, next) in text.char_indices() {
        match next {
            '(' if depth < MAX_BRACKET_DEPTH => depth += 1,
            ')' if depth > 0 && !text[..at].ends_with('(') => depth -= 1,
            _ if can_end_path(next) || "!$%&'*,.:;@[]|~–".contains(next) => {}
            _ => break,
        }
        if depth == 0 && (next == ')' || can_end_path(next)) {
            end = at + next.len_utf8();
        }
    }
    &text[end..]
}

pub fn after_query(text: &str) -> &str {
    if !text.starts_with('?') {
        return text;
    }
    let run = leading_run(text, |next| can_end_query(next) || "!$%'()*+,.:;?@[]|~".contains(next));
    &text[run.trim_end_matches(|last| !can_end_query(last)).len()..]
}

fn can_end_path(character: char) -> bool {
    let is_cyrillic = matches!(character, '\u{400}'..='\u{4FF}');
    is_latin_alphanumeric(character) || is_cyrillic || matches!(character, '#' | '+' | '-' | '/' | '=' | '_')
}

fn can_end_query(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '#' | '&' | '-' | '/' | '=' | '_')
}
