//! What the page must say when changes are not reaching the server, or are not safe there.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use super::{lazy, loading::lazily};
use crate::{
    client::{
        platform::{api, tasks::Tasks},
        screens::shared::{Remedy, SetAside, heading},
        state::{
            address,
            store::{Connection, Unreadable},
            use_store,
        },
        ui::{Banner, CopyButton},
    },
    plan::{PostId, Role},
    wire::health::{Health, Trouble},
};

const ASK_ABOUT_HEALTH_MILLIS: u32 = 5 * 60 * 1000;
const NO_ROOM: &str = "This browser has no room to keep your changes, so leave this tab open";

#[component]
pub fn Banners() -> impl IntoView {
    let store = use_store();
    let has_unsaved = Memo::new(move |_| {
        store.is_sending() || !store.typing().read().is_empty() || !store.uploads().read().is_empty()
    });
    let trouble = Memo::new(move |_| {
        let (cause, when) = match (store.connection(), store.hindrance().filter(|_| has_unsaved.get())) {
            (Connection::Outdated, _) => ("Postboard has been upgraded.".to_owned(), "when you reload"),
            (Connection::Offline, _) => ("Offline.".to_owned(), "when the server is back"),
            (Connection::Live, Some(error)) => (error.message, "as soon as they can be"),
            (Connection::Live | Connection::Expired, _) => return None,
        };
        Some(match (has_unsaved.get(), store.is_kept(), store.connection()) {
            (_, false, Connection::Outdated) => format!(
                "{cause} This browser has no room to keep your changes, so copy them before you reload."
            ),
            (_, false, _) => format!("{cause} {NO_ROOM}. They will be saved {when}."),
            (true, ..) => format!("{cause} Your changes are kept here, and will be saved {when}."),
            (false, ..) => format!("{cause} Changes will be saved {when}."),
        })
    });
    let connection = move || {
        trouble.get().map(|text| {
            view! {
                <Banner>
                    <span>{text}</span>
                    <Remedy />
                </Banner>
            }
        })
    };
    let refused = Memo::new(move |_| {
        let text = store
            .typing()
            .read()
            .iter()
            .find(|typed| typed.refusal.is_some())
            .map(|typed| (typed.post, "Some of your text in "));
        text.or_else(|| {
            store
                .uploads()
                .read()
                .iter()
                .find(|upload| upload.fault.is_some())
                .map(|upload| (upload.post, "A file for "))
        })
    });
    let refused_text = move |(id, what): (PostId, &'static str)| {
        view! {
            <Banner>
                <span>
                    {what} {move || heading(store, Some(id))} " is not saved yet."
                    {move || (!store.is_kept()).then(|| format!(" {NO_ROOM}."))}
                </span>
                <a class="button small" href=address::of_post(id)>
                    "Open it"
                </a>
            </Banner>
        }
    };
    let unreadable = move |record: Unreadable| {
        view! {
            <Banner>
                <span>"This browser holds unsaved changes that this version of Postboard cannot read."</span>
                <CopyButton text=record.json.clone() name="them as they are stored" />
                <button class="button small" on:click=move |_| store.discard_unreadable(&record)>
                    "Discard"
                </button>
            </Banner>
        }
    };
    view! {
        <div class="banners" role="status">
            {connection}
            {move || refused.get().map(refused_text)}
            <LargeUpload />
            <SetAside />
            <ServerTrouble />
            <Show when=move || {
                store.team().publishing.may_stop_posts()
            }>{lazily(lazy::publishing_banners)}</Show>
            {move || store.unreadable().into_iter().map(unreadable).collect_view()}
        </div>
    }
}

/// A video takes minutes, and its editor may have been closed.
#[component]
fn LargeUpload() -> impl IntoView {
    let store = use_store();
    move || {
        let upload =
            store.uploads().get().into_iter().find(|upload| upload.is_large && upload.fault.is_none())?;
        Some(view! {
            <Banner>
                <span>"Sending " <bdi translate="no">{upload.name}</bdi></span>
                <progress
                    aria-label="Upload"
                    value=move || store.progress_of(upload.id).unwrap_or(0.0)
                ></progress>
            </Banner>
        })
    }
}

/// Only admins are told, since only they can have it mended.
#[component]
fn ServerTrouble() -> impl IntoView {
    let (store, worst) = (use_store(), RwSignal::new(None::<&'static str>));
    Tasks::new().spawn(async move {
        loop {
            if !untrack(|| store.is_at_least(Role::Admin)) {
                worst.set(None);
            } else if let Ok(Health { troubles, .. }) = store.request(api::get("health")).await {
                worst.set(troubles.first().map(Trouble::advice));
            }
            TimeoutFuture::new(ASK_ABOUT_HEALTH_MILLIS).await;
        }
    });
    let banner = |advice| {
        view! {
            <Banner>
                <span>{advice}</span>
                <a class="button small" href="/settings/health">
                    "Details"
                </a>
            </Banner>
        }
    };
    move || worst.get().map(banner)
}
