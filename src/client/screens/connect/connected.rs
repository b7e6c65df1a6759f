//! A connection that exists: where it leads, how it is doing, and the ways to check, renew and end it.

use std::sync::Arc;

use leptos::prelude::*;

use super::{Connecting, queuers};
use crate::{
    client::{
        platform::{api, locale},
        screens::shared::Warnings,
        ui::{Confirmation, Snippet},
    },
    plan::{
        Role,
        connection::{Connection, Route},
        limits::listed,
    },
};

/// What everybody in the team may see.
pub fn facts(connecting: Connecting) -> impl IntoView {
    let store = connecting.store;
    move || {
        let (team, Connection { route, remote, owner, queuers, ends_at, outage }) =
            (store.team(), connecting.connection()?);
        let name = |id| team.person(id).map(|person| person.name.clone());
        let whose = owner.and_then(name).map(|owner| format!("It is {owner}’s own profile. "));
        let limit = queuers.map(|queuers| {
            let chosen = owner.into_iter().chain(queuers.into_iter().filter(|id| Some(*id) != owner));
            let editors =
                chosen.filter_map(|id| team.person(id)).filter(|person| person.role >= Role::Editor);
            match listed(editors.map(|person| person.name.clone())) {
                names if names.is_empty() => "Nobody may queue for it yet. ".to_owned(),
                names => format!("Only {names} may queue for it. "),
            }
        });
        let end = ends_at.filter(|end| outage.is_none() && *end > store.now()).map(|end| {
            format!("It lasts until {}.", locale::day(team.zone.local(end).date(), store.today.get()))
        });
        let cause = outage.map(|outage| view! { <p class="problem">{outage.cause().to_owned()}</p> });
        Some(view! {
            <p class="found" role="status">
                {if route == Route::Webhook { "Connected to a webhook at " } else { "Connected to " }}
                <strong dir="auto" translate="no">
                    {remote.caption()}
                </strong>
            </p>
            <p class="hint">{whose} {limit} {end}</p>
            {cause}
        })
    }
}

pub fn step(connecting: Connecting, close: Callback<()>) -> impl IntoView {
    let Connecting { store, account, .. } = connecting;
    let is_webhook =
        move || connecting.connection().is_some_and(|connection| connection.route == Route::Webhook);
    let has_passed = RwSignal::new(false);
    let check = move |_| {
        has_passed.set(false);
        connecting.send(async move {
            connecting.post::<()>("check", &()).await?;
            has_passed.try_set(true);
            Ok(())
        });
    };
    let passed = move || {
        has_passed
            .get()
            .then(|| if is_webhook() { "The webhook took the test event." } else { "The connection works." })
    };
    let disconnect = move || {
        connecting.signing_secret.set(None);
        connecting.send(store.request(api::delete(format!("connections/{account}"))));
    };
    let ask = move |_| {
        let loss = connecting.loss().unwrap_or_default();
        connecting.asked.set(Some(Confirmation {
            question: format!("Disconnect {}?", store.team().settings.caption(account)),
            consequence: format!(
                "Its credentials are deleted, and its posts go back to being posted by hand. {loss}"
            ),
            verb: "Disconnect",
            act: Arc::new(disconnect),
        }));
    };
    let secret = |text: String| {
        view! {
            <div class="handout">
                <p class="success">
                    "Copy the signing secret now: it is shown only this once. With it, the receiver can tell that a post comes from here."
                </p>
                <Snippet name="the signing secret" text />
            </div>
        }
    };
    view! {
        {facts(connecting)}
        {Warnings::new().details(account)}
        {move || connecting.signing_secret.get().map(secret)}
        <p>
            <strong>"Leaving another scheduler?"</strong>
            " Empty its queue for this account, or those posts will go out twice."
        </p>
        <Show when=move || connecting.is_owner()>{untrack(|| queuers::form(connecting))}</Show>
        <div class="button-row">
            <button class="button" on:click=check>
                {move || if is_webhook() { "Send a test event" } else { "Check" }}
            </button>
            <button class="button" on:click=move |_| connecting.is_replacing.set(true)>
                "Connect again"
            </button>
            <button class="button danger" on:click=ask>
                "Disconnect"
            </button>
            <button class="button primary done" on:click=move |_| close.run(())>
                "Done"
            </button>
        </div>
        <p class="success" role="status">
            {passed}
        </p>
    }
}
