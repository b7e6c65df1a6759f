//! The signed-in app. It owns the shared state, so signing out disposes of all of it, the tools included.

use leptos::prelude::*;

use super::{
    banners::Banners,
    keys, labels, lazy,
    loading::lazily,
    routes::{Overlays, Routes},
    toolbar::Toolbar,
};
use crate::{
    client::{
        platform::tasks,
        screens::{
            agent::PanelFocus,
            calendar::{Calendar, Tray},
        },
        state::{
            Edits, Screen,
            preferences::Preferences,
            store::{Ending, Load, Store},
            webmcp::{self, Agents},
        },
        ui::{Modals, Toast, ToastStack, Toasts, focus},
    },
    wire::Session,
};

#[component]
pub fn Planner(session: Session, on_end: Callback<Ending>) -> impl IntoView {
    let store = Store::new(session, on_end);
    let (agents, screen, modals) = (Agents::new(store), Screen::new(store), Modals::default());
    let toasts = Toasts::new(move || {
        view! { <Show when=move || !agents.questions.waiting().is_empty()>{lazily(lazy::agent_questions)}</Show> }
    });
    provide_context(store);
    provide_context(agents);
    provide_context(screen);
    provide_context(toasts);
    provide_context(modals);
    provide_context(Edits::new(store, screen, toasts, modals));
    provide_context(Preferences::load());
    provide_context(PanelFocus::default());

    store.show_days(screen.days);
    store.hold_days(screen.neighbours());
    agents.register();
    webmcp::announce_changes();
    keys::listen_for_shortcuts();
    focus::keep_nearby();
    labels::follow_in_filter();
    fetch_other_screens_once_painted(store, screen);
    Effect::new(move || {
        if let Some(error) = store.stray_refusal() {
            toasts.show(Toast::refusal(&error));
        }
    });

    view! {
        <div class="planner" class:with-panel=move || screen.panel_is_open.get()>
            <Toolbar />
            <Banners />
            <Calendar>
                <Show when=move || !screen.selection.read().is_empty()>{lazily(lazy::selection_bar)}</Show>
            </Calendar>
            <Show when=move || screen.has_tray()>
                <Tray />
            </Show>
            <Show when=move || screen.panel_is_open.get()>{lazily(lazy::agent_panel)}</Show>
        </div>
        <Routes />
        <Overlays />
        <Show when=move || modals.top().is_none()>
            <ToastStack />
        </Show>
    }
}

/// So that they take neither the line nor the processor from the first posts.
fn fetch_other_screens_once_painted(store: Store, screen: Screen) {
    Effect::new(move |has_begun: Option<bool>| {
        if has_begun == Some(true) {
            return true;
        }
        let is_loaded = screen.days.get().is_none_or(|days| store.load_of(days) != Load::Busy);
        if is_loaded {
            store.tasks.spawn(async {
                tasks::painted().await;
                lazy::fetch_all().await;
            });
        }
        is_loaded
    });
}
