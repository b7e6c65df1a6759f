//! A person's tokens, for agents that work without a tab.

use leptos::prelude::*;

use super::{
    Changes,
    handouts::{Handout, Kind},
    snippets::mcp_snippets,
};
use crate::{
    client::{
        platform::api,
        state::use_store,
        ui::{Problem, Snippet, Submission, TextInput},
    },
    wire::{Issued, NewToken, Token},
};

pub fn section(changes: Changes) -> impl IntoView {
    let (store, submission) = (use_store(), Submission::new());
    let (name, read_only) = (RwSignal::new("Claude".to_owned()), RwSignal::new(false));
    let tokens = RwSignal::new(Vec::<Token>::new());
    let refresh = move || async move { store.request(api::get("tokens")).await.map(|held| tokens.set(held)) };
    submission.load(refresh());
    let make = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let new = NewToken { name: name.get(), read_only: read_only.get() };
        submission.send(async move {
            let Issued { id, secret } = store.request(api::post("tokens", &new)).await?;
            let advice = format!("Copy the token “{}” now: it is shown only this once.", new.name.trim());
            changes.handouts.add(Handout { kind: Kind::Token, key: id.to_string(), advice, text: secret });
            refresh().await
        });
    };
    let row = move |Token { id, name, read_only, made_at, used_at }| {
        let revoke = move || {
            submission.send(async move {
                store.request::<()>(api::delete(format!("tokens/{id}"))).await?;
                changes.handouts.retain(Kind::Token, |key| key != id.to_string());
                refresh().await
            });
        };
        let dates = move || {
            let used = used_at
                .map_or_else(|| "never used".to_owned(), |at| format!("last used {}", store.spell(at)));
            format!("made {} · {used}", store.spell(made_at))
        };
        let question = format!("Revoke “{name}”?");
        let ask = move |_| {
            let consequence = format!(
                "Whatever uses this token ({}) stops working at once, and this cannot be undone.",
                dates()
            );
            changes.ask(question.clone(), &consequence, "Revoke", revoke);
        };
        let rights = move || if read_only || !store.can_edit() { "Read-only" } else { "Reads and writes" };
        view! {
            <li>
                <p>
                    <strong dir="auto" translate="no">
                        {name.clone()}
                    </strong>
                    <small>{rights} " · " {dates}</small>
                </p>
                <button class="button small danger" on:click=ask>
                    "Revoke"
                    <span class="unseen">" " {name}</span>
                </button>
            </li>
        }
    };
    let snippets = move || {
        let latest = changes.handouts.of(Kind::Token).into_iter().next();
        let snippets =
            mcp_snippets(&store.origin(), latest.as_ref().map_or("YOUR_TOKEN", |token| &token.text));
        snippets
            .map(|(client, text)| {
                view! {
                    <h4>{client}</h4>
                    <Snippet name=format!("the set-up for {client}") text />
                }
            })
            .collect_view()
    };
    view! {
        <p class="hint">
            "A token lets Claude or a script use the tools without an open tab. It can do no more than you can, and its changes appear under its name."
        </p>
        <form class="form-row" on:submit=make>
            <TextInput name="Token name" value=name />
            <Show
                when=move || store.can_edit()
                fallback=|| view! { <p class="check hint">"A viewer’s tokens only read."</p> }
            >
                <label class="check">
                    <input type="checkbox" bind:checked=read_only />
                    "Read-only"
                </label>
            </Show>
            <button class="button primary">"Make token"</button>
        </form>
        <Problem of=submission.error />
        {changes.handouts.view(Kind::Token)}
        <ul class="rows tokens" aria-label="Your tokens">
            <For each=move || tokens.get() key=|token| (token.id, token.used_at) children=row />
        </ul>
        <h3>"Set up a client"</h3>
        {snippets}
        <p class="hint">
            "Scripts can call the same tools over HTTP: see the "
            <a href="/api/openapi.json" target="_blank" rel="external">
                "OpenAPI document"
            </a> "."
        </p>
    }
}
