//! Text as search sees it. Folding is done here, so that it does not depend on the database.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::plan::{Content, Field};

/// The searchable tokens of a post, separated by single spaces.
pub fn of_post(content: &Content) -> String {
    // Alt text outlives its image, and would make a post match for no reason that anyone could see.
    let texts = content.texts().iter().filter(|(field, _)| !matches!(field, Field::Alt(_)));
    let texts = texts.map(|(_, text)| text).chain(&content.labels);
    // From the keys, which never change, so that renaming an account leaves the index right.
    let names = content.accounts().map(|account| tokens(&account.given_name()));
    let all = texts.map(|text| tokens(text)).chain(names).chain([of_title(content.text(Field::Title))]);
    all.filter(|tokens| !tokens.is_empty()).collect::<Vec<_>>().join(" ")
}

/// A title's tokens are indexed a second time, behind a sign that no token holds, so that titles can be searched alone.
pub fn of_title(text: &str) -> String {
    tokens(text).split_terminator(' ').map(|token| format!("§{token}")).collect::<Vec<_>>().join(" ")
}

/// Lowercase words without accents, separated by spaces. They hold no ASCII but letters and digits.
///
/// In scripts without spaces, and for emoji, each character is a word; a query matches them as a phrase.
pub fn tokens(text: &str) -> String {
    let mut tokens = String::with_capacity(text.len());
    let end_word = |tokens: &mut String| {
        if !tokens.is_empty() && !tokens.ends_with(' ') {
            tokens.push(' ');
        }
    };
    for letter in text.nfkd().flat_map(char::to_lowercase) {
        if letter.is_ascii_alphanumeric() {
            tokens.push(letter);
        } else if is_ignorable(letter) {
            continue;
        } else if stands_alone(letter) {
            end_word(&mut tokens);
            tokens.extend([letter, ' ']);
        } else if let Some(plain) = plain_spelling(letter) {
            tokens.push_str(plain);
        } else if letter.is_alphanumeric() || is_combining_mark(letter) {
            tokens.push(letter);
        } else {
            end_word(&mut tokens);
        }
    }
    tokens.truncate(tokens.trim_end().len());
    tokens
}

/// Accents, Hebrew and Arabic vowel points, and invisible characters. Other marks tell words apart.
fn is_ignorable(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{300}'..='\u{36f}' | '\u{640}' | '\u{200c}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}')
        || (matches!(letter, '\u{591}'..='\u{6ed}') && is_combining_mark(letter))
}

fn stands_alone(letter: char) -> bool {
    matches!(letter,
        '\u{e00}'..='\u{109f}' // Thai, Lao, Tibetan, Myanmar
        | '\u{1780}'..='\u{17ff}' // Khmer
        | '\u{2600}'..='\u{27bf}' | '\u{2b00}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}' // emoji
        | '\u{3005}'..='\u{3007}' | '\u{3040}'..='\u{30fa}' | '\u{30fc}'..='\u{312f}' // kana, bopomofo
        | '\u{3400}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}' // Han
    )
}

/// Letters that people type plainly, but that Unicode does not decompose.
fn plain_spelling(letter: char) -> Option<&'static str> {
    Some(match letter {
        'ß' => "ss",
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'ł' => "l",
        'đ' | 'ð' => "d",
        'ı' => "i",
        'þ' => "th",
        'ς' => "σ",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_folds_to_plain_words() {
        for (text, expected) in [
            ("Café, GRÜSSE & Grüße!", "cafe grusse grusse"),
            ("Łódź İstanbul ΟΔΌΣ", "lodz istanbul οδοσ"),
            ("𝗕𝗼𝗹𝗱 ﬁt", "bold fit"),
            ("新製品のv3発表🚀", "新 製 品 の v3 発 表 🚀"),
            ("\"a\" OR b* -c", "a or b c"),
            ("مَرْحَبًا", "مرحبا"),
            (" — ", ""),
        ] {
            assert_eq!(super::tokens(text), expected);
        }
    }
}
