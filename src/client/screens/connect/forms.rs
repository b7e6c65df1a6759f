//! The forms that begin a connection: a sign-in at the network, a pasted secret, or a webhook's address.

use leptos::prelude::*;
use web_sys::SubmitEvent;

use super::{Connecting, guides, team_app::WithApp};
use crate::{
    client::{platform::browser, ui::TextInput},
    plan::{Network, connection::Route},
    wire::connecting::{PastedSecret, SignInStart, TeamApp},
};

const BLUESKY_SERVER: &str = "https://bsky.social";

fn connected_handle(connecting: Connecting) -> Option<String> {
    let connection =
        untrack(|| connecting.connection()).filter(|connection| connection.route == Route::Direct);
    connection.map(|connection| connection.remote.handle)
}

/// The one that it is connected to, or else the one in its settings.
fn mastodon_server(connecting: Connecting) -> String {
    let connected =
        connected_handle(connecting).and_then(|handle| Some(handle.split_once('@')?.1.to_owned()));
    connected.unwrap_or_else(|| connecting.store.team().settings.account(connecting.account).server)
}

pub fn sign_in(connecting: Connecting, is_for_a_page: bool) -> impl IntoView {
    let network = connecting.account.network();
    let server = RwSignal::new(mastodon_server(connecting));
    let leave = move |event: SubmitEvent| {
        event.prevent_default();
        let start = SignInStart { server: server.get(), is_for_a_page };
        connecting.send(async move {
            connecting.post("sign-in", &start).await.map(|address: String| browser::leave_for(&address))
        });
    };
    let who = if is_for_a_page { "as one of the page’s admins" } else { "as the profile that is to post" };
    let app = TeamApp::of(network, is_for_a_page);
    view! {
        <WithApp connecting app>
            <form class="form" on:submit=leave>
                {app
                    .is_none()
                    .then(|| {
                        view! {
                            <TextInput name="Server" value=server />
                            <p>
                                "It is free, and there is nothing to create: Postboard registers itself there."
                            </p>
                        }
                    })}
                <p>"Sign in " {who} ". You then come back here, and confirm it."</p>
                <button class="button primary">"Sign in at " {network.name()}</button>
            </form>
        </WithApp>
    }
}

pub fn secret(connecting: Connecting) -> impl IntoView {
    let account = connecting.store.team().settings.account(connecting.account);
    let is_bluesky = connecting.account.network() == Network::Bluesky;
    let (guide, server, name) = match is_bluesky {
        true => (guides::BLUESKY, BLUESKY_SERVER.to_owned(), "App password"),
        false => (guides::MASTODON_TOKEN, mastodon_server(connecting), "Access token"),
    };
    let [server, handle, secret] =
        [server, connected_handle(connecting).unwrap_or(account.handle), String::new()].map(RwSignal::new);
    let check = move |event: SubmitEvent| {
        event.prevent_default();
        let pasted = PastedSecret { server: server.get(), handle: handle.get(), secret: secret.get() };
        connecting.send(async move { connecting.post("secret", &pasted).await });
    };
    view! {
        <form class="form" on:submit=check>
            {guide.steps()}
            {guide.cost()}
            <div class="form-row">
                {is_bluesky.then(|| view! { <TextInput name="Handle" value=handle /> })}
                <TextInput name="Server" value=server />
            </div>
            <TextInput name kind="password" autocomplete="new-password" value=secret />
            <button class="button primary">"Find the profile"</button>
        </form>
    }
}

pub fn webhook(connecting: Connecting) -> impl IntoView {
    let address = RwSignal::new(String::new());
    let connect = move |event: SubmitEvent| {
        event.prevent_default();
        let address = address.get();
        connecting.send(async move {
            connecting.signing_secret.set(Some(connecting.post("webhook", &address).await?));
            connecting.is_replacing.set(false);
            // A sign-in that failed before is of no more interest.
            connecting.delete("choice").await
        });
    };
    let loss = move || {
        let loss = connecting.loss()?;
        Some(view! { <p class="caution">"Unless it is the same address as now: " {loss}</p> })
    };
    view! {
        <form class="form" on:submit=connect>
            {guides::WEBHOOK.steps()}
            {guides::WEBHOOK.cost()}
            <TextInput name="Webhook address" kind="url" value=address />
            {loss}
            <button class="button primary">"Connect the webhook"</button>
        </form>
    }
}
