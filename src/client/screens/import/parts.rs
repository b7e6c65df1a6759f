//! What the import's controls are made of.

use leptos::prelude::*;

use super::Importing;
use crate::wire::sheets::Layout;

/// A value and its caption.
type Options = Vec<(String, String)>;

/// One part of the layout. A control is drawn again only if its part changes, and so keeps the focus.
pub fn part<T: Clone + Default + PartialEq + Send + Sync + 'static>(
    importing: Importing,
    read: impl Fn(&Layout) -> T + Send + Sync + 'static,
) -> Memo<T> {
    Memo::new(move |_| {
        importing.preview.read().as_ref().map(|preview| read(&preview.layout)).unwrap_or_default()
    })
}

/// `label` names the control, and `name` is shown beside it.
pub fn select(
    label: String,
    name: String,
    hint: String,
    options: Options,
    current: Signal<String>,
    pick: Callback<String>,
) -> impl IntoView {
    let option = move |(value, caption): (String, String)| {
        view! {
            <option value=value.clone() prop:selected=move || current.get() == value>
                {caption}
            </option>
        }
    };
    view! {
        <label class="import-choice">
            <span>
                <strong dir="auto" translate="no">
                    {name}
                </strong>
                <small dir="auto" translate="no">
                    {hint}
                </small>
            </span>
            <select aria-label=label on:change=move |event| pick.run(event_target_value(&event))>
                {options.into_iter().map(option).collect_view()}
            </select>
        </label>
    }
}
