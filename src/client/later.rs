//! What the first calendar view does not need. In a release it is a module of its own, loaded just after.
//!
//! Code lands in that module only if nothing but [`parts`] leads to it, so reach these through this module alone.

use gloo_timers::future::TimeoutFuture;
use leptos::{prelude::*, wasm_split::SplitLoaderError};

use super::{agent, calendar, entry, reactive::Live, shell};

const RETRY_MILLIS: u32 = 1_000;

type View = fn() -> AnyView;

pub struct Parts {
    pub account_menu: View,
    pub banners: View,
    pub filter_choices: View,
    pub entry: fn(entry::Door) -> AnyView,
    pub layers: View,
    pub notice: View,
    pub panel: View,
    pub selection_bar: View,
    pub strip: View,
    pub week: View,
    pub start_working: fn(),
}

#[cfg_attr(
    not(debug_assertions),
    leptos::wasm_split::wasm_split(later, wasm_split_path = leptos::wasm_split, fallible)
)]
fn parts() -> Result<Parts, SplitLoaderError> {
    Ok(Parts {
        account_menu: || shell::AccountMenu().into_any(),
        banners: || shell::Banners().into_any(),
        filter_choices: || shell::FilterChoices().into_any(),
        entry: entry::Door::view,
        layers: || shell::Layers().into_any(),
        notice: || calendar::Notice().into_any(),
        panel: || agent::Panel().into_any(),
        selection_bar: || calendar::SelectionBar().into_any(),
        strip: || calendar::Strip().into_any(),
        week: || calendar::WeekGrid().into_any(),
        start_working: shell::start_working,
    })
}

thread_local!(static PARTS: ArcRwSignal<Option<&'static Parts>> = ArcRwSignal::new(None));

/// Starts loading them, if that has not begun, and tries until it has them.
pub fn load() {
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| leptos::task::spawn_local(keep_trying()));
}

async fn keep_trying() {
    loop {
        let loaded = parts();
        #[cfg(not(debug_assertions))]
        let loaded = loaded.await;
        match loaded {
            Ok(parts) => return PARTS.with(|signal| signal.set(Some(Box::leak(Box::new(parts))))),
            Err(_) => TimeoutFuture::new(RETRY_MILLIS).await,
        }
    }
}

/// `None`, reactively, until they have loaded.
pub fn loaded() -> Option<&'static Parts> {
    PARTS.with(ArcRwSignal::get)
}

/// Like [`later`], for a part that somebody is waiting for.
pub fn needed(pick: fn(&Parts) -> View) -> Live {
    load();
    later(pick)
}

/// Nothing until the parts have loaded, and then that one.
pub fn later(pick: fn(&Parts) -> View) -> Live {
    Box::new(move || loaded().map_or_else(|| ().into_any(), |parts| untrack(pick(parts))))
}
