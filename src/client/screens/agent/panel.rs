//! The Agent connection panel.

use leptos::{html::Button, prelude::*};

use super::{
    activity::ActivityList, button::PanelFocus, clients::GettingStarted, status::Status, trial::Trial,
};
use crate::client::{
    platform::dom,
    state::use_screen,
    ui::{Icon, icon},
};

#[component]
pub fn Panel() -> impl IntoView {
    let (screen, focus, close_button) =
        (use_screen(), expect_context::<PanelFocus>(), NodeRef::<Button>::new());
    Effect::new(move || {
        if let Some(button) = close_button.get().filter(|_| focus.take_turn()) {
            dom::focus(&button);
        }
    });
    let close = move || {
        screen.panel_is_open.set(false);
        focus.give_back();
    };
    let on_key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Escape" {
            close();
        }
    };
    view! {
        <aside id="agent-panel" class="panel" aria-label="Agent connection" on:keydown=on_key>
            <header class="modal-head">
                <h2>"Agent connection"</h2>
                <button
                    class="button quiet square"
                    node_ref=close_button
                    aria-label="Close the panel"
                    on:click=move |_| close()
                >
                    {icon(Icon::Close)}
                </button>
            </header>
            <div class="panel-body">
                <Status />
                <Trial />
                <ActivityList />
                <GettingStarted />
            </div>
            <footer>
                <a class="link" href="/settings/agents">
                    "Connect an agent without this tab"
                </a>
            </footer>
        </aside>
    }
}
