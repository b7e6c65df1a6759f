//! A button that puts text on the clipboard and says whether it could.

use leptos::prelude::*;

use super::{Icon, icon};
use crate::client::platform::{
    browser,
    tasks::{Tasks, Timer},
};

#[component]
pub fn CopyButton(#[prop(into)] text: Signal<String>, #[prop(into)] name: String) -> impl IntoView {
    let (worked, timer, tasks) = (RwSignal::new(None), Timer::new(), Tasks::new());
    let copy = move |_| {
        tasks.spawn(async move {
            worked.set(Some(browser::copy_to_clipboard(text.get_untracked()).await));
            timer.start(2_000, move || worked.set(None));
        });
    };
    let caption = move || match worked.get() {
        None => "Copy",
        Some(true) => "Copied",
        Some(false) => "Not allowed",
    };
    view! {
        <button class="button small" type="button" on:click=copy>
            {icon(Icon::Copy)}
            <span aria-live="polite">{caption}</span>
            <span class="unseen">" " {name}</span>
        </button>
    }
}
