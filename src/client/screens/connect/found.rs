//! Names the profile that a sign-in has opened, or its pages, before anything is connected.

use leptos::prelude::*;

use super::Connecting;
use crate::{plan::connection::Remote, wire::connecting::Choice};

pub fn step(connecting: Connecting, remotes: Vec<Remote>, are_pages: bool) -> impl IntoView {
    let network = connecting.account.network().name();
    let present = connecting.connection().map(|connection| connection.remote);
    let is_present = |remote: &&Remote| present.as_ref().is_some_and(|present| present.id == remote.id);
    let only = remotes.first().filter(|_| remotes.len() == 1);
    let chosen = RwSignal::new(only.or(remotes.iter().find(is_present)).map(|remote| remote.id.clone()));
    let is_own = RwSignal::new(connecting.standing().is_asked || connecting.is_owner());
    let option = |remote: &Remote| {
        let (id, is_chosen) = (remote.id.clone(), chosen.get().as_ref() == Some(&remote.id));
        view! {
            <label class="check">
                <input
                    type="radio"
                    name="remote"
                    required
                    checked=is_chosen
                    on:change=move |_| chosen.set(Some(id.clone()))
                />
                <bdi translate="no">{remote.caption()}</bdi>
            </label>
        }
    };
    let found = match only {
        Some(remote) => view! {
            <p class="found" role="status">
                "Found on "
                {network}
                ": "
                <strong dir="auto" translate="no">
                    {remote.caption()}
                </strong>
            </p>
        }
        .into_any(),
        None => view! {
            <fieldset>
                <legend>"Which page is this account?"</legend>
                {remotes.iter().map(option).collect_view()}
            </fieldset>
        }
        .into_any(),
    };
    let replacement = move || {
        let present = present.as_ref().filter(|present| chosen.get().is_some_and(|id| id != present.id))?;
        Some(view! {
            <p class="caution">
                "This replaces " <bdi translate="no">{present.caption()}</bdi> ". " {connecting.loss()}
            </p>
        })
    };
    let connect = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(remote) = chosen.get() else { return };
        let choice = Choice { remote, is_own: is_own.get() };
        connecting.is_replacing.set(false);
        connecting.send(async move { connecting.post("choice", &choice).await });
    };
    view! {
        <form class="form" on:submit=connect>
            {found}
            {replacement}
            <Show when=move || connecting.is_admin() && !are_pages>
                <label class="check">
                    <input type="checkbox" bind:checked=is_own />
                    "This is my own profile: I choose who may queue for it, and it leaves the team with me"
                </label>
            </Show>
            <div class="button-row">
                <button class="button primary">"Connect"</button>
                <button
                    class="button"
                    type="button"
                    on:click=move |_| connecting.send(connecting.delete("choice"))
                >
                    "Start again"
                </button>
            </div>
            <p class="hint">"If that is somebody else, sign out at " {network} " and start again."</p>
        </form>
    }
}
