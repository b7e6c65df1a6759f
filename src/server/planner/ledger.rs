//! How the server itself records what has become of deliveries: on their rows, their posts and the log at once.

use std::sync::Arc;

use super::{
    Planner,
    work::{Origin, Work},
};
use crate::{
    plan::{
        Actor, CommandId, Instant, Result, Team,
        change::{Change, Extras},
        delivery::State,
        post::Posted,
    },
    server::db::{self, Database, Transaction, deliveries::Stored},
};

/// A writer's transaction. Nothing in it may wait for a network.
pub struct Ledger {
    pub transaction: Transaction,
    pub team: Arc<Team>,
    pub now: Instant,
    db: Database,
    changes: Vec<Change>,
}

impl Planner {
    pub async fn ledger(&self) -> Result<Ledger> {
        let mut transaction = self.db.writer().await?;
        let team = self.db.team(&mut transaction).await?;
        Ok(Ledger { transaction, team, now: self.clock.now(), db: self.db.clone(), changes: Vec::new() })
    }
}

impl Ledger {
    /// The post is marked as posted on the account for as long as the delivery is out.
    pub async fn record(&mut self, delivery: &Stored) -> Result<()> {
        let Stored { account, summary, .. } = delivery;
        db::deliveries::save(&mut self.transaction, delivery).await?;
        let Some(before) = db::posts::find(&mut self.transaction, delivery.post).await? else {
            return Ok(());
        };
        let (mut content, mut deliveries) = (before.content.clone(), before.deliveries.clone());
        let earlier = deliveries.insert(*account, summary.clone());
        if summary.state.is_out() {
            let mark = content.posted.get(account);
            let at = mark.map(|mark| mark.at).or(delivery.progress.sent_at).unwrap_or(self.now);
            let link = summary.link.clone().or(mark.map(|mark| mark.link.clone())).unwrap_or_default();
            content.record_delivery(*account, Posted { at, link }, &self.team.zone);
        } else if earlier.is_some_and(|earlier| earlier.state == State::HandedOver) {
            content.posted.remove(account);
        }
        let mut post = before.clone();
        let extras = Extras { deliveries: Some(&deliveries), ..Extras::default() };
        let Some(change) = post.revise(content, extras, &Actor::queue()) else { return Ok(()) };
        self.changes.push(change);
        db::posts::save(&mut self.transaction, &before, &post).await
    }

    pub async fn commit(self) -> Result<()> {
        let Self { mut transaction, team, now, db, changes } = self;
        if !changes.is_empty() {
            let (position, actor) = (db::counters::next_position(&mut transaction).await?, Actor::queue());
            let mut work = Work::new(&mut transaction, &actor, now, position, team);
            work.changes = changes;
            work.log(Origin::of(CommandId::from_random(rand::random()))).await?;
        }
        db.commit_and_announce(transaction).await
    }
}
