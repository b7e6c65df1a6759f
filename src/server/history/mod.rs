//! A post's earlier versions, read from the log.

mod restoring;
mod versions;

pub use restoring::{labels_today, leave_out_removed_files, restored};

use crate::{
    plan::{PostId, Result, Revision, Team},
    server::{
        db::{self, Database},
        turns::HISTORIES,
    },
    wire::{History, Restoration},
};

#[derive(Clone)]
pub struct Histories {
    db: Database,
}

impl Histories {
    pub fn new(db: &Database) -> Self {
        Self { db: db.clone() }
    }

    /// The versions up to revision `up_to`, newest first.
    pub async fn versions(&self, id: PostId, up_to: Revision) -> Result<History> {
        let turn = HISTORIES.take().await?;
        let (post, log) = {
            let db = &mut *self.db.reader().await?;
            (db::posts::get(db, id).await?, db::log::history(db, id, 1).await?)
        };
        turn.run(move || versions::versions(&post, log, up_to)).await?
    }

    /// What restoring that revision would do.
    pub async fn restoration(&self, id: PostId, revision: Revision, team: &Team) -> Result<Restoration> {
        let _turn = HISTORIES.take().await?;
        let db = &mut *self.db.reader().await?;
        let post = db::posts::get(db, id).await?;
        let (to, left_out) = restored(db, &post, revision, team).await?;
        Ok(Restoration { from: post.into(), to, left_out })
    }
}
