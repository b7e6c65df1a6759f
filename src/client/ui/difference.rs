//! Shows which words differ.

use leptos::prelude::*;

use crate::plan::{
    Content, Media,
    change::Diff,
    media::wording::{only_in, placed_anew},
    text::{Piece, pieces},
};

pub fn marked_up(pieces: Vec<Piece>) -> impl IntoView {
    let piece = |piece| match piece {
        Piece::Kept(text) => text.into_any(),
        Piece::Removed(text) => view! { <del>{text}</del> }.into_any(),
        Piece::Added(text) => view! { <ins>{text}</ins> }.into_any(),
    };
    pieces.into_iter().map(piece).collect_view()
}

pub fn difference(caption: String, pieces: Vec<Piece>) -> impl IntoView {
    view! {
        <div class="difference">
            <small>{caption}</small>
            <p dir="auto" translate="no">
                {marked_up(pieces)}
            </p>
        </div>
    }
}

/// Each way in which the text, labels and files differ.
pub fn differences(before: &Content, after: &Content) -> Vec<AnyView> {
    let shown = |diff: Diff| {
        let pieces = match &diff {
            Diff::Text(field, _) => pieces(before.text(*field), after.text(*field)),
            Diff::Labels(old, new) => pieces(&old.join(", "), &new.join(", ")),
            Diff::Media(old, new) => media_pieces(old, new),
            _ => return None,
        };
        Some(difference(diff.caption(), pieces).into_any())
    };
    Diff::between(before, after).into_iter().filter_map(shown).collect()
}

fn media_pieces(old: &[Media], new: &[Media]) -> Vec<Piece> {
    let kept = |text: &str| Piece::Kept(text.to_owned());
    let (gone, come) = (only_in(old, new), only_in(new, old));
    let gap = (gone.is_some() && come.is_some()).then(|| kept(" "));
    let mut pieces: Vec<Piece> =
        [gone.map(Piece::Removed), gap, come.map(Piece::Added)].into_iter().flatten().collect();
    for (name, was, now) in placed_anew(old, new) {
        let line = if pieces.is_empty() { "" } else { "\n" };
        pieces.extend([
            Piece::Kept(format!("{line}{name} is for ")),
            Piece::Removed(was.describe_plainly()),
            kept(" "),
            Piece::Added(now.describe_plainly()),
        ]);
    }
    if pieces.is_empty() { vec![kept("In another order")] } else { pieces }
}
