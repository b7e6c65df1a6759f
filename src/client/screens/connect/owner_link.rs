//! An admin makes the link with which somebody connects their own profile.

use leptos::prelude::*;

use super::{Connecting, team_app::WithApp};
use crate::{
    client::{
        platform::{api, locale},
        state::address,
        ui::Snippet,
    },
    plan::Role,
    wire::{Issued, NewInvitation, connecting::TeamApp},
};

pub fn form(connecting: Connecting) -> impl IntoView {
    let Connecting { store, account, .. } = connecting;
    let (is_new, link) = (RwSignal::new(false), RwSignal::new(None::<String>));
    let make = move |_| {
        let name = format!("The owner of {account}");
        let invitation = is_new.get().then_some(NewInvitation { name, role: Role::Viewer });
        connecting.send(async move {
            let secret: String = connecting.post("link", &()).await?;
            let invitation = match invitation {
                Some(new) => Some(store.request::<Issued>(api::post("invitations", &new)).await?.secret),
                None => None,
            };
            link.try_set(Some(
                store.origin() + &address::owner_link(account, &secret, invitation.as_deref()),
            ));
            Ok(())
        });
    };
    let withdraw = move |_| {
        link.set(None);
        connecting.send(connecting.delete("link"));
    };
    let handout = |text: String| {
        view! {
            <div class="handout">
                <p class="success" role="status">
                    "Send this to the profile’s owner. It connects once, within a week."
                </p>
                <Snippet name="the link" text />
            </div>
        }
    };
    let open_link = move || {
        let end = store.team().zone.local(connecting.standing().link_ends_at?).date();
        Some(view! {
            <p class="hint">
                "A link is out until " {locale::day(end, store.today.get())} ". A new one replaces it. "
                <button class="link" on:click=withdraw>
                    "Withdraw it"
                </button>
            </p>
        })
    };
    view! {
        <p>
            "A founder or a colleague connects their own profile from a link, without sharing a password or being an admin. They then choose who may queue for it."
        </p>
        <WithApp connecting app=TeamApp::of(account.network(), false)>
            <label class="check">
                <input type="checkbox" bind:checked=is_new />
                "They are not in the team yet: also invite them as a viewer, who reads the whole plan"
            </label>
            <button class="button primary" on:click=make>
                "Make the link"
            </button>
            {move || link.get().map(handout)}
            {open_link}
        </WithApp>
    }
}
