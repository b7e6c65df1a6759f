//! Reading the plan. Changes go through `planner`.

use std::{ops::Range, sync::Arc};

use super::{
    Clock,
    db::{self, Database},
    turns::SEARCHES,
};
use crate::{
    plan::{Instant, Page, Post, PostId, Result, Search, Team},
    wire::{Activity, Comment},
};

#[derive(Clone)]
pub struct Posts {
    db: Database,
    clock: Clock,
}

impl Posts {
    pub fn new(db: &Database, clock: &Clock) -> Self {
        Self { db: db.clone(), clock: clock.clone() }
    }

    pub async fn get(&self, id: PostId) -> Result<Post> {
        db::posts::get(&mut *self.db.reader().await?, id).await
    }

    pub async fn search(&self, search: &Search, team: &Team) -> Result<Page> {
        let _turn = if search.query.is_empty() { None } else { Some(SEARCHES.take().await?) };
        db::search::page(&mut *self.db.reader().await?, search, team, self.clock.now()).await
    }

    /// In no order.
    pub async fn during(&self, span: Range<Instant>) -> Result<Vec<Arc<Post>>> {
        let docs = db::posts::docs_during(&mut *self.db.reader().await?, span).await?;
        db::posts::parse(docs)
    }

    /// The same as a JSON list, made without parsing them.
    pub async fn json_during(&self, span: Range<Instant>) -> Result<String> {
        let docs = db::posts::docs_during(&mut *self.db.reader().await?, span).await?;
        Ok(format!("[{}]", docs.join(",")))
    }

    /// The latest `most`, oldest first.
    pub async fn comments(&self, id: PostId, most: usize) -> Result<Vec<Comment>> {
        db::log::comments(&mut *self.db.reader().await?, id, most).await
    }

    /// What agents have done lately.
    pub async fn activity(&self) -> Result<Vec<Activity>> {
        db::activity::recent(&mut *self.db.reader().await?).await
    }
}
