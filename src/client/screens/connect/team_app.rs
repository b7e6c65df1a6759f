//! The team's own app at a network, which an admin enters once.

use leptos::prelude::*;

use super::{Connecting, guides};
use crate::{
    client::{
        platform::api,
        ui::{Snippet, TextInput},
    },
    wire::connecting::{AppCredentials, TeamApp, callback_path},
};

/// Shows `children` once the app is there, or where the network needs none.
#[component]
pub fn WithApp(connecting: Connecting, app: Option<TeamApp>, children: ChildrenFn) -> impl IntoView {
    let Some(app) = app else { return children() };
    let is_changing = RwSignal::new(false);
    let is_ready = Memo::new(move |_| connecting.standing().apps.contains(&app) && !is_changing.get());
    let is_admin = connecting.is_admin();
    let content = move || match (is_ready.get(), is_admin) {
        (true, false) => untrack(|| children()),
        (true, true) => view! {
            <p>
                "The team’s app is saved. " <button class="link" on:click=move |_| is_changing.set(true)>
                    "See or replace its set-up"
                </button>
            </p>
            {guides::of_app(app).cost()}
            {untrack(|| children())}
        }
        .into_any(),
        (false, true) => untrack(|| form(connecting, app, is_changing).into_any()),
        (false, false) => {
            view! { <p>"An admin has to enter the team’s app for this network first."</p> }.into_any()
        }
    };
    content.into_any()
}

fn form(connecting: Connecting, app: TeamApp, is_changing: RwSignal<bool>) -> impl IntoView {
    let (guide, id, secret) =
        (guides::of_app(app), RwSignal::new(String::new()), RwSignal::new(String::new()));
    let callback = connecting.store.origin() + &callback_path(connecting.account.network());
    let save = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let call = api::post("network-apps", &AppCredentials { app, id: id.get(), secret: secret.get() });
        connecting.send(async move {
            connecting.store.request::<()>(call).await?;
            is_changing.try_set(false);
            Ok(())
        });
    };
    view! {
        <form class="form" on:submit=save>
            {guide.steps()}
            <div class="field">
                <span>"Callback address"</span>
                <Snippet name="the callback address" text=callback />
            </div>
            {guide.cost()}
            <div class="form-row">
                <TextInput name="Client ID" value=id />
                <TextInput name="Client secret" kind="password" autocomplete="new-password" value=secret />
            </div>
            <div class="button-row">
                <button class="button primary">"Save the app"</button>
                <Show when=move || is_changing.get()>
                    <button class="button" type="button" on:click=move |_| is_changing.set(false)>
                        "Cancel"
                    </button>
                </Show>
            </div>
        </form>
    }
}
