//! A person's own name, password and sign-ins.

use leptos::prelude::*;

use crate::{
    client::{
        platform::api,
        state::use_store,
        ui::{Problem, Submission, TextInput},
    },
    wire::PasswordChange,
};

pub fn section() -> impl IntoView {
    let me = use_store().me();
    let (name, current, new) =
        (RwSignal::new(me.name), RwSignal::new(String::new()), RwSignal::new(String::new()));
    let passwords = view! {
        <TextInput name="Current password" kind="password" autocomplete="current-password" value=current />
        <TextInput name="New password" kind="password" autocomplete="new-password" value=new />
    };
    let change_password =
        move || api::post("me/password", &PasswordChange { current: current.get(), new: new.get() });
    view! {
        <p class="hint">"You are signed in as " {me.email} "."</p>
        {form(
            view! { <TextInput name="Your name" autocomplete="name" value=name /> }.into_any(),
            "Change name",
            "Your name is changed.",
            move || api::post("me/name", &name.get()),
        )}
        <h3>"Password"</h3>
        {form(
            passwords.into_any(),
            "Change password",
            "Your password is changed, and your other sign-ins have ended.",
            change_password,
        )}
        <h3>"Other browsers and devices"</h3>
        {form(
            ().into_any(),
            "End my other sign-ins",
            "Only this browser is signed in now. Tokens are under Agents.",
            || api::delete("me/other-sign-ins"),
        )}
    }
}

fn form(
    fields: AnyView,
    button: &'static str,
    success: &'static str,
    call: impl Fn() -> api::Call + 'static,
) -> AnyView {
    let (store, submission, is_done) = (use_store(), Submission::new(), RwSignal::new(false));
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        is_done.set(false);
        let call = call();
        submission.send(async move { store.request(call).await.map(|()| is_done.set(true)) });
    };
    view! {
        <form class="form-row" on:submit=submit>
            {fields}
            <button class="button">{button}</button>
        </form>
        <Problem of=submission.error />
        {move || {
            is_done
                .get()
                .then(|| {
                    view! {
                        <p class="success" role="status">
                            {success}
                        </p>
                    }
                })
        }}
    }
    .into_any()
}
