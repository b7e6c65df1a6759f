//! A command or address to be copied.

use leptos::prelude::*;

use super::CopyButton;

#[component]
pub fn Snippet(#[prop(into)] name: String, #[prop(into)] text: String) -> impl IntoView {
    view! {
        <div class="snippet">
            <code translate="no">{text.clone()}</code>
            <CopyButton text name />
        </div>
    }
}
