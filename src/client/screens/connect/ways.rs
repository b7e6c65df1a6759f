//! The ways in which an account can be connected, and the choice between them.

use leptos::prelude::*;

use super::{Connecting, forms, owner_link};
use crate::{
    client::ui::truth,
    plan::{Network, connection::Route},
    wire::connecting::{Outcome, Standing, TeamApp},
};

#[derive(Clone, Copy, PartialEq)]
enum Way {
    SignIn,
    Page,
    Secret,
    Webhook,
    Owner,
}

/// Each with its name. There is always one.
fn ways(network: Network, is_admin: bool, standing: &Standing) -> Vec<(Way, &'static str)> {
    let mut ways = match network {
        Network::Linkedin if is_admin || standing.apps.contains(&TeamApp::LinkedinPage) => {
            vec![(Way::SignIn, "Profile"), (Way::Page, "Page")]
        }
        Network::Linkedin | Network::X | Network::Threads => vec![(Way::SignIn, "Sign in")],
        Network::Mastodon => vec![(Way::SignIn, "Sign in"), (Way::Secret, "Token")],
        Network::Bluesky => vec![(Way::Secret, "App password")],
        Network::Instagram | Network::Facebook | Network::Tiktok => return vec![(Way::Webhook, "Webhook")],
    };
    if is_admin {
        ways.extend([(Way::Webhook, "Webhook"), (Way::Owner, "Ask its owner")]);
    }
    ways
}

/// The one that was just tried, or that the account is connected by.
fn earlier_way(standing: &Standing) -> Option<Way> {
    match (&standing.outcome, &standing.connection) {
        (Some(Outcome::Failed { is_for_a_page, .. }), _) => is_for_a_page.then_some(Way::Page),
        (_, Some(connection)) if connection.route == Route::Webhook => Some(Way::Webhook),
        (_, Some(connection)) => connection.remote.id.starts_with("urn:li:organization").then_some(Way::Page),
        _ => None,
    }
}

pub fn step(connecting: Connecting) -> impl IntoView {
    let standing = connecting.standing();
    let ways = ways(connecting.account.network(), connecting.is_admin(), &standing);
    let first = ways.iter().find(|(way, _)| Some(*way) == earlier_way(&standing)).unwrap_or(&ways[0]);
    let chosen = RwSignal::new(first.0);
    let choice = move |(way, name): (Way, &'static str)| {
        let choose = move |_| {
            chosen.set(way);
            connecting.submission.error.set(None);
        };
        view! {
            <button aria-pressed=move || truth(chosen.get() == way) on:click=choose>
                {name}
            </button>
        }
    };
    let choices = (ways.len() > 1).then(|| {
        view! {
            <div class="segments" role="group" aria-label="How to connect">
                {ways.into_iter().map(choice).collect_view()}
            </div>
        }
    });
    let form = move || {
        let way = chosen.get();
        untrack(|| match way {
            Way::SignIn | Way::Page => forms::sign_in(connecting, way == Way::Page).into_any(),
            Way::Secret => forms::secret(connecting).into_any(),
            Way::Webhook => forms::webhook(connecting).into_any(),
            Way::Owner => owner_link::form(connecting).into_any(),
        })
    };
    let failure = move || match connecting.standing().outcome {
        Some(Outcome::Failed { reason, .. }) => Some(view! {
            <p class="problem" role="alert">
                {reason}
            </p>
        }),
        _ => None,
    };
    let introduction = move || match connecting.standing().is_asked {
        true => {
            "You have been asked to connect your own profile. It stays yours: you choose who may queue posts for it, and can disconnect it at any time."
        }
        false => {
            "Once it is connected, a post goes out by itself if a person has queued it. Connecting queues nothing."
        }
    };
    let keep = move |_| {
        connecting.is_replacing.set(false);
        connecting.send(connecting.delete("choice"));
    };
    view! {
        {failure}
        <p class="hint">{introduction}</p>
        {choices}
        {form}
        <Show when=move || {
            connecting.connection().is_some() && (connecting.is_admin() || connecting.is_owner())
        }>
            <button class="link" on:click=keep>
                "Keep the connection as it is"
            </button>
        </Show>
    }
}
