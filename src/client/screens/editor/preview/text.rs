//! Copy in a preview: coloured, and folded where the feed would fold it.

use std::ops::Range;

use leptos::prelude::*;

use crate::plan::markup::Shown;

/// About what fits on a line of a feed. No network documents its fold.
const LINE_LENGTH: usize = 70;
/// Where a network shows more than this at once, the preview folds all the same, to stay quick to lay out.
const MOST_LINES: u8 = 40;

#[component]
pub fn Body(shown: Memo<Shown>, fold: Option<u8>) -> impl IntoView {
    let is_unfolded = RwSignal::new(false);
    let above_fold = Memo::new(move |_| {
        let Shown { text, coloured, .. } = &*shown.read();
        let cut = fold_at(text, fold.unwrap_or(MOST_LINES)).filter(|_| !is_unfolded.get());
        (pieces(text[..cut.unwrap_or(text.len())].trim_end(), coloured), cut.is_some())
    });
    let piece =
        |(text, is_coloured): (String, bool)| view! { <span class:preview-link=is_coloured>{text}</span> };
    view! {
        <p class="preview-text" dir="auto" translate="no">
            {move || above_fold.get().0.into_iter().map(piece).collect_view()}
            <Show when=move || {
                above_fold.read().1
            }>
                " " <button class="preview-more" on:click=move |_| is_unfolded.set(true)>
                    "…more"
                </button>
            </Show>
        </p>
    }
}

/// Each stretch of `text`, and whether it is coloured. `coloured` may go on past its end.
fn pieces(text: &str, coloured: &[Range<usize>]) -> Vec<(String, bool)> {
    let (mut pieces, mut plain_from) = (Vec::new(), 0);
    for range in coloured.iter().take_while(|range| range.start < text.len()) {
        let end = range.end.min(text.len());
        pieces.extend([
            (text[plain_from..range.start].to_owned(), false),
            (text[range.start..end].to_owned(), true),
        ]);
        plain_from = end;
    }
    pieces.push((text[plain_from..].to_owned(), false));
    pieces
}

fn fold_at(text: &str, lines: u8) -> Option<usize> {
    let (mut line, mut column) = (0, 0);
    let (cut, letter) = text.char_indices().find(|(_, letter)| {
        column += 1;
        if *letter == '\n' || column > LINE_LENGTH {
            (line, column) = (line + 1, 0);
        }
        line == lines
    })?;
    let word_start = text[..cut]
        .rfind(char::is_whitespace)
        .filter(|start| !letter.is_whitespace() && cut - start < LINE_LENGTH);
    Some(word_start.unwrap_or(cut))
}
