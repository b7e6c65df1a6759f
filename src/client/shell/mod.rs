//! The signed-in app. It owns the shared state, so signing out disposes of all of it, the tools included.

mod actions;
mod banners;
mod edits;
mod filters;
mod focus;
mod palette;
mod preferences;
mod screen;
mod shortcuts;
mod toolbar;

pub use banners::Remedy;
pub use edits::{Edits, use_edits};
use leptos::prelude::*;
use leptos_router::{
    components::{FlatRoutes, Route},
    path,
};
pub use screen::{Overlay, Screen, use_screen};

use super::{
    agent::{self, Panel},
    calendar::{Calendar, MoveDialog, Trash, Tray},
    editor::EditorRoute,
    settings::SettingsRoute,
    store::Store,
    ui::{Modal, Modals, Toast, ToastStack, Toasts},
    webmcp::Agents,
};
use crate::plan::wire::Session;

#[component]
pub fn Planner(session: Session, on_sign_out: Callback<()>) -> impl IntoView {
    let store = Store::new(session, on_sign_out);
    let (agents, screen) = (Agents::register(store), Screen::new(store));
    let (toasts, modals) = (Toasts::default(), Modals::default());
    provide_context(store);
    provide_context(agents);
    provide_context(screen);
    provide_context(toasts);
    provide_context(modals);
    provide_context(Edits::new(store, screen, toasts));
    provide_context(preferences::Preferences::load());
    store.show_days(screen.days);
    store.show_activity();
    agent::announce_changes();
    shortcuts::listen_for_keys();
    focus::keep_nearby();
    Effect::new(move |_| store.stray_refusal().map(|error| toasts.show(Toast::refusal(&error))));

    let overlay = move || {
        Some(match screen.overlay.get()? {
            Overlay::Palette => view! { <palette::Palette /> }.into_any(),
            Overlay::Shortcuts => view! { <shortcuts::Sheet /> }.into_any(),
            Overlay::SignIn => view! { <banners::SignInAgain /> }.into_any(),
            Overlay::Move(posts) => view! { <MoveDialog posts /> }.into_any(),
        })
    };
    view! {
        <div class="planner" class:with-panel=screen.panel_is_open>
            <toolbar::Toolbar />
            <Calendar />
            <Show when=move || screen.has_tray()><Tray /></Show>
            <Show when=move || screen.panel_is_open.get()><Panel /></Show>
        </div>
        // The calendar stays mounted under all of these, so its own addresses add nothing to it.
        <FlatRoutes fallback=NotFound>
            <Route path=path!("/post/:id") view=EditorRoute />
            <Route path=path!("/settings/:section?") view=SettingsRoute />
            <Route path=path!("/trash") view=Trash />
        </FlatRoutes>
        {overlay}
        <Show when=move || modals.top().is_none()><ToastStack /></Show>
    }
}

#[component]
fn NotFound() -> impl IntoView {
    let screen = use_screen();
    view! {
        <Show when=move || screen.is_lost()>
            <Modal name="Nothing here" class="small" on_close=move || screen.back_to_calendar()>
                <p>"There is no page at this address. The calendar covers the years 2000 to 2100."</p>
            </Modal>
        </Show>
    }
}
