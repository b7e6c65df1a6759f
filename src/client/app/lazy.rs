//! The screens that the calendar does not need. Each function names the WebAssembly module that its screen goes in.
//!
//! Leptos's `#[lazy]` and `#[lazy_route]` panic when a download fails, so these use the attribute beneath them, which can
//! report that. A screen stays out of the first download only while nothing but its function here leads to it.

use futures::future::join3;
use leptos::{
    prelude::*,
    wasm_split::{SplitLoaderError, wasm_split},
};

use super::loading::until_loaded;
use crate::{
    client::{screens, state::store::Ending},
    plan::{PostId, Result},
    wire::{LinkKind, Visit},
};

type Loaded = Result<AnyView, SplitLoaderError>;

/// So that every screen opens at once, also offline or after an upgrade has taken this build's files away.
pub async fn fetch_all() {
    join3(
        until_loaded(fetch_editor, || ()),
        until_loaded(fetch_dialogs, || ()),
        until_loaded(fetch_entry, || ()),
    )
    .await;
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
pub fn connect() -> Loaded {
    Ok(screens::connect::Connect.into_any())
}

#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
pub fn publishing_banners() -> Loaded {
    Ok(screens::publishing_banners::PublishingBanners.into_any())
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
pub fn move_dialog(posts: Vec<PostId>) -> Loaded {
    Ok(view! { <screens::move_dialog::MoveDialog posts /> }.into_any())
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
