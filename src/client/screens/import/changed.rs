//! The rows that have changed since they were imported: how each differs from its post, and what to do about them.

use leptos::prelude::*;

use super::Importing;
use crate::{
    client::{state::address, ui::difference},
    plan::{
        limits::{counted, grouped},
        text::{Piece, pieces},
    },
    wire::sheets::{ChangedPost, Difference, OnChange},
};

const OPTIONS: [(OnChange, &str); 3] = [
    (OnChange::Leave, "Leave the posts as they are"),
    (OnChange::Update, "Update the posts"),
    (OnChange::Add, "Add the rows as new posts"),
];

pub fn section(importing: Importing) -> impl IntoView {
    let changed =
        Memo::new(move |_| importing.preview.read().as_ref().map(|preview| preview.changed.clone()));
    let total = move || importing.preview.read().as_ref().map_or(0, |preview| preview.changed.total);
    let option = move |(on_change, caption): (OnChange, &'static str)| {
        view! {
            <label class="check">
                <input
                    type="radio"
                    name="on-change"
                    prop:checked=move || importing.choices.read().on_change == on_change
                    on:change=move |_| importing.correct(|choices| choices.on_change = on_change)
                />
                {caption}
            </label>
        }
    };
    let posts = move || {
        let changed = changed.get()?;
        let rest = changed.total - changed.first.len();
        let rest = (rest > 0).then(|| view! { <li class="hint">"And " {grouped(rest)} " more."</li> });
        Some(view! {
            {changed.first.into_iter().map(post).collect_view()}
            {rest}
        })
    };
    view! {
        <Show when=move || { total() > 0 }>
            <fieldset class="import-changed" disabled=move || importing.progress.read().is_some()>
                <legend>
                    <h3>
                        {move || {
                            format!("{} changed in the sheet since the last import", counted(total(), "post"))
                        }}
                    </h3>
                </legend>
                <div class="import-options">{OPTIONS.map(option).collect_view()}</div>
                <ul class="import-posts" aria-label="Changes">
                    {posts}
                </ul>
            </fieldset>
        </Show>
    }
}

fn post(
    ChangedPost { row, id, title, is_cancelled, is_edited_here, differences, .. }: ChangedPost,
) -> impl IntoView {
    let shown = |Difference { field, before, after }| {
        let whole = || {
            vec![Piece::Removed(before.clone()), Piece::Kept(" → ".to_owned()), Piece::Added(after.clone())]
        };
        let pieces =
            if ["date", "owner"].contains(&field.as_str()) { whole() } else { pieces(&before, &after) };
        difference(field, pieces)
    };
    let caution = match (is_cancelled, is_edited_here) {
        (true, true) => Some(
            "It is cancelled in the sheet, but was edited here, so it keeps its date. Open it to take it off the calendar.",
        ),
        (true, false) => Some("It is cancelled in the sheet. An update makes it a draft."),
        (false, true) => Some("It was edited here too, so it will not be updated."),
        (false, false) => None,
    };
    view! {
        <li>
            <div class="import-post-head">
                <strong dir="auto" translate="no">
                    {title.clone()}
                </strong>
                <small>
                    "row " {row} " · " <a href=address::of_post(id) target="_blank" rel="external">
                        "Open"
                        <span class="unseen">" " {title} ", in a new tab"</span>
                    </a>
                </small>
            </div>
            {caution.map(|caution| view! { <p class="caution">{caution}</p> })}
            {differences.into_iter().map(shown).collect_view()}
        </li>
    }
}
