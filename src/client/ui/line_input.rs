//! A line of text that takes effect at once, and is therefore passed on only when it is finished.

use leptos::prelude::*;
use web_sys::{Event, HtmlInputElement, KeyboardEvent};

use crate::client::platform::events::intercept;

/// As in [`Select`](super::Select), typing counts when Enter is pressed or the field is left, and Escape drops it.
#[component]
pub fn LineInput(
    #[prop(into)] name: Signal<String>,
    #[prop(default = "text")] kind: &'static str,
    /// How many characters it takes.
    #[prop(optional)]
    most: Option<usize>,
    /// Whenever it notifies, the field goes back to it.
    value: Signal<String>,
    #[prop(into)] on_set: Callback<(String,)>,
) -> impl IntoView {
    let (field, is_pending) = (NodeRef::<leptos::html::Input>::new(), RwSignal::new(false));
    let finish = move || {
        if let Some(field) = field.try_get_untracked().flatten().filter(|_| is_pending.get_untracked()) {
            is_pending.set(false);
            on_set.run((field.value(),));
        }
    };
    // Back leaves the field without a `change`.
    intercept("popstate", move |_: &Event| finish());
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Escape" && is_pending.get() {
            event.prevent_default();
            is_pending.set(false);
            event_target::<HtmlInputElement>(&event).set_value(&value.get());
        }
    };
    view! {
        <span class="select line">
            <input
                node_ref=field
                data-nothing-typed=move || !is_pending.get()
                type=kind
                aria-label=name
                dir="auto"
                translate="no"
                maxlength=most
                prop:value=value
                on:input=move |event| is_pending.set(event_target_value(&event) != *value.read())
                on:change=move |_| finish()
                on:keydown=on_key
            />
            <small role="status">{move || is_pending.get().then_some("Enter sets it")}</small>
        </span>
    }
}
