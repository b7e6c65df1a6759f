//! Live updates, and who has which post open. The log is the truth: an update is shared only so that the streams do
//! not all read the same thing.

use std::{sync::Arc, time::Duration};

use tokio::sync::watch;

use super::{
    Clock,
    auth::Caller,
    db::{self, Counters, Database},
    fault,
};
use crate::{
    plan::{Result, UserId},
    wire::{HEARTBEAT_SECONDS, LiveUpdate, Presence},
};

/// Past this many changes, reloading what is on screen costs less than hearing of each.
const MOST_CHANGES: usize = 500;

/// How far a tab has read the log.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cursor {
    pub epoch: i64,
    pub position: i64,
    /// Of the team that it holds, if that is known.
    pub team_revision: Option<i64>,
}

impl From<Counters> for Cursor {
    fn from(Counters { epoch, position, team_revision, .. }: Counters) -> Self {
        Self { epoch, position, team_revision: Some(team_revision) }
    }
}

/// What has changed from `after` up to `counters`, ready to send.
#[derive(Clone, Default)]
struct Update {
    after: Cursor,
    counters: Counters,
    json: Arc<str>,
}

#[derive(Clone)]
pub struct LiveUpdates {
    db: Database,
    clock: Clock,
    latest: watch::Sender<Update>,
}

impl LiveUpdates {
    pub fn new(db: &Database, clock: &Clock) -> Self {
        Self { db: db.clone(), clock: clock.clone(), latest: watch::Sender::default() }
    }

    pub async fn end_of_log(&self) -> Result<Cursor> {
        Ok(db::counters::read(&mut *self.db.reader().await?).await?.into())
    }

    pub fn subscribe(&self, caller: Caller, cursor: Cursor) -> Subscription {
        Subscription { source: self.clone(), shared: self.latest.subscribe(), caller, cursor, counters: None }
    }

    pub async fn note_presence(&self, user: UserId, presence: &Presence) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        db::presence::note(&mut transaction, user, presence, self.clock.now()).await?;
        self.db.commit_and_announce(transaction).await
    }

    /// Wakes the subscriptions at each commit. Never ends.
    pub async fn publish(&self) {
        tokio::join!(self.db.watch_other_processes(), self.publish_when_announced());
    }

    async fn publish_when_announced(&self) {
        let mut seen = Counters::default();
        loop {
            self.db.next_announcement().await;
            if self.latest.receiver_count() > 0
                && let Ok(update) = self.update_after(seen.into()).await
                && update.counters != seen
            {
                seen = update.counters;
                self.latest.send_replace(update);
            }
        }
    }

    async fn update_after(&self, cursor: Cursor) -> Result<Update> {
        let Cursor { epoch, position: after, team_revision } = cursor;
        let db = &mut *self.db.reader().await?;
        let counters = db::counters::read(db).await?;
        let mut news = LiveUpdate {
            epoch: counters.epoch,
            after,
            position: counters.position,
            now: self.clock.now(),
            ..LiveUpdate::default()
        };
        if epoch != counters.epoch {
            news.reload = true;
        } else if after != counters.position {
            let span = after..counters.position;
            news.erased = db::erasures::during(db, &span).await?;
            // An erased post may be in any list, in the activity, or in an answer that is on its way.
            news.reload = after > counters.position
                || !news.erased.is_empty()
                || db::log::exceeds(db, &span, MOST_CHANGES).await?;
            if !news.reload {
                news.posts = db::log::changed_posts(db, &span).await?;
                news.activity = db::activity::touched_in(db, &span).await?;
            }
        }
        if news.reload || team_revision != Some(counters.team_revision) {
            news.team = Some(self.db.team_at(db, counters.team_revision).await?);
        }
        news.present = db::presence::all(db, news.now).await?;
        Ok(Update { after: cursor, counters, json: serde_json::to_string(&news).map_err(fault)?.into() })
    }
}

/// One stream's updates. Catching up and live delivery are the same code.
pub struct Subscription {
    source: LiveUpdates,
    shared: watch::Receiver<Update>,
    caller: Caller,
    cursor: Cursor,
    /// As of the last update, once there has been one.
    counters: Option<Counters>,
}

impl Subscription {
    /// The next update's JSON. `None` ends the stream: the sign-in is over, or the database failed and the page should
    /// reconnect.
    pub async fn next(&mut self) -> Option<Arc<str>> {
        let mut shared = None;
        if self.counters.is_some() {
            let heartbeat = Duration::from_secs(HEARTBEAT_SECONDS.into());
            if tokio::time::timeout(heartbeat, self.shared.changed()).await.is_ok() {
                shared = Some(self.shared.borrow_and_update().clone());
            }
        }
        let update = match shared.filter(|update| update.after == self.cursor) {
            Some(update) => update,
            None => self.source.update_after(self.cursor).await.ok()?,
        };
        if self.counters.map(|counters| counters.revocations) != Some(update.counters.revocations) {
            let db = &mut *self.source.db.reader().await.ok()?;
            if !db::secrets::exists(db, self.caller.secret).await.ok()? {
                return None;
            }
        }
        (self.cursor, self.counters) = (update.counters.into(), Some(update.counters));
        (self.source.clock.now() < self.caller.expires_at).then_some(update.json)
    }
}
