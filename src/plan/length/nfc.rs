//! Unicode's composed form (NFC), which X counts instead of the text as typed.

use std::borrow::Cow;

use unicode_segmentation::UnicodeSegmentation;

/// Browsers take quadratic time to sort a pile of combining marks, so one deeper than any script
/// needs is composed in slices.
const MAX_PILE_CHARS: usize = 64;

pub fn nfc(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let cuts = text.grapheme_indices(true).flat_map(|(start, grapheme)| {
        grapheme.char_indices().step_by(MAX_PILE_CHARS).skip(1).map(move |(offset, _)| start + offset)
    });
    let mut normal = String::with_capacity(text.len());
    let mut start = 0;
    for end in cuts.chain([text.len()]) {
        normal.push_str(&compose(&text[start..end]));
        start = end;
    }
    Cow::Owned(normal)
}

#[cfg(not(target_arch = "wasm32"))]
fn compose(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfc(text).collect()
}

/// The browser has the tables already, so the download need not carry them.
#[cfg(target_arch = "wasm32")]
fn compose(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFC").into()
}

/// With each accent apart from its letter.
#[cfg(not(target_arch = "wasm32"))]
pub fn decomposed(text: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfd(text).collect()
}

#[cfg(target_arch = "wasm32")]
pub fn decomposed(text: &str) -> String {
    js_sys::JsString::from(text).normalize("NFD").into()
}
