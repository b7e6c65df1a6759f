//! Whether the tools are registered, and what to do if they are not.

use leptos::prelude::*;

use super::button::tone;
use crate::{
    client::{
        state::{
            use_agents, use_store,
            webmcp::{Registration, State},
        },
        ui::{Icon, Snippet, icon},
    },
    tools::Tool,
};

#[component]
pub fn Status() -> impl IntoView {
    let (store, agents) = (use_store(), use_agents());
    let state = Memo::new(move |_| agents.state());
    let headline = move || match state.get() {
        State::Ready => format!("{0} of {0} tools ready", Tool::ALL.len()),
        State::Registering => "Registering the tools…".to_owned(),
        State::Failed => {
            format!("Registration failed: {} of {} tools ready", agents.ready_tools(), Tool::ALL.len())
        }
        State::Unsupported => "This browser has no WebMCP".to_owned(),
        State::Insecure => "This address is not secure".to_owned(),
    };
    let retry = move |name: &'static str| {
        view! {
            <button class="button small" on:click=move |_| agents.retry()>
                {name}
            </button>
        }
    };
    let advice = move || {
        match state.get() {
        State::Ready if !store.can_edit() => view! {
            <p>
                "An agent in this browser can read the plan while this tab is open. As a viewer, you cannot let it change anything."
            </p>
        }.into_any(),
        State::Ready => view! { <p>"An agent in this browser can use them while this tab is open."</p> }.into_any(),
        State::Registering => view! {
            <p>"The browser has yet to answer. If this lasts, try again."</p>
            {retry("Retry")}
        }.into_any(),
        State::Failed => view! {
            <p>
                "The browser refused. If it names a policy, a proxy may be adding a Permissions-Policy or Origin-Agent-Cluster header. The planner works as usual."
            </p>
            {retry("Retry")}
        }
        .into_any(),
        State::Unsupported => view! {
            <p>
                "The planner works as usual. To let an agent use this tab, open this address in Chrome, turn the flag on and relaunch:"
            </p>
            <Snippet name="the flag’s address" text="chrome://flags/#enable-webmcp-testing" />
            <p>
                "In Edge, the address starts with edge:// instead. ChatGPT’s desktop browser is reported to need no flag."
            </p>
            <p>
                "Or the server’s operator can turn it on for everyone, while the browser’s origin trial lasts."
            </p>
            {retry("Check again")}
        }
        .into_any(),
        State::Insecure => view! {
            <p>
                "Browsers offer WebMCP only over HTTPS or on localhost, where nobody on the network can tamper with the tools. The planner works as usual."
            </p>
            <p>
                "Ask the server’s operator to put it behind HTTPS, or open it as localhost on the server’s own machine."
            </p>
        }
        .into_any(),
    }
    };
    view! {
        <section class="panel-status">
            <h3 aria-live="polite">
                <span class="dot" data-tone=move || tone(state.get())></span>
                {headline}
            </h3>
            {advice}
            <ul class="tools" aria-label="Tools">
                {Tool::ALL.map(tool_row).collect_view()}
            </ul>
        </section>
    }
}

fn tool_row(tool: Tool) -> impl IntoView {
    let (store, agents) = (use_store(), use_agents());
    let effect = move || match tool {
        _ if tool.only_reads() => "reads",
        _ if !store.can_edit() => "not for viewers",
        Tool::DeletePost => "asks first",
        _ => "writes",
    };
    move || {
        let (shape, name, reason) = match agents.registration(tool) {
            Registration::Ready => (Icon::Check, "ready", None),
            Registration::Pending => (Icon::Clock, "registering", None),
            Registration::Impossible => (Icon::Dash, "not registered", None),
            Registration::Failed(reason) => (Icon::Alert, "failed", Some(reason)),
        };
        view! {
            <li data-state=name title=tool.title()>
                {icon(shape)}
                <code>{tool.name()}</code>
                <span class="unseen">{name}</span>
                <span class="tool-effect">{effect}</span>
                {reason.map(|reason| view! { <p class="problem">{reason}</p> })}
            </li>
        }
    }
}
