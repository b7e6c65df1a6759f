//! The toolbar's Agent button, which says whether the tools are registered and opens the panel.

use leptos::{html::Button, prelude::*};

use crate::client::{
    platform::dom,
    state::{use_agents, use_screen, webmcp::State},
    ui::truth,
};

/// The focus goes into the panel when its button opens it, and back when it closes itself.
#[derive(Clone, Copy, Default)]
pub struct PanelFocus {
    button: NodeRef<Button>,
    is_panels_turn: StoredValue<bool>,
}

impl PanelFocus {
    pub(super) fn take_turn(self) -> bool {
        std::mem::take(&mut self.is_panels_turn.write_value())
    }

    pub(super) fn give_back(self) {
        if let Some(button) = self.button.get_untracked() {
            dom::focus(&button);
        }
    }
}

pub fn tone(state: State) -> &'static str {
    match state {
        State::Ready => "good",
        State::Registering => "caution",
        State::Failed => "bad",
        State::Unsupported | State::Insecure => "off",
    }
}

#[component]
pub fn PanelButton() -> impl IntoView {
    let (agents, is_open, focus) = (use_agents(), use_screen().panel_is_open, expect_context::<PanelFocus>());
    let summary = move || match agents.state() {
        State::Ready => format!("{} tools", agents.ready_tools()),
        State::Registering => "registering".to_owned(),
        State::Failed => "failed".to_owned(),
        State::Unsupported => "no WebMCP".to_owned(),
        State::Insecure => "not secure".to_owned(),
    };
    let toggle = move |_| {
        focus.is_panels_turn.set_value(!is_open.get());
        is_open.update(|open| *open = !*open);
    };
    view! {
        <button
            node_ref=focus.button
            class="button agent-button"
            aria-expanded=move || truth(is_open.get())
            on:click=toggle
        >
            <span class="dot" data-tone=move || tone(agents.state())></span>
            <span>"Agent" <span class="wide-only">" · " {summary}</span></span>
        </button>
    }
}
