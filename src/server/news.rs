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
    pub after: i64,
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
    pub(super) async fn publish_news(self) {
        let mut seen = db::Counters::default();
        loop {
            drop(tokio::time::timeout(LOOK_EVERY, self.hub.woken.notified()).await);
            if self.hub.latest.receiver_count() > 0
                && let Ok(bulletin) = self.news_after(seen.position).await
                && bulletin.counters != seen
            {
                seen = bulletin.counters;
                self.hub.latest.send_replace(bulletin);
            }
        }
    }

    pub(super) async fn news_after(&self, after: i64) -> Result<Bulletin> {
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
            if news.reload || db::log::settings_changed(db, &span).await? {
                news.team = Some(self.db.team(db).await?);
            }
        }
        Ok(Bulletin { after, counters, json: serde_json::to_string(&news).map_err(fault)?.into() })
    }
}
