//! Shows which words differ.

use leptos::prelude::*;

use crate::plan::{
    Content,
    change::Diff,
    limits::counted,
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

/// Each way in which the text, labels and images differ.
pub fn differences(before: &Content, after: &Content) -> Vec<AnyView> {
    let shown = |diff: Diff| {
        let pieces = match &diff {
            Diff::Text(field, _) => pieces(before.text(*field), after.text(*field)),
            Diff::Labels(old, new) => pieces(&old.join(", "), &new.join(", ")),
            Diff::Media(old, new) => {
                let only_in =
                    |one: &[_], other: &[_]| one.iter().filter(|image| !other.contains(*image)).count();
                let (gone, come) = (only_in(old, new), only_in(new, old));
                let changes = [
                    (gone > 0).then(|| Piece::Removed(counted(gone, "image"))),
                    (gone > 0 && come > 0).then(|| Piece::Kept(" ".to_owned())),
                    (come > 0).then(|| Piece::Added(counted(come, "image"))),
                    (gone + come == 0).then(|| Piece::Kept("In another order".to_owned())),
                ];
                changes.into_iter().flatten().collect()
            }
            _ => return None,
        };
        Some(difference(diff.caption(), pieces).into_any())
    };
    Diff::between(before, after).into_iter().filter_map(shown).collect()
}
