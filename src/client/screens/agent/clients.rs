//! What to say to an agent, and how to set up the real clients.

use leptos::prelude::*;

use crate::client::{
    screens::shared::{EXAMPLE_PROMPTS, PROMPTS_FOR_VIEWERS},
    state::use_store,
    ui::{CopyButton, Snippet},
};

const BRIDGE: &str = "npx chrome-devtools-mcp@1.13.0 --categoryExperimentalWebmcp --autoConnect";

#[component]
pub fn GettingStarted() -> impl IntoView {
    let store = use_store();
    let prompts = move || if store.can_edit() { EXAMPLE_PROMPTS } else { PROMPTS_FOR_VIEWERS };
    let prompt = |text: &'static str| {
        view! {
            <li>
                <span>"“" {text} "”"</span>
                <CopyButton text name="this prompt" />
            </li>
        }
    };
    view! {
        <details>
            <summary>"Things to ask"</summary>
            <ul class="prompts">{move || prompts().map(prompt).collect_view()}</ul>
        </details>
        <details>
            <summary>"Set up an agent for this tab"</summary>
            <p>"An agent built into the browser finds the tools by itself: keep this tab open and ask."</p>
            <p>
                "Claude Code and other MCP clients reach this tab through Chrome’s DevTools bridge. Allow remote debugging here:"
            </p>
            <Snippet name="the debugging address" text="chrome://inspect/#remote-debugging" />
            <p>"Then add the bridge, which can control the whole browser:"</p>
            <Snippet name="the command" text=format!("claude mcp add --scope user chrome -- {BRIDGE}") />
        </details>
    }
}
