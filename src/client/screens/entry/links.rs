//! The pages behind single-use links.

use leptos::prelude::*;
use serde::de::IgnoredAny;

use crate::{
    client::{
        platform::{api, browser, events, locale, tasks::Tasks},
        state::address,
        ui::{Problem, Submission, TextInput, ZoneSelect},
    },
    plan::{Code, Result, limits::listed},
    wire::{Join, LinkCheck, LinkFacts, LinkKind, PasswordReset, Setup},
};

fn secret() -> String {
    address::split_link(&browser::fragment()).0.to_owned()
}

/// The form comes only once the link is known to work.
pub fn page(kind: LinkKind, on_done: Callback<()>) -> impl IntoView {
    let (facts, tasks) = (RwSignal::new(None::<Result<LinkFacts>>), Tasks::new());
    let check = move || {
        let call = api::post("link", &LinkCheck { kind, secret: secret() });
        tasks.spawn(async move { facts.set(Some(call.send().await)) });
    };
    check();
    // A new link that is pasted over this one differs only in its fragment, and so loads no page.
    events::listen(&window(), "hashchange", move |_: &web_sys::Event| check());
    move || {
        Some(match (facts.get()?, kind) {
            (Ok(_), LinkKind::Setup) => setup(on_done),
            (Ok(_), LinkKind::Invitation) => join(on_done),
            (Ok(facts), LinkKind::PasswordReset) => password_reset(facts, on_done),
            (Err(error), _) if error.code == Code::Forbidden => view! {
                <h1>"This link no longer works"</h1>
                <p role="alert">{error.message}</p>
                {sign_in_instead()}
            }
            .into_any(),
            (Err(error), _) => view! {
                <h1>"The link could not be checked"</h1>
                <p role="alert">{error.message}</p>
                <button class="button primary" on:click=move |_| check()>
                    "Try again"
                </button>
            }
            .into_any(),
        })
    }
}

fn sign_in_instead() -> impl IntoView {
    view! {
        <p class="hint">
            "Already have an account? " <a href="/" rel="external">
                "Sign in"
            </a>
        </p>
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
        {sign_in_instead()}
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
        <label class="check">
            <input type="checkbox" bind:checked=samples />
            "Add a few sample posts"
        </label>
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

fn password_reset(LinkFacts { account, tokens, has_feed }: LinkFacts, on_done: Callback<()>) -> AnyView {
    let password = RwSignal::new(String::new());
    let tokens = tokens.iter().map(|name| format!("the token “{name}”"));
    let ending = ["your other sign-ins".to_owned()].into_iter().chain(tokens);
    let ending = listed(ending.chain(has_feed.then(|| "your calendar feed".to_owned())));
    let fields = view! {
        <p>
            "For "
            <strong translate="no">
                {account.map(|person| format!("{} ({})", person.name, person.email))}
            </strong>
        </p>
        <TextInput
            name="New password"
            kind="password"
            autocomplete="new-password"
            value=password
            autofocus=true
        />
        <p class="hint">"Setting it ends " {ending} "."</p>
    };
    let call =
        move || api::post("password-reset", &PasswordReset { secret: secret(), password: password.get() });
    link_form("Choose a new password", fields.into_any(), "Set password", call, on_done)
}
