//! The pages behind single-use links.

use leptos::prelude::*;
use serde::de::IgnoredAny;

use crate::{
    client::{
        api, locale,
        ui::{Problem, Submission, TextInput, ZoneSelect},
    },
    plan::wire::{Join, PasswordReset, Setup},
};

#[derive(Clone, Copy)]
pub enum Link {
    Setup,
    Join,
    PasswordReset,
}

fn secret() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

impl Link {
    pub fn in_address() -> Option<Self> {
        match window().location().pathname().ok()?.as_str() {
            "/setup" => Some(Self::Setup),
            "/join" => Some(Self::Join),
            "/reset" => Some(Self::PasswordReset),
            _ => None,
        }
    }

    pub fn form(self, on_done: Callback<()>) -> AnyView {
        match self {
            Self::Setup => setup(on_done),
            Self::Join => join(on_done),
            Self::PasswordReset => password_reset(on_done),
        }
    }
}

fn link_form(
    heading: &'static str,
    fields: AnyView,
    button: &'static str,
    call: impl Fn() -> api::Call + 'static,
    on_done: Callback<()>,
) -> AnyView {
    let submission = Submission::new();
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let call = call();
        submission.send(async move { call.send().await.map(|IgnoredAny| on_done.run(())) });
    };
    view! {
        <h1>{heading}</h1>
        <form class="form" on:submit=submit>
            {fields}
            <Problem of=submission.error />
            <button class="button primary">{button}</button>
        </form>
        <p class="hint">"Already have an account? " <a href="/" rel="external">"Sign in"</a></p>
    }
    .into_any()
}

/// Name, email and password.
fn account_fields() -> ([RwSignal<String>; 3], AnyView) {
    let [name, email, password] = [(); 3].map(|()| RwSignal::new(String::new()));
    let fields = view! {
        <TextInput name="Name" autocomplete="name" value=name autofocus=true />
        <TextInput name="Email" kind="email" autocomplete="username" value=email />
        <TextInput name="Password" kind="password" autocomplete="new-password" value=password />
    };
    ([name, email, password], fields.into_any())
}

fn join(on_done: Callback<()>) -> AnyView {
    let ([name, email, password], fields) = account_fields();
    let call = move || {
        api::post(
            "join",
            &Join { secret: secret(), name: name.get(), email: email.get(), password: password.get() },
        )
    };
    link_form("Join the team", fields, "Create account", call, on_done)
}

fn setup(on_done: Callback<()>) -> AnyView {
    let ([name, email, password], account) = account_fields();
    let (zone, samples) = (RwSignal::new(locale::own_zone()), RwSignal::new(true));
    let fields = view! {
        {account}
        <ZoneSelect zone on_pick=move |name| zone.set(name) />
        <p class="hint">"Everyone sees the calendar in this zone."</p>
        <label class="check"><input type="checkbox" bind:checked=samples /> "Add a few sample posts"</label>
    };
    let call = move || {
        let (name, email, password, timezone) = (name.get(), email.get(), password.get(), zone.get());
        api::post(
            "setup",
            &Setup { secret: secret(), name, email, password, timezone, samples: samples.get() },
        )
    };
    link_form("Set up your planner", fields.into_any(), "Create account", call, on_done)
}

fn password_reset(on_done: Callback<()>) -> AnyView {
    let password = RwSignal::new(String::new());
    let fields = view! { <TextInput name="New password" kind="password" autocomplete="new-password" value=password autofocus=true /> };
    let call =
        move || api::post("password-reset", &PasswordReset { secret: secret(), password: password.get() });
    link_form("Choose a new password", fields.into_any(), "Set password", call, on_done)
}
