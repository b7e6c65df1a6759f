//! A person's tokens, for agents that work without a tab.

use leptos::prelude::*;

use crate::{
    client::{
        agent::{Snippet, mcp_snippets},
        api, locale,
        store::use_store,
        ui::{Problem, Submission, TextInput},
    },
    plan::wire::{NewToken, Token},
};

pub fn section() -> impl IntoView {
    let (store, submission) = (use_store(), Submission::new());
    let (name, read_only) = (RwSignal::new("Claude".to_owned()), RwSignal::new(false));
    let (tokens, secret) = (RwSignal::new(Vec::<Token>::new()), RwSignal::new(None::<String>));
    let refresh = move || async move { store.request(api::get("tokens")).await.map(|held| tokens.set(held)) };
    submission.send(refresh());
    let make = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let call = api::post("tokens", &NewToken { name: name.get(), read_only: read_only.get() });
        submission.send(async move {
            secret.set(Some(store.request(call).await?));
            refresh().await
        });
    };
    let row = move |Token { id, name, read_only, made_at }| {
        let revoke = move |_| {
            submission.send(async move {
                store.request::<()>(api::delete(format!("tokens/{id}"))).await?;
                secret.set(None);
                refresh().await
            });
        };
        let made = locale::day(store.team().zone.local(made_at).date(), store.today.get());
        view! {
            <li>
                <strong dir="auto">{name.clone()}</strong>
                <small>{if read_only { "Read-only" } else { "Reads and writes" }} " · " {made}</small>
                <button class="button small danger" on:click=revoke>"Revoke" <span class="unseen">" " {name}</span></button>
            </li>
        }
    };
    let snippets = move || {
        let snippets = mcp_snippets(&store.origin(), secret.get().as_deref().unwrap_or("YOUR_TOKEN"));
        snippets.map(|(client, text)| view! { <h4>{client}</h4> <Snippet name=format!("the set-up for {client}") text /> }).collect_view()
    };
    view! {
        <p class="hint">"A token lets Claude or a script use the tools without an open tab. It can do no more than you can, and its changes appear under its name."</p>
        <form class="form-row" on:submit=make>
            <TextInput name="Token name" value=name />
            <label class="check"><input type="checkbox" bind:checked=read_only /> "Read-only"</label>
            <button class="button primary">"Make token"</button>
        </form>
        <Problem of=submission.error />
        {move || secret.get().map(|text| view! { <p class="success" role="status">"Copy it now: it is shown only this once."</p> <Snippet name="the token" text /> })}
        <ul class="rows" aria-label="Your tokens"><For each=move || tokens.get() key=|token| token.id children=row /></ul>
        <h3>"Set up a client"</h3>
        {snippets}
        <p class="hint">"Scripts can call the same tools over HTTP: see the " <a href="/api/openapi.json" target="_blank" rel="external">"OpenAPI document"</a> "."</p>
    }
}
