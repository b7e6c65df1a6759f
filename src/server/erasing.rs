//! Erasing a post for good, and the clearing up that goes on by itself: of unused files, and of an erased post's traces.

use std::{sync::Arc, time::Duration};

use tokio::sync::Mutex;

use super::{
    db::{self, Database},
    fault,
    media::MediaStore,
    planner::Planner,
};
use crate::plan::{Actor, Code, PostId, Result};

const CLEAR_UP_EVERY: Duration = Duration::from_secs(600);

#[derive(Clone)]
pub struct Eraser {
    db: Database,
    media: MediaStore,
    planner: Planner,
    clearing_up: Arc<Mutex<()>>,
}

impl Eraser {
    pub fn new(db: &Database, media: &MediaStore, planner: &Planner) -> Self {
        Self { db: db.clone(), media: media.clone(), planner: planner.clone(), clearing_up: Arc::default() }
    }

    /// Returns once no trace is left. Erasing a post again only finishes that.
    pub async fn erase(&self, actor: Actor, post: PostId) -> Result<()> {
        let eraser = self.clone();
        // In a task of its own, so that it goes on if the admin hangs up.
        let erasing = tokio::spawn(async move {
            eraser.planner.erase(&actor, post).await?;
            let cause = match eraser.clear_up().await {
                Ok(true) => return Ok(()),
                Ok(false) => "A backup or another long reader still needs them.",
                Err(error) => {
                    tracing::error!("cannot clear an erased post's traces: {error}");
                    if error == db::disk_full() {
                        "The server's disk is full or failing."
                    } else {
                        "The server's log says why."
                    }
                }
            };
            Err(Code::Unavailable.because(format!(
                "The post is erased, but its traces could not be cleared from the database's files yet. {cause} \
                 The server tries again every ten minutes."
            )))
        });
        erasing.await.map_err(fault)?
    }

    /// Never ends.
    pub async fn keep_clearing_up(&self) {
        loop {
            if let Err(error) = self.clear_up().await {
                tracing::warn!("cannot clear up unused files and erased posts: {error}");
            }
            tokio::time::sleep(CLEAR_UP_EVERY).await;
        }
    }

    /// Returns whether no trace of an erased post is left.
    async fn clear_up(&self) -> Result<bool> {
        let _alone = self.clearing_up.lock().await;
        let last = db::erasures::last_unscrubbed(&mut *self.db.reader().await?).await?;
        self.media.sweep().await?;
        let Some(last) = last else { return Ok(true) };
        if !self.db.scrub().await? {
            return Ok(false);
        }
        let mut transaction = self.db.writer().await?;
        db::erasures::note_scrubbed(&mut transaction, last).await?;
        transaction.commit().await?;
        Ok(true)
    }
}
