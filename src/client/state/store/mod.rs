//! The only writer of post signals. The calendar renders them, and the tools go through the same methods.

mod editing;

mod listing;
mod live_updates;
mod loading;
mod local_storage;
mod sending;

mod uploads;

use std::{cmp::Ordering, sync::Arc};

use chrono::{NaiveDate, NaiveDateTime};
use leptos::prelude::*;
use serde::de::DeserializeOwned;

use crate::{
    client::platform::{
        api, browser, locale,
        tasks::{Tasks, Timer},
    },
    plan::{
        Action, Actor, Channel, Code, Command, Error, Instant, Person, Post, PostId, Result, Role, Settings,
        Team,
    },
    replica::{Failed, Posts, Replica, Typed, Unread, Unsaved, Upload},
    wire::{Activity, Present, Session},
};

pub use listing::Listing;
pub use loading::Load;
pub use local_storage::{Unkept, Unreadable, erase_all_of};
pub use sending::new_id;

const TICK_MILLIS: u32 = 20_000;

/// The state of this tab's line to the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Connection {
    Live,
    Offline,
    /// A request was refused as signed out, and the tab is finding out whether that is so.
    Expired,
    /// The server has been upgraded. What is unsaved waits for a reload.
    Outdated,
}

/// How a tab's sign-in ended.
#[derive(Clone)]
pub enum Ending {
    SignedOut,
    /// Against the person's will. With their unsaved words, by field.
    Lost {
        me: Person,
        words: Vec<(String, String)>,
    },
}

#[derive(Clone, Copy)]
pub struct Store {
    replica: StoredValue<Replica>,
    posts: RwSignal<Posts>,
    typing: RwSignal<Vec<Typed>>,
    outbox: RwSignal<Vec<Command>>,
    uploads: RwSignal<Vec<Upload>>,
    failed: RwSignal<Vec<Failed>>,
    unread: RwSignal<Option<Unread>>,
    present: RwSignal<Vec<Present>>,
    team: RwSignal<Arc<Team>>,
    activity: RwSignal<Vec<Activity>>,
    /// The agents' commands that the stream last brought.
    fresh_activity: RwSignal<Vec<Activity>>,
    connection: RwSignal<Connection>,
    me: Memo<Person>,
    /// How far the server's clock is ahead of this device's, in seconds.
    skew: StoredValue<i64>,
    /// The time, for what is drawn.
    tick: RwSignal<Instant>,
    pub today: Memo<NaiveDate>,
    origin: StoredValue<String>,

    records: local_storage::Records,
    loading: loading::Loading,
    sending: sending::Sending,
    uploading: uploads::Uploading,
    live: live_updates::Live,
    pub tasks: Tasks,
}

pub fn use_store() -> Store {
    expect_context()
}

impl Store {
    /// Lives as long as the current owner. `on_end` must unmount that owner.
    pub fn new(session: Session, on_end: Callback<Ending>) -> Self {
        let Session { me, team, now, epoch, position, public_url, first_month } = session;
        let (tick, team_signal) = (RwSignal::new(now), RwSignal::new(team.clone()));
        let store = Self {
            replica: StoredValue::new(Replica::new(
                Actor::of(&me, Channel::Page),
                team,
                epoch,
                position,
                Unsaved::default(),
            )),
            posts: RwSignal::default(),
            typing: RwSignal::default(),
            outbox: RwSignal::default(),
            uploads: RwSignal::default(),
            failed: RwSignal::default(),
            unread: RwSignal::default(),
            records: local_storage::Records::new(me.id),
            present: RwSignal::default(),
            team: team_signal,
            activity: RwSignal::default(),
            fresh_activity: RwSignal::default(),
            connection: RwSignal::new(Connection::Live),
            me: Memo::new(move |_| team_signal.read().person(me.id).unwrap_or(&me).clone()),
            skew: StoredValue::new(now.0 - browser::millis() / 1000),
            tick,
            today: Memo::new(move |_| team_signal.read().today(tick.get())),
            origin: StoredValue::new(public_url.unwrap_or_else(browser::origin)),

            loading: loading::Loading::new(),
            sending: sending::Sending::new(),
            uploading: uploads::Uploading::new(),
            live: live_updates::Live::new(on_end),
            tasks: Tasks::new(),
        };
        store.keep_time(Timer::new());
        if let Some((month, posts)) = first_month {
            store.start_with(month, posts);
        }
        store.start_keeping();
        store.go_live();
        store.start_sending();
        store.show_activity();
        store
    }

    /// Changes the replica, and brings the signals and the browser's storage up to date with it.
    fn change<T>(self, change: impl FnOnce(&mut Replica) -> T) -> T {
        let result = change(&mut self.replica.write_value());
        self.publish();
        result
    }

    fn publish(self) {
        self.publish_unsaved();
        let replica = self.replica.read_value();
        match replica.unsaved.is_empty() {
            true => update(self.posts, replica.confirmed()),
            false => update(self.posts, &replica.expected(self.now())),
        }
        update(self.team, replica.team());
        update(self.activity, &replica.activity().to_vec());
        update(self.unread, &replica.unread());
    }

    /// All that a keystroke changes.
    fn publish_unsaved(self) {
        let unsaved = &self.replica.read_value().unsaved;
        self.records.keep(unsaved);
        update(self.typing, &unsaved.typing);
        update(self.outbox, &unsaved.outbox);
        update(self.uploads, &unsaved.uploads);
        update(self.failed, &unsaved.failed);
    }

    fn keep_time(self, timer: Timer) {
        self.tick.set(self.now());
        timer.start(TICK_MILLIS, move || self.keep_time(timer));
    }

    /// Sends a request, and notices if the sign-in is over.
    pub async fn request<T: DeserializeOwned>(self, call: api::Call) -> Result<T> {
        self.check_signed_in()?;
        call.send().await.inspect_err(|error| self.note_refusal(error))
    }

    fn note_refusal(self, error: &Error) {
        if error.code == Code::SignedOut {
            self.set_connection(Connection::Expired);
        } else if api::is_outdated(error) {
            self.set_connection(Connection::Outdated);
        }
    }

    /// Once it seems to have expired, the browser's cookie may be somebody else's, so nothing is sent until that is known.
    pub fn check_signed_in(self) -> Result<()> {
        if self.connection.get_untracked() == Connection::Expired { Err(Error::signed_out()) } else { Ok(()) }
    }

    /// By the server's clock.
    pub fn now(self) -> Instant {
        Instant(browser::millis() / 1000 + self.skew.get_value())
    }

    pub fn ticking_now(self) -> Instant {
        self.tick.get()
    }

    pub fn team(self) -> Arc<Team> {
        self.team.get()
    }

    /// As they will be once the changes on their way have been saved.
    pub fn expected_settings(self) -> Settings {
        let mut settings = self.team.read().settings.clone();
        for command in self.outbox.read().iter() {
            let mut changed = settings.clone();
            if matches!(&command.action, Action::Settings(change) if changed.change(change).is_ok()) {
                settings = changed;
            }
        }
        settings
    }

    /// "Tue 12 Jan, 09:30" on the team's clocks. Call it inside a closure, so that it follows a change of zone.
    pub fn spell(self, at: Instant) -> String {
        locale::moment(self.team().zone.local(at), self.today.get())
    }

    /// The same for a post's time, or "Draft".
    pub fn spell_time_of(self, post: &Post) -> String {
        post.at().map_or_else(|| "Draft".to_owned(), |at| self.spell(at))
    }

    pub fn me(self) -> Person {
        self.me.get()
    }

    pub fn is_at_least(self, role: Role) -> bool {
        self.me.read().role >= role
    }

    pub fn can_edit(self) -> bool {
        self.is_at_least(Role::Editor)
    }

    pub fn origin(self) -> String {
        self.origin.get_value()
    }

    /// How much of the change log this tab has heard.
    pub fn position(self) -> i64 {
        self.replica.read_value().position()
    }

    pub fn connection(self) -> Connection {
        self.connection.get()
    }

    pub fn posts(self) -> ReadSignal<Posts> {
        self.posts.read_only()
    }

    pub fn post(self, id: PostId) -> Option<Arc<Post>> {
        self.posts.read().get(&id).cloned()
    }

    pub fn local_time_of(self, id: PostId) -> Option<NaiveDateTime> {
        self.team().local_time(&*self.post(id)?)
    }

    pub fn typing(self) -> ReadSignal<Vec<Typed>> {
        self.typing.read_only()
    }

    pub fn outbox(self) -> ReadSignal<Vec<Command>> {
        self.outbox.read_only()
    }

    pub fn is_sending(self) -> bool {
        !self.outbox.read().is_empty()
    }

    pub fn present(self) -> Vec<Present> {
        self.present.get()
    }

    pub fn activity(self) -> ReadSignal<Vec<Activity>> {
        self.activity.read_only()
    }

    pub fn fresh_activity(self) -> Vec<Activity> {
        self.fresh_activity.get()
    }
}

/// The one sort of posts, since the standard library compiles its sort again for each comparison.
pub fn sort_posts(posts: &mut [Arc<Post>], order: &dyn Fn(&Post, &Post) -> Ordering) {
    posts.sort_unstable_by(|one, other| order(one, other));
}

/// Wakes nobody for a value that is already there.
fn update<T: Clone + PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: &T) {
    if *signal.read_untracked() != *value {
        signal.set(value.clone());
    }
}
