//! What the page must say when changes are not reaching the server.

use leptos::prelude::*;

use super::{Overlay, actions::Actions, use_screen};
use crate::{
    client::{
        address, browser,
        entry::SignInForm,
        reactive::Derived,
        store::{Link, use_store},
        ui::{Icon, Modal, icon},
    },
    plan::PostId,
};

#[component]
pub fn Banners() -> impl IntoView {
    let store = use_store();
    let has_unsaved = Derived::new(move |_| store.is_sending() || !store.typing().read().is_empty());
    let hindrance =
        Derived::new(move |_| store.hindrance().filter(|_| has_unsaved.get()).map(|error| error.message));
    let connection = move || {
        let kept = if has_unsaved.get() {
            "Your changes are kept here, and will be saved"
        } else {
            "Changes will be saved"
        };
        let text = match (store.link(), hindrance.get()) {
            (Link::Expired, _) => format!("Your sign-in has expired. {kept} when you sign in again."),
            (Link::Outdated, _) => format!("Postboard has been upgraded. {kept} when you reload."),
            (Link::Offline, _) => format!("Offline. {kept} when the server is back."),
            (Link::Live, Some(reason)) => format!("{reason} {kept} as soon as they can be."),
            (Link::Live, None) => return None,
        };

        Some(view! { <p class="banner">{icon(Icon::Alert)} <span>{text}</span> <Remedy /></p> })
    };
    let refused = Derived::new(move |_| {
        store.typing().read().iter().find(|typed| typed.refusal.is_some()).map(|typed| typed.post)
    });
    let refused_text = move |id: PostId| {
        let heading = move || {
            store.post(id).map_or_else(|| "a post".to_owned(), |post| format!("“{}”", post.heading()))
        };
        view! {
            <p class="banner">
                {icon(Icon::Alert)} <span>"Some of your text in " {heading} " is not saved yet."</span>
                <a class="button small" href=address::of_post(id)>"Open it"</a>
            </p>
        }
    };
    view! { <div class="banners" role="status">{connection} {move || refused.get().map(refused_text)}</div> }
}

/// What the person can do to get their changes saved.
#[component]
pub fn Remedy() -> impl IntoView {
    let (store, screen) = (use_store(), use_screen());
    move || {
        let name = match store.link() {
            Link::Expired => "Sign in again",
            Link::Outdated => "Reload",
            Link::Live | Link::Offline => return None,
        };
        let act = move |_| {
            if store.link() == Link::Expired {
                screen.overlay.set(Some(Overlay::SignIn))
            } else {
                browser::reload()
            }
        };
        Some(view! { <button class="button small" on:click=act>{name}</button> })
    }
}

#[component]
pub fn SignInAgain() -> impl IntoView {
    let (store, screen, actions) = (use_store(), use_screen(), Actions::new());
    let on_done = move || {
        screen.overlay.set(None);
        store.reconnect();
    };
    view! {
        <Modal name="Sign in again" class="small" on_close=move || screen.overlay.set(None)>
            <p class="hint">"Nothing that you typed is lost."</p>
            <SignInForm email=untrack(|| store.me().email) on_done />
            <button class="link" on:click=move |_| actions.sign_out()>"Sign out instead"</button>
        </Modal>
    }
}
