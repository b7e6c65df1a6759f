//! The way in: sign-in, set-up or a link, shown at whatever address was asked for.

mod ended;
mod links;
mod sign_in;

use leptos::prelude::*;
use sign_in::SignInForm;

use crate::{
    client::{platform::browser, state::store::Ending, ui::Brand},
    plan::Result,
    wire::{LinkKind, Visit},
};

/// Whatever stands between a visitor and the planner.
#[component]
pub fn Entry(
    visit: Result<Visit>,
    link: Option<LinkKind>,
    ending: Ending,
    on_sign_in: Callback<()>,
    on_link_used: Callback<()>,
) -> impl IntoView {
    document().set_title("Postboard");
    let content = match (visit, link) {
        (Err(error), _) => view! {
            <h1>"Postboard cannot be reached"</h1>
            <p>{error.message}</p>
            <button class="button primary" on:click=move |_| browser::reload()>
                "Try again"
            </button>
        }
        .into_any(),
        (Ok(_), Some(link)) => links::page(link, on_link_used).into_any(),
        (Ok(_), None) if let Ending::Lost { me, words } = ending => {
            view! { <ended::Ended me words on_sign_in=on_sign_in /> }.into_any()
        }
        (Ok(Visit::NeedsSetup), None) => view! {
            <h1>"Almost there"</h1>
            <p>"Nobody has an account yet. Open the set-up link that the server printed when it started."</p>
            <p>"If it is more than an hour old, restart the server to get a new one."</p>
        }
        .into_any(),
        (Ok(_), None) => view! {
            <h1>"Sign in"</h1>
            <SignInForm email=String::new() on_done=on_sign_in />
            <p class="hint">"Forgot your password? An admin can give you a link to set a new one."</p>
        }
        .into_any(),
    };
    view! {
        <main class="entry">
            <Brand />
            <div class="entry-card">{content}</div>
        </main>
    }
}
