//! Connecting one account, and seeing to its connection. For admins, and for a person whose own profile it is.

mod connected;
mod connecting;
mod forms;
mod found;
mod guides;
mod owner_link;
mod queuers;
mod team_app;
mod ways;

use connecting::{Connecting, Step};
use leptos::prelude::*;
use leptos_router::hooks::use_params_map;

use crate::{
    client::{
        state::{use_screen, use_store},
        ui::{Confirm, Modal, Problem},
    },
    plan::{AccountKey, Role},
};

#[component]
pub fn Connect() -> impl IntoView {
    let (store, screen, params) = (use_store(), use_screen(), use_params_map());
    let account = Memo::new(move |_| {
        let key = params.read().get_str("account").and_then(AccountKey::parse);
        key.filter(|key| store.team().settings.has_account(*key))
    });
    let close = Callback::new(move |()| match store.is_at_least(Role::Admin) {
        true => screen.go("/settings/accounts"),
        false => screen.back_to_calendar(),
    });
    move || match account.get() {
        Some(account) => view! { <Dialog account close /> }.into_any(),
        None => view! {
            <Modal name="Nothing here" class="small" on_close=close>
                <p>"The team has no such account."</p>
            </Modal>
        }
        .into_any(),
    }
}

#[component]
fn Dialog(account: AccountKey, close: Callback<()>) -> impl IntoView {
    let connecting = Connecting::new(account);
    let step = Memo::new(move |_| connecting.step());
    let content = move || {
        let step = step.get();
        untrack(|| match step {
            Step::Loading => view! { <p role="status">"Loading…"</p> }.into_any(),
            Step::NotAllowed => view! {
                {connected::facts(connecting)}
                <p>"An admin connects accounts. To connect a profile of your own, ask one for a link."</p>
            }
            .into_any(),
            Step::Ways => ways::step(connecting).into_any(),
            Step::Found { remotes, are_pages } => found::step(connecting, remotes, are_pages).into_any(),
            Step::Connected => connected::step(connecting, close).into_any(),
        })
    };
    let name = format!("Connect {}", connecting.store.team().settings.caption(account));
    view! {
        <Modal name class="connect" on_close=close holds_work=connecting.holds_work()>
            {content}
            <Problem of=connecting.submission.error />
            <p class="hint" role="status">
                {move || connecting.is_waiting.get().then_some("Waiting for an answer…")}
            </p>
        </Modal>
        <Confirm asked=connecting.asked />
    }
}
