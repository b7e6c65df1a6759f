//! Stores what a command does to a post's deliveries, and adds or cancels their jobs in the same transaction.

use super::work::Work;
use crate::{
    plan::{
        AccountKey, DeliveryId, Post, Result, WarningCode,
        delivery::{Delivery, State},
    },
    server::db::{
        self,
        deliveries::{Progress, Stored},
        jobs::Task,
    },
};

/// How long before its time a delivery's files are uploaded and its token is renewed.
pub const SECONDS_AHEAD: i64 = 30 * 60;

impl Work<'_> {
    pub(super) async fn store_deliveries(&mut self, before: &Post, post: &Post) -> Result<()> {
        for account in before.deliveries.keys().filter(|account| !post.deliveries.contains_key(account)) {
            db::deliveries::remove(self.db, post.id, *account).await?;
            db::jobs::cancel(self.db, Task::Deliver(post.id, *account)).await?;
        }
        let mut taken_out = None;
        for (account, delivery) in &post.deliveries {
            let earlier = before.deliveries.get(account);
            if earlier == Some(delivery) {
                continue;
            }
            self.store_delivery(post, *account, delivery).await?;
            if earlier.is_some_and(|earlier| earlier.state.is_waiting()) && delivery.state == State::NotQueued
            {
                taken_out = delivery.reason.as_ref();
            }
        }
        if let Some(reason) = taken_out {
            let message =
                format!("“{}” will not go out until a person queues it again. {reason}", post.heading());
            self.warnings.push(WarningCode::Unqueued.because(message));
        }
        Ok(())
    }

    async fn store_delivery(&mut self, post: &Post, account: AccountKey, summary: &Delivery) -> Result<()> {
        let is_queued = summary.state == State::Queued;
        let stands =
            |stored: &Stored| stored.summary.state.is_waiting() && stored.summary.remote == summary.remote;
        let stored = match db::deliveries::find(self.db, post.id, account).await? {
            Some(stored) if is_queued && stands(&stored) => {
                // A request that was made for its earlier time may be out of date by the new one.
                let progress = Progress { staged: None, doubted_since: None, failures: 0, ..stored.progress };
                Stored { summary: summary.clone(), progress, ..stored }
            }
            Some(stored) if !is_queued => Stored { summary: summary.clone(), ..stored },
            earlier => {
                let mut sent = earlier.map(|earlier| earlier.progress.sent).unwrap_or_default();
                sent.truncate(summary.parts_out);
                Stored {
                    post: post.id,
                    account,
                    id: DeliveryId::from_random(rand::random()),
                    summary: summary.clone(),
                    payload: post.content.payload(account),
                    progress: Progress { sent, ..Progress::default() },
                }
            }
        };
        db::deliveries::save(self.db, &stored).await?;
        let task = Task::Deliver(post.id, account);
        if is_queued {
            db::jobs::schedule(self.db, task, summary.due.plus(-SECONDS_AHEAD).max(self.now)).await
        } else {
            db::jobs::cancel(self.db, task).await
        }
    }
}
