//! The way in: sign-in, set-up or a link, shown at whatever address was asked for. Then the planner.

mod links;
mod sign_in;

use leptos::prelude::*;
use leptos_router::{NavigateOptions, components::Router, hooks::use_navigate};
pub use sign_in::SignInForm;

use super::{
    api,
    browser::{self, Tasks},
    later,
    shell::Planner,
};
use crate::plan::{Result, wire::Visit};

#[component]
pub fn Entry() -> impl IntoView {
    view! { <Router><Gate /></Router> }
}

#[component]
fn Gate() -> impl IntoView {
    let (visit, tasks) = (RwSignal::new(None::<Result<Visit>>), Tasks::new());
    let ask = move || tasks.spawn(async move { visit.set(Some(api::get("session").send().await)) });
    ask();
    let link = RwSignal::new(links::Link::in_address());
    let navigate = use_navigate();
    let on_link_used = Callback::new(move |()| {
        // The secret must not stay in the history.
        navigate("/", NavigateOptions { replace: true, ..NavigateOptions::default() });
        visit.set(None);
        link.set(None);
        ask();
    });
    let on_sign_out = Callback::new(move |()| visit.set(Some(Ok(Visit::SignedOut))));

    move || {
        let visit = visit.get()?;
        if let (Ok(Visit::SignedIn(session)), None) = (&visit, link.get()) {
            return Some(view! { <Planner session=session.clone() on_sign_out /> }.into_any());
        }
        later::load();
        browser::tell_loader("postboard-tools-settled");
        let door = Door { visit, link: link.get(), on_sign_in: Callback::new(move |()| ask()), on_link_used };
        Some((later::loaded()?.entry)(door))
    }
}

/// Whatever stands between a visitor and the planner.
pub struct Door {
    visit: Result<Visit>,
    link: Option<links::Link>,
    on_sign_in: Callback<()>,
    on_link_used: Callback<()>,
}

impl Door {
    pub fn view(self) -> AnyView {
        document().set_title("Postboard");
        let content = match (self.visit, self.link) {
            (Err(error), _) => view! {
                <h1>"Postboard cannot be reached"</h1>
                <p>{error.message}</p>
                <button class="button primary" on:click=move |_| browser::reload()>"Try again"</button>
            }
            .into_any(),
            (Ok(_), Some(link)) => link.form(self.on_link_used),
            (Ok(Visit::NeedsSetup), None) => view! {
                <h1>"Almost there"</h1>
                <p>"Nobody has an account yet. Open the set-up link that the server printed when it started."</p>
                <p>"If it is more than an hour old, restart the server to get a new one."</p>
            }
            .into_any(),
            (Ok(_), None) => view! {
                <h1>"Sign in"</h1>
                <SignInForm email=String::new() on_done=self.on_sign_in />
                <p class="hint">"Forgot your password? An admin can give you a link to set a new one."</p>
            }
            .into_any(),
        };
        view! { <main class="entry"><p class="brand">"Postboard"</p><div class="entry-card">{content}</div></main> }.into_any()
    }
}
