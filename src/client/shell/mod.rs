//! The signed-in app. It owns the shared state, so signing out disposes of all of it, the tools included.

mod actions;
mod banners;
mod early_input;
mod edits;
mod filters;
mod focus;
mod palette;
mod preferences;
mod screen;
mod shortcuts;
mod toolbar;

pub use banners::{Banners, Remedy};
pub use edits::{Edits, use_edits};
pub use filters::FilterChoices;
use leptos::prelude::*;
use leptos_router::{
    components::{FlatRoutes, Route},
    path,
};
pub use screen::{Overlay, Screen, use_screen};
pub use toolbar::AccountMenu;

use super::{
    agent,
    browser::Timer,
    calendar::{self, Calendar, MoveDialog, Tray},
    later::{self, later, needed},
    store::{Load, Store, use_store},
    ui::{Modal, Modals, Toast, Toasts, use_toasts},
    webmcp::{Agents, use_agents},
};
use crate::plan::wire::Session;

#[component]
pub fn Planner(session: Session, on_sign_out: Callback<()>) -> impl IntoView {
    let store = Store::new(session, on_sign_out);
    let (agents, screen) = (Agents::new(store), Screen::new(store));
    let (toasts, modals) = (Toasts::default(), Modals::default());
    provide_context(store);
    provide_context(agents);
    provide_context(screen);
    provide_context(toasts);
    provide_context(modals);
    provide_context(Edits::new(store, screen, toasts));
    provide_context(preferences::Preferences::load());
    provide_context(early_input::EarlyInput::record());
    store.show_days(screen.days);
    load_the_rest_after_painting(store, screen);
    StoredValue::new_local(RenderEffect::new(|_| later::loaded().map(|parts| untrack(parts.start_working))));

    view! {
        <div class="planner" class:with-panel=screen.panel_is_open>
            <toolbar::Toolbar />
            {later(|parts| parts.banners)}
            <Calendar />
            <Show when=move || screen.has_tray()><Tray /></Show>
            <Show when=move || screen.panel_is_open.get()>{needed(|parts| parts.panel)}</Show>
        </div>
        // The calendar stays mounted under all of these, so its own addresses add nothing to it.
        <FlatRoutes fallback=move || view! { <Show when=move || screen.is_lost()>{needed(|parts| parts.not_found)}</Show> }>
            <Route path=path!("/post/:id") view=|| needed(|parts| parts.editor) />
            <Route path=path!("/settings/:section?") view=|| needed(|parts| parts.settings) />
            <Route path=path!("/import") view=|| needed(|parts| parts.import) />
            <Route path=path!("/trash") view=|| needed(|parts| parts.trash) />
        </FlatRoutes>
        <Show when=move || screen.overlay.read().is_some()>{needed(|parts| parts.overlay)}</Show>
        <Show when=move || modals.top().is_none()>{later(|parts| parts.toasts)}</Show>
    }
}

/// The first view only reads. This adds changing, live updates, keys, dragging and the tools.
pub fn start_working() {
    let (store, toasts) = (use_store(), use_toasts());
    store.start_working();
    use_agents().register();
    agent::announce_changes();
    calendar::listen_to_pointer();
    calendar::listen_to_keys();
    shortcuts::listen_for_keys();
    focus::keep_nearby();
    Effect::new(move |_| store.stray_refusal().map(|error| toasts.show(Toast::refusal(&error))));
    let early_input = expect_context::<early_input::EarlyInput>();
    store.tasks.spawn(async move { early_input.replay() });
}

/// So that it takes neither the line nor the processor from the first posts.
fn load_the_rest_after_painting(store: Store, screen: Screen) {
    let timer = Timer::new();
    Effect::new(move || {
        if later::loaded().is_none() && screen.days.get().is_none_or(|days| store.load_of(days) != Load::Busy)
        {
            request_animation_frame(move || timer.start(0, later::load));
        }
    });
    // A hidden tab has no frames, and a slow month must not keep the tools waiting.
    Timer::new().start(if document().hidden() { 0 } else { 1_000 }, later::load);
}

#[component]
pub fn OpenOverlay() -> impl IntoView {
    let screen = use_screen();
    move || {
        Some(match screen.overlay.get()? {
            Overlay::Palette => view! { <palette::Palette /> }.into_any(),
            Overlay::Shortcuts => view! { <shortcuts::Sheet /> }.into_any(),
            Overlay::SignIn => view! { <banners::SignInAgain /> }.into_any(),
            Overlay::Move(posts) => view! { <MoveDialog posts /> }.into_any(),
        })
    }
}

#[component]
pub fn NotFound() -> impl IntoView {
    let screen = use_screen();
    view! {
        <Modal name="Nothing here" class="small" on_close=move || screen.back_to_calendar()>
            <p>"There is no page at this address. The calendar covers the years 2000 to 2100."</p>
        </Modal>
    }
}
