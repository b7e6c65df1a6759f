//! The screens that the calendar does not need. Each function names the WebAssembly module that its screen goes in.
//!
//! Leptos's `#[lazy]` and `#[lazy_route]` panic when a download fails, so these use the attribute beneath them, which can
//! report that. A screen stays out of the first download only while nothing but its function here leads to it.

use futures::{
    FutureExt,
    future::{LocalBoxFuture, join3},
};
use gloo_timers::future::TimeoutFuture;
use leptos::{
    prelude::*,
    wasm_split::{SplitLoaderError, wasm_split},
};
use send_wrapper::SendWrapper;

use crate::{
    client::{screens, state::store::Ending},
    plan::Result,
    wire::{LinkKind, Visit},
};

const RETRY_MILLIS: u32 = 1_000;

type Loaded = Result<AnyView, SplitLoaderError>;

/// The screen, once its code has come.
pub fn lazily<F>(screen: impl Fn() -> F + Clone + Send + 'static) -> AnyView
where
    F: Future<Output = Loaded> + 'static,
{
    // As a closure it is always built anew, and never from the elements of the dialog before.
    let load: Box<dyn FnMut() -> AnyView + Send> =
        Box::new(move || while_loading(Box::pin(until_loaded(screen.clone()))));
    load.into_any()
}

fn while_loading(screen: LocalBoxFuture<'static, AnyView>) -> AnyView {
    let is_loading = RwSignal::new(true);
    let screen = screen.inspect(move |_| is_loading.set(false));
    view! {
        {Suspend::new(SendWrapper::new(screen))}
        {move || {
            is_loading
                .get()
                .then(|| {
                    view! {
                        <p class="loading late" role="status">
                            "Loading…"
                        </p>
                    }
                })
        }}
    }
    .into_any()
}

/// So that every screen opens at once, also offline or after an upgrade has taken this build's files away.
pub async fn fetch_all() {
    join3(until_loaded(fetch_editor), until_loaded(fetch_dialogs), until_loaded(fetch_entry)).await;
}

async fn until_loaded<T, F: Future<Output = Result<T, SplitLoaderError>>>(load: impl Fn() -> F) -> T {
    loop {
        if let Ok(loaded) = load().await {
            return loaded;
        }
        TimeoutFuture::new(RETRY_MILLIS).await;
    }
}

#[wasm_split(entry, wasm_split_path = leptos::wasm_split, fallible, preload(fetch_entry))]
pub fn entry(
    visit: Result<Visit>,
    link: Option<LinkKind>,
    ending: Ending,
    on_sign_in: Callback<()>,
    on_link_used: Callback<()>,
) -> Loaded {
    Ok(view! { <screens::entry::Entry visit link ending on_sign_in on_link_used /> }.into_any())
}

#[wasm_split(editor, wasm_split_path = leptos::wasm_split, fallible, preload(fetch_editor))]
pub fn editor() -> Loaded {
    Ok(screens::editor::Editor.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible, preload(fetch_dialogs))]
pub fn settings() -> Loaded {
    Ok(screens::settings::Settings.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
pub fn import() -> Loaded {
    Ok(screens::import::Import.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
pub fn trash() -> Loaded {
    Ok(screens::trash::Trash.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
pub fn shortcuts() -> Loaded {
    Ok(screens::shortcuts::Shortcuts.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
pub fn move_dialog() -> Loaded {
    Ok(screens::move_dialog::MoveDialog.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
pub fn selection_bar() -> Loaded {
    Ok(screens::selection::SelectionBar.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
pub fn filter_choices() -> Loaded {
    Ok(screens::filters::FilterChoices.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
pub fn account_menu() -> Loaded {
    Ok(screens::account_menu::AccountMenu.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
pub fn agent_panel() -> Loaded {
    Ok(screens::agent::Panel.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
pub fn agent_questions() -> Loaded {
    Ok(screens::agent::Questions.into_any())
}
