//! What keeps queued posts from going out: a pause, which everybody sees, and connections that need mending.

use leptos::prelude::*;

use crate::{
    client::{
        screens::shared::Warnings,
        state::{
            actions::{Action, Actions},
            address::connect_address,
            use_store,
        },
        ui::Banner,
    },
    plan::connection::Pause,
};

#[component]
pub fn PublishingBanners() -> impl IntoView {
    let (store, actions, warnings) = (use_store(), Actions::new(), Warnings::new());
    let pause = Memo::new(move |_| store.team().publishing.pause.clone());
    let resume = move || {
        let Action { name, run, .. } = actions.pausing()?;
        Some(view! {
            <button class="button small" on:click=move |_| run()>
                {name}
            </button>
        })
    };
    let paused = move |pause| {
        let cause = match pause {
            Pause::By(name) => format!("Publishing was paused by {name}."),
            Pause::AfterRestore => "Publishing is paused because a backup was restored.".to_owned(),
        };
        view! {
            <Banner>
                <span>
                    {cause} " Nothing goes out until an admin resumes it, and what falls due is held."
                </span>
                {resume}
            </Banner>
        }
    };
    view! {
        {move || pause.get().map(paused)}
        <For each=move || warnings.accounts() key=|account| *account let:account>
            <Banner>
                <span>{move || warnings.sentence(account)}</span>
                <a class="button small" href=connect_address(account)>
                    "Connect again"
                </a>
            </Banner>
        </For>
    }
}
