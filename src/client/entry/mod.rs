//! The way in: sign-in, set-up or a link, shown at whatever address was asked for. Then the planner.

mod links;
mod sign_in;

use leptos::prelude::*;
pub use sign_in::SignInForm;

use super::{
    api,
    browser::{self, Tasks},
    later,
    location::Location,
    reactive::live,
    shell::Planner,
    ui::brand,
};
use crate::plan::{Result, wire::Visit};

pub fn entry(first_visit: js_sys::Promise) -> impl IntoView {
    let location = Location::follow();
    provide_context(location);
    let (visit, tasks) = (RwSignal::new(None::<Result<Visit>>), Tasks::new());
    let ask = move || tasks.spawn(async move { visit.set(Some(api::get("session").send().await)) });
    tasks.spawn(async move { visit.set(Some(api::take_over(first_visit).await)) });
    let link = RwSignal::new(links::Link::in_address());
    let on_link_used = Callback::new(move |()| {
        // The secret must not stay in the history.
        location.replace("/");
        visit.set(None);
        link.set(None);
        ask();
    });
    let on_sign_out = Callback::new(move |()| visit.set(Some(Ok(Visit::SignedOut))));

    live(move || {
        let (Some(answer), link) = (visit.get(), link.get()) else { return ().into_any() };
        if let (Ok(Visit::SignedIn(session)), None) = (&answer, &link) {
            // The store holds the first posts from here on, and lets go of them in time.
            visit.update_untracked(|visit| *visit = None);
            return view! { <Planner session=session.clone() on_sign_out /> }.into_any();
        }
        later::load();
        browser::tell_loader("postboard-tools-settled");
        let door = Door { visit: answer, link, on_sign_in: Callback::new(move |()| ask()), on_link_used };
        later::loaded().map_or_else(|| ().into_any(), |parts| (parts.entry)(door))
    })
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
        view! { <main class="entry">{brand()}<div class="entry-card">{content}</div></main> }.into_any()
    }
}
