//! Shows the planner to somebody who is signed in, and the way in to everybody else.

use leptos::prelude::*;
use leptos_router::{
    NavigateOptions,
    components::Router,
    hooks::{use_location, use_navigate},
};

use super::{lazy, loading::lazily, planner::Planner};
use crate::{
    client::{
        platform::{api, browser, events::listen, tasks::Tasks},
        state::{
            address,
            store::{Ending, Unkept},
        },
        ui::{
            close_popovers_on_taps_outside, ignore_second_presses, let_buttons_settle, survive_translation,
        },
    },
    plan::Result,
    wire::{LinkKind, Visit},
};

/// `session` is the loader's request for it.
#[component]
pub fn App(session: js_sys::Promise) -> impl IntoView {
    let unkept = Unkept::default();
    provide_context(unkept);
    ignore_second_presses();
    let_buttons_settle();
    close_popovers_on_taps_outside();
    survive_translation();
    listen(&window(), "beforeunload", move |event: &web_sys::Event| {
        if !unkept.is_empty() {
            event.prevent_default();
        }
    });
    let visit = RwSignal::new(None);
    Tasks::new().spawn(async move { visit.set(Some(api::take_over(session).await)) });
    view! {
        <Router>
            <Gate visit />
        </Router>
    }
}

fn link_at(path: &str) -> Option<LinkKind> {
    match path {
        "/setup" => Some(LinkKind::Setup),
        "/join" => Some(LinkKind::Invitation),
        "/reset" => Some(LinkKind::PasswordReset),
        _ => None,
    }
}

#[component]
fn Gate(visit: RwSignal<Option<Result<Visit>>>) -> impl IntoView {
    let (tasks, navigate) = (Tasks::new(), use_navigate());
    let link = RwSignal::new(link_at(&use_location().pathname.get()));
    let ask = move || tasks.spawn(async move { visit.set(Some(api::get("session").send().await)) });
    let on_sign_in = Callback::new(move |()| ask());
    let on_link_used = Callback::new(move |()| {
        // The secret must not stay in the history.
        let next = address::split_link(&browser::fragment()).1;
        navigate(
            next.as_deref().unwrap_or("/"),
            NavigateOptions { replace: true, ..NavigateOptions::default() },
        );
        visit.set(None);
        link.set(None);
        ask();
    });
    let ending = StoredValue::new(Ending::SignedOut);
    let on_end = Callback::new(move |how| {
        ending.set_value(how);
        visit.set(Some(Ok(Visit::SignedOut)));
    });
    move || match (visit.get(), link.get()) {
        (None, _) => ().into_any(),
        (Some(Ok(Visit::SignedIn(session))), None) => {
            // The store holds the first posts from here on, and lets go of them in time.
            visit.update_untracked(|visit| *visit = None);
            ending.set_value(Ending::SignedOut);
            view! { <Planner session on_end /> }.into_any()
        }
        (Some(visit), link) => {
            browser::tell_loader("postboard-tools-settled");
            lazily(move || lazy::entry(visit.clone(), link, ending.get_value(), on_sign_in, on_link_used))
        }
    }
}
