//! The sign-in form.

use leptos::prelude::*;
use serde::de::IgnoredAny;

use crate::{
    client::{
        platform::api,
        ui::{Problem, Submission, TextInput},
    },
    wire::SignIn,
};

#[component]
pub fn SignInForm(email: String, #[prop(into)] on_done: Callback<()>) -> impl IntoView {
    let is_known = !email.is_empty();
    let (email, password, submission) =
        (RwSignal::new(email), RwSignal::new(String::new()), Submission::new());
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let call = api::post("session", &SignIn { email: email.get(), password: password.get() });
        submission.send(async move { call.send().await.map(|IgnoredAny| on_done.run(())) });
    };
    view! {
        <form class="form" on:submit=submit>
            <TextInput name="Email" kind="email" autocomplete="username" value=email autofocus=!is_known />
            <TextInput
                name="Password"
                kind="password"
                autocomplete="current-password"
                value=password
                autofocus=is_known
            />
            <Problem of=submission.error />
            <button class="button primary">"Sign in"</button>
        </form>
    }
}
