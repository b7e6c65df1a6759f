//! The dialog's state: where this person stands with the account, and the one request at a time that changes it.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    client::{
        platform::{api, browser, events},
        state::{
            Store,
            address::{self, connect_address},
            use_screen, use_store,
        },
        ui::{Confirmation, Submission},
    },
    plan::{
        AccountKey, Code, Result, Role,
        connection::{Connection, Remote},
        limits::counted,
    },
    wire::connecting::{Outcome, Standing},
};

const LAPSED: &str =
    "That sign-in was begun in another browser, took too long or had been used. Please start again.";

#[derive(Clone, PartialEq)]
pub enum Step {
    Loading,
    NotAllowed,
    Ways,
    Found { remotes: Vec<Remote>, are_pages: bool },
    Connected,
}

#[derive(Clone, Copy)]
pub struct Connecting {
    pub store: Store,
    pub account: AccountKey,
    pub submission: Submission,
    pub is_waiting: RwSignal<bool>,
    pub asked: RwSignal<Option<Confirmation>>,
    /// "Connect again" has been pressed.
    pub is_replacing: RwSignal<bool>,
    /// Of a webhook that was just connected.
    pub signing_secret: RwSignal<Option<String>>,
    standing: RwSignal<Option<Standing>>,
    /// Counts the requests for it, so that a late answer replaces no later one.
    loads: StoredValue<u32>,
}

impl Connecting {
    pub fn new(account: AccountKey) -> Self {
        let (store, screen) = (use_store(), use_screen());
        let connecting = Self {
            store,
            account,
            submission: Submission::new(),
            is_waiting: RwSignal::default(),
            asked: RwSignal::default(),
            is_replacing: RwSignal::default(),
            signing_secret: RwSignal::default(),
            standing: RwSignal::default(),
            loads: StoredValue::new(0),
        };
        let query = use_location().search;
        // What the address brings is used once, and must not stay in the history.
        let arrive = move || {
            let secret = browser::fragment();
            let has_lapsed = address::parameter(&query.get_untracked(), "lapsed").is_some();
            connecting.submission.load(async move {
                let opened =
                    if secret.is_empty() { Ok(()) } else { connecting.post("opened-link", &secret).await };
                connecting.reload().await?;
                if has_lapsed || !secret.is_empty() {
                    screen.replace_address(&connect_address(account));
                }
                match untrack(|| connecting.step()) {
                    Step::Found { .. } => Ok(()),
                    _ if has_lapsed => Err(Code::Conflict.because(LAPSED)),
                    // An owner may well come back by the link that they have used.
                    Step::Connected => Ok(()),
                    _ => opened,
                }
            });
        };
        arrive();
        events::listen(&window(), "hashchange", move |_: &web_sys::Event| arrive());
        let revision = Memo::new(move |_| store.team().revision);
        Effect::watch(
            move || revision.get(),
            move |_, _, _| connecting.submission.load(connecting.reload()),
            false,
        );
        connecting
    }

    async fn reload(self) -> Result<()> {
        let load = self.loads.get_value() + 1;
        self.loads.set_value(load);
        let standing = self.store.request(api::get(format!("connections/{}", self.account))).await?;
        if self.loads.get_value() == load || self.standing.read_untracked().is_none() {
            self.standing.set(Some(standing));
        }
        Ok(())
    }

    pub fn standing(self) -> Standing {
        self.standing.get().unwrap_or_default()
    }

    pub fn connection(self) -> Option<Connection> {
        self.standing().connection
    }

    pub fn is_admin(self) -> bool {
        self.store.is_at_least(Role::Admin)
    }

    pub fn is_owner(self) -> bool {
        self.connection().is_some_and(|connection| connection.owner == Some(self.store.me().id))
    }

    pub fn step(self) -> Step {
        let Some(Standing { connection, may_connect, is_asked, outcome, .. }) = self.standing.get() else {
            return Step::Loading;
        };
        match outcome {
            _ if !may_connect => Step::NotAllowed,
            Some(Outcome::Found { remotes, are_pages }) => Step::Found { remotes, are_pages },
            None if connection.is_some() && !self.is_replacing.get() && (!is_asked || self.is_admin()) => {
                Step::Connected
            }
            _ => Step::Ways,
        }
    }

    /// A slip of the mouse must lose neither a half-filled form nor a secret that is shown once.
    pub fn holds_work(self) -> Signal<bool> {
        Signal::derive(move || self.step() == Step::Ways || self.signing_secret.read().is_some())
    }

    /// `action` is the end of the address.
    pub async fn post<T: DeserializeOwned>(self, action: &str, body: &impl Serialize) -> Result<T> {
        self.store
            .request(api::post(&format!("connections/{}/{action}", self.account), body).patiently())
            .await
    }

    pub async fn delete(self, action: &str) -> Result<()> {
        self.store.request(api::delete(format!("connections/{}/{action}", self.account))).await
    }

    /// Makes a change, and then shows where that leaves things.
    pub fn send(self, change: impl Future<Output = Result<()>> + 'static) {
        self.submission.send(async move {
            self.is_waiting.set(true);
            let changed = change.await;
            let reloaded = self.reload().await;
            self.is_waiting.set(false);
            changed.and(reloaded)
        });
    }

    /// What connecting another profile, or none, does to the queue.
    pub fn loss(self) -> Option<String> {
        let queued = self.standing().queued;
        (queued > 0).then(|| format!("{} will be taken out of the queue.", counted(queued, "post")))
    }
}
