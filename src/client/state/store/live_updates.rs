//! Live updates. A browser allows only six connections to a host, so one tab holds the stream and relays it.
//!
//! The tab that claimed it last holds it. A tab claims it when it opens or is shown, when it has missed something,
//! and when the holder has gone quiet.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};
use web_sys::{Event, PageTransitionEvent};

use super::{Connection, Ending, update};
use crate::{
    client::{
        platform::{
            api, browser, event_stream::EventStream, events::listen, tab_channel::TabChannel, tasks::Timer,
        },
        state::Store,
    },
    replica::Received,
    wire::{HEARTBEAT_SECONDS, LiveUpdate, Visit},
};

const SILENCE_MILLIS: u32 = HEARTBEAT_SECONDS * 2_500;
const RETRY_MILLIS: u32 = 1_000;
const SLOWEST_RETRY_MILLIS: u32 = 15_000;

/// Between one person's tabs.
#[derive(Serialize, Deserialize)]
enum Relay {
    /// When, and a random number to settle a tie.
    Claim(i64, u64),
    Update(String),
    /// The holder has closed, or lost the stream.
    Dropped,
    SignedOut,
}

struct Stream {
    claim: (i64, u64),
    _events: EventStream,
}

#[derive(Clone, Copy)]
pub struct Live {
    stream: StoredValue<Option<Stream>, LocalStorage>,
    channel: TabChannel,
    watchdog: Timer,
    /// How often in a row the stream has failed without delivering anything.
    failures: StoredValue<u32>,
    /// How often in a row the server has not answered at all.
    silences: StoredValue<u32>,
    on_end: Callback<Ending>,
}

impl Live {
    pub fn new(on_end: Callback<Ending>) -> Self {
        let (stream, (failures, silences)) = (StoredValue::new_local(None), Default::default());
        Self { stream, channel: TabChannel::new(), watchdog: Timer::new(), failures, silences, on_end }
    }
}

impl Store {
    pub(super) fn go_live(self) {
        // An open stream would keep the page out of the back/forward cache.
        listen(&window(), "pagehide", move |_: &Event| {
            if self.live.stream.write_value().take().is_some() {
                self.live.channel.send(&Relay::Dropped);
            }
            self.live.channel.close();
        });
        listen(&window(), "pageshow", move |event: &PageTransitionEvent| {
            if event.persisted() {
                self.join_tabs();
                self.reconnect();
            }
        });
        listen(&window(), "online", move |_: &Event| self.reconnect());
        listen(&document(), "visibilitychange", move |_: &Event| {
            if !document().hidden() && self.live.stream.read_value().is_none() {
                self.reconnect();
            }
        });
        self.join_tabs();
        self.claim_stream();
        Effect::watch(
            move || self.connection.get(),
            move |connection, _, _| self.follow_connection(*connection),
            false,
        );
    }

    fn join_tabs(self) {
        self.live.channel.open(
            &format!("postboard.{}", self.me.read_untracked().id),
            move |relay| match relay {
                Relay::Claim(at, tie) => {
                    drop(self.live.stream.write_value().take_if(|held| held.claim < (at, tie)))
                }
                Relay::Update(json) => self.receive(&json),
                Relay::Dropped => self.reconnect_in(0),
                Relay::SignedOut => self.end(Ending::SignedOut),
            },
        );
    }

    fn claim_stream(self) {
        let (epoch, after) = self.replica.with_value(|replica| (replica.epoch(), replica.position()));
        let on_update = move |json: String| {
            self.live.channel.send(&Relay::Update(json.clone()));
            self.receive(&json);
        };
        let on_failure = move || {
            self.live.stream.set_value(None);
            self.live.channel.send(&Relay::Dropped);
            self.reconnect_in(RETRY_MILLIS * self.live.failures.get_value().min(5));
            *self.live.failures.write_value() += 1;
        };
        let address = format!("/api/events?epoch={epoch}&after={after}");
        let Some(events) = EventStream::open(&address, on_update, on_failure) else { return };
        let claim = (browser::millis(), browser::random());
        self.live.channel.send(&Relay::Claim(claim.0, claim.1));
        self.live.stream.set_value(Some(Stream { claim, _events: events }));
        self.reconnect_in(SILENCE_MILLIS);
    }

    fn receive(self, json: &str) {
        let Ok(latest) = serde_json::from_str::<LiveUpdate>(json) else { return };
        self.reconnect_in(SILENCE_MILLIS);
        self.live.failures.set_value(0);
        if (latest.now.0 - self.now().0).abs() > 2 {
            self.skew.set_value(latest.now.0 - browser::millis() / 1000);
            self.tick.set(latest.now);
        }
        self.tidy_if_crowded();
        let position_before = self.replica.read_value().position();
        match self.change(|replica| replica.receive(&latest)) {
            Received::Gap => return self.claim_stream(),
            Received::Reload => self.reload(),
            Received::Changes => {}
        }
        if !latest.erased.is_empty() {
            // An editor that had one of them open finds out that it is gone.
            self.retry_loading();
        }
        update(self.present, &latest.present);
        let fresh: Vec<_> =
            latest.activity.into_iter().filter(|entry| entry.position > position_before).collect();
        if !fresh.is_empty() {
            self.fresh_activity.set(fresh);
        }
        self.set_connection(Connection::Live);
        self.save_soon_if_needed();
    }

    /// Tabs wait for different times, so that they do not all claim the stream at once.
    fn reconnect_in(self, millis: u32) {
        let jitter = u32::try_from(browser::random() % 400).unwrap_or_default();
        self.live.watchdog.start(millis + jitter + 50, move || self.reconnect());
    }

    /// Finds out whether the server is there and the sign-in still holds: a stream's error does not say.
    pub fn reconnect(self) {
        self.tasks.spawn(async move {
            match api::get("session").send().await {
                Ok(Visit::SignedIn(session)) if session.me.id == self.me.read_untracked().id => {
                    self.live.silences.set_value(0);
                    self.call_the_roll();
                    // A proxy may let requests through and break the stream.
                    self.set_connection(if self.live.failures.get_value() < 3 {
                        Connection::Live
                    } else {
                        Connection::Offline
                    });
                    return self.claim_stream();
                }
                Ok(Visit::SignedIn(_)) => return browser::reload(),
                Ok(_) => return self.lose_sign_in(),
                Err(error) if api::is_outdated(&error) => return self.set_connection(Connection::Outdated),
                Err(_) if self.connection.get_untracked() == Connection::Expired => {
                    return self.lose_sign_in();
                }
                Err(_) => self.set_connection(Connection::Offline),
            }
            let silences = self.live.silences.get_value();
            self.live.silences.set_value(silences + 1);
            self.reconnect_in((RETRY_MILLIS + silences * RETRY_MILLIS / 4).min(SLOWEST_RETRY_MILLIS));
        });
    }

    fn lose_sign_in(self) {
        let words = self.replica.read_value().unsaved.words();
        self.end(Ending::Lost { me: self.me.get_untracked(), words });
    }

    fn end(self, how: Ending) {
        self.stop_keeping();
        self.live.on_end.run(how);
    }

    pub(super) fn set_connection(self, connection: Connection) {
        update(self.connection, &connection);
    }

    fn follow_connection(self, connection: Connection) {
        match connection {
            Connection::Live => {
                self.retry_loading();
                self.save_now();
            }
            Connection::Expired => {
                self.live.stream.set_value(None);
                self.reconnect();
            }
            Connection::Outdated => {
                self.live.stream.set_value(None);
                self.live.channel.close();
                self.live.watchdog.cancel();
            }
            Connection::Offline => {}
        }
    }

    /// Saves what it can first. What it cannot stays in this browser for the person's next sign-in.
    pub async fn sign_out(self) -> crate::plan::Result<()> {
        self.try_to_save().await;
        api::delete("session").send::<serde::de::IgnoredAny>().await?;
        self.live.channel.send(&Relay::SignedOut);
        self.end(Ending::SignedOut);
        Ok(())
    }
}
