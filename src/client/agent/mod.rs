//! The Agent connection panel, and the other places where people see and control an agent's work.

mod activity;
mod clients;
mod questions;
mod status;
mod trial;
mod wording;

pub use activity::announce_changes;
pub use clients::{EXAMPLE_PROMPTS, Snippet, mcp_snippets};
use leptos::prelude::*;
pub use questions::Questions;
pub use status::PanelButton;

use super::{
    browser,
    shell::use_screen,
    ui::{Icon, icon},
};

#[component]
pub fn Panel() -> impl IntoView {
    let screen = use_screen();
    let close = move || {
        screen.panel_is_open.set(false);
        browser::focus(".agent-button");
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
                <button class="button quiet square" aria-label="Close the panel" on:click=move |_| close()>{icon(Icon::Close)}</button>
            </header>
            <div class="panel-body">
                <status::Status />
                <trial::Trial />
                <activity::ActivityList />
                <clients::GettingStarted />
            </div>
            <footer><a class="link" href="/settings/agents">"Connect an agent without this tab"</a></footer>
        </aside>
    }
}
