//! Short texts as words, so that case, accents, punctuation and spacing do not matter.

use crate::server::words;

pub fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|known| known == word)
}

/// Without case, accents, punctuation or emoji.
pub fn words_of(name: &str) -> Vec<String> {
    let tokens = words::tokens(&name[..name.floor_char_boundary(200)]).replace("linked in", "linkedin");
    tokens.split(' ').filter(|word| word.contains(char::is_alphanumeric)).map(str::to_owned).collect()
}

/// For comparing texts, since saving a file again may change its line ends and the spaces around a cell.
pub fn without_white_space(text: &str) -> Vec<u8> {
    let mut bytes = Vec::from(text);
    bytes.retain(|byte| !byte.is_ascii_whitespace());
    bytes
}
