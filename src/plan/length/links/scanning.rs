//! Kinds of letters, and reading from the start of a text.

pub fn is_latin_alphanumeric(character: char) -> bool {
    character.is_ascii_alphanumeric()
        || is_accent(character)
        || matches!(character, 'À'..='Ö' | 'Ø'..='ö' | 'ø'..='\u{24F}' | '\u{1E00}'..='\u{1EFF}')
        // Letters of African languages and Hawaiian that Unicode files under phonetics.
        || matches!(character, 'ɓ' | 'ɔ' | 'ɖ' | 'ɗ' | 'ə' | 'ɛ' | 'ɣ' | 'ɨ' | 'ɯ' | 'ɲ' | 'ʉ' | 'ʋ' | 'ʻ')
}

pub fn is_accent(character: char) -> bool {
    matches!(character, '\u{300}'..='\u{36F}')
}

pub fn leading_run(text: &str, belongs: impl Fn(char) -> bool) -> &str {
    &text[..text.find(|next| !belongs(next)).unwrap_or(text.len())]
}

pub fn strip_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}
