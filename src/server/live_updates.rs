//! Live updates. The log is the truth: the hub only wakes streams, and saves them reading the same thing.

use std::sync::Arc;

use tokio::sync::{Notify, watch};

use super::{App, db, fault};
use crate::plan::{Result, wire::News};

/// Past this many changes, reloading what is on screen costs less than hearing of each.
const MOST_CHANGES: usize = 500;

#[derive(Default)]
pub struct Hub {
    woken: Notify,
    latest: watch::Sender<Bulletin>,
}

/// How far a reader has come.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Place {
    pub epoch: i64,
    pub position: i64,
    /// Of the team that it holds, if that is known.
    pub team_revision: Option<i64>,
}

impl From<db::Counters> for Place {
    fn from(db::Counters { epoch, position, team_revision, .. }: db::Counters) -> Self {
        Self { epoch, position, team_revision: Some(team_revision) }
    }
}

/// News, ready to send.
#[derive(Clone, Default)]
pub struct Bulletin {
    pub after: Place,
    pub counters: db::Counters,
    pub json: Arc<str>,
}

impl Hub {
    pub fn wake(&self) {
        self.woken.notify_one();
    }

    pub fn subscribe(&self) -> watch::Receiver<Bulletin> {
        self.latest.subscribe()
    }
}

impl App {
    /// Commits, and tells the open streams.
    pub(super) async fn finish(&self, transaction: db::Transaction) -> Result<()> {
        transaction.commit().await?;
        self.hub.wake();
        Ok(())
    }

    pub(super) async fn publish_news(self) {
        tokio::join!(self.db.watch(|| self.hub.wake()), self.publish_when_woken());
    }

    async fn publish_when_woken(&self) {
        let mut seen = db::Counters::default();
        loop {
            self.hub.woken.notified().await;
            if self.hub.latest.receiver_count() > 0
                && let Ok(bulletin) = self.news_after(seen.into()).await
                && bulletin.counters != seen
            {
                seen = bulletin.counters;
                self.hub.latest.send_replace(bulletin);
            }
        }
    }

    pub(super) async fn news_after(&self, place: Place) -> Result<Bulletin> {
        let Place { epoch, position: after, team_revision } = place;
        let db = &mut *self.db.reader().await?;
        let counters = db::counters(db).await?;
        let mut news = News {
            epoch: counters.epoch,
            after,
            position: counters.position,
            now: self.clock.now(),
            ..News::default()
        };
        if epoch != counters.epoch {
            news.reload = true;
        } else if after != counters.position {
            let span = after..counters.position;
            news.reload = after > counters.position || db::log::exceeds(db, &span, MOST_CHANGES).await?;
            if !news.reload {
                news.posts = db::log::changed_posts(db, &span).await?;
                news.activity = db::activity::touched_in(db, &span).await?;
            }
        }
        if news.reload || team_revision != Some(counters.team_revision) {
            news.team = Some(self.db.team_at(db, counters.team_revision).await?);
        }
        news.present = db::presence::all(db, news.now).await?;
        Ok(Bulletin { after: place, counters, json: serde_json::to_string(&news).map_err(fault)?.into() })
    }
}
