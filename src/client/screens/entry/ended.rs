//! What a tab shows in place of the plan once its sign-in has been taken away.

use leptos::prelude::*;
use web_sys::Event;

use super::sign_in::SignInForm;
use crate::{
    client::{
        platform::{api, events::listen, tasks::Tasks},
        state::store::{Unkept, erase_all_of},
        ui::CopyButton,
    },
    plan::Person,
    wire::Visit,
};

#[component]
pub fn Ended(me: Person, words: Vec<(String, String)>, on_sign_in: Callback<()>) -> impl IntoView {
    let (tasks, unkept, is_removed) = (Tasks::new(), expect_context::<Unkept>(), RwSignal::new(false));
    let (id, has_words) = (me.id, !words.is_empty());
    let look = move || {
        tasks.spawn(async move {
            if api::get(format!("people/{id}/is-member")).send().await == Ok(false) {
                erase_all_of(id, unkept);
                is_removed.set(true);
            } else if let Ok(Visit::SignedIn(_)) = api::get("session").send().await {
                on_sign_in.run(());
            }
        });
    };
    look();
    // The person may have signed in again in another tab.
    listen(&window(), "focus", move |_: &Event| look());

    let kept = match (has_words, unkept.is_empty()) {
        (_, false) => {
            "Keep this tab open: this browser has no room for your changes. They are saved when you sign in."
        }
        (true, _) => "Your changes are kept here, and will be saved when you sign in again.",
        (false, _) => "Sign in again to go on where you were.",
    };
    let removed = move || {
        view! {
            <h1>"You have been removed from this team"</h1>
            <p>
                "An admin ended your access, so the plan is no longer shown."
                {has_words
                    .then_some(
                        " Your last changes were not saved. Copy what you need before you leave this page.",
                    )}
            </p>
            <p class="hint">
                "Have another account? " <a href="/" rel="external">
                    "Sign in"
                </a>
            </p>
        }
    };
    let unsaved = |(field, text): (String, String)| {
        view! {
            <div class="unsaved-text">
                <small>{field.clone()}</small>
                <CopyButton text=text.clone() name=format!("the {field}") />
                <blockquote tabindex="0" dir="auto" translate="no">
                    {text}
                </blockquote>
            </div>
        }
    };
    view! {
        <Show when=move || !is_removed.get() fallback=removed>
            <h1>"Your sign-in has expired"</h1>
            <p>{kept}</p>
            <SignInForm email=me.email.clone() on_done=on_sign_in />
        </Show>
        {has_words
            .then(|| {
                view! {
                    <h2>"Your unsaved text"</h2>
                    {words.into_iter().map(unsaved).collect_view()}
                }
            })}
    }
}
