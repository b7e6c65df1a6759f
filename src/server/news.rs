//! Live updates. The log is the truth: the hub only wakes streams, and saves them reading the same thing.

use std::{sync::Arc, time::Duration};

use tokio::sync::{Notify, watch};

use super::{App, db, fault};
use crate::plan::{Result, wire::News};

/// The command line writes from another process, which cannot wake this one.
const LOOK_EVERY: Duration = Duration::from_millis(250);
/// Past this many changes, reloading what is on screen costs less than hearing of each.
const MOST_CHANGES: usize = 500;

#[derive(Default)]
pub struct Hub {
    woken: Notify,
    latest: watch::Sender<Bulletin>,
}

/// News, ready to send.
#[derive(Clone, Default)]
pub struct Bulletin {
    /// The position and team revision that it follows.
    pub after: (i64, Option<i64>),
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
        let mut seen = db::Counters::default();
        loop {
            drop(tokio::time::timeout(LOOK_EVERY, self.hub.woken.notified()).await);
            if self.hub.latest.receiver_count() > 0
                && let Ok(bulletin) = self.news_after(seen.position, Some(seen.team_revision)).await
                && bulletin.counters != seen
            {
                seen = bulletin.counters;
                self.hub.latest.send_replace(bulletin);
            }
        }
    }

    /// For a reader who has heard the log up to `after`, and holds that revision of the team, if it is known.
    pub(super) async fn news_after(&self, after: i64, team_revision: Option<i64>) -> Result<Bulletin> {
        let db = &mut *self.db.reader().await?;
        let counters = db::counters(db).await?;
        let mut news = News { after, position: counters.position, now: self.clock.now(), ..News::default() };
        if after != counters.position {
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
        Ok(Bulletin {
            after: (after, team_revision),
            counters,
            json: serde_json::to_string(&news).map_err(fault)?.into(),
        })
    }
}
