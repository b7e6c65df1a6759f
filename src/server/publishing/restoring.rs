//! After a restore: tells each post what has become of its deliveries, before anybody can queue it again.

use super::Publisher;
use crate::{
    plan::{
        DeliveryId, Instant, Post, Result,
        delivery::{Delivery, State},
    },
    server::{
        db::{
            self,
            deliveries::{Progress, Stored},
            jobs::Task,
            team::Restored,
        },
        planner::Ledger,
    },
};

const MAY_BE_OUT: &str =
    "It may have gone out after the backup that was restored. Look on the network before you choose.";
/// An account's own time is on its post's day.
const DAY: i64 = 25 * 3_600;

impl Publisher {
    pub async fn settle_a_restore(&self) -> Result<()> {
        if db::team::restored(&mut *self.db.reader().await?).await?.is_none() {
            return Ok(());
        }
        let mut ledger = self.planner.ledger().await?;
        let Some(restored) = db::team::restored(&mut ledger.transaction).await? else { return Ok(()) };
        let (now, team) = (ledger.now, ledger.team.clone());
        for delivery in db::deliveries::all(&mut ledger.transaction).await? {
            let Some(post) = db::posts::find(&mut ledger.transaction, delivery.post).await? else { continue };
            let summary = settled(&delivery, &post, restored, now);
            if summary.state.is_under_way() {
                db::jobs::schedule(&mut ledger.transaction, Task::Deliver(post.id, delivery.account), now)
                    .await?;
            }
            if post.deliveries.get(&delivery.account) != Some(&summary) || summary != delivery.summary {
                ledger.record(&Stored { summary, ..delivery }).await?;
            }
        }
        if let Restored::BlindSince(since) = restored {
            doubt_what_fell_due(&mut ledger, since).await?;
        }
        for (account, connection) in &team.publishing.connections {
            if connection.owner.is_some_and(|owner| team.person(owner).is_none()) {
                db::connections::remove(&mut ledger.transaction, *account, now).await?;
            }
            db::jobs::schedule(&mut ledger.transaction, Task::CheckConnection(*account), now).await?;
        }
        db::team::set_restored(&mut ledger.transaction, None).await?;
        ledger.commit().await
    }
}

fn settled(
    Stored { account, summary, payload, .. }: &Stored,
    post: &Post,
    restored: Restored,
    now: Instant,
) -> Delivery {
    let is_marked = post.content.posted.contains_key(account);
    let was_sendable = matches!(summary.state, State::Queued | State::Sending | State::Held | State::Failed);
    if restored != Restored::Informed && was_sendable && summary.due <= now && !is_marked {
        return summary.because(State::Unknown, MAY_BE_OUT);
    }
    let is_as_queued = !is_marked
        && !post.content.trashed
        && post.content.payload(*account) == *payload
        && (summary.state == State::Held || post.at_for(*account) == Some(summary.due));
    if summary.state.is_waiting() && !is_as_queued {
        return summary.taken_out("a backup was restored, in which the post is different");
    }
    summary.clone()
}

/// Somebody may have queued these after the backup.
async fn doubt_what_fell_due(ledger: &mut Ledger, since: Instant) -> Result<()> {
    let (now, team) = (ledger.now, ledger.team.clone());
    let around = db::posts::docs_during(&mut ledger.transaction, since.plus(-DAY)..now.plus(DAY)).await?;
    for post in db::posts::parse(around)? {
        for (&account, connection) in &team.publishing.connections {
            let due = post.at_for(account).filter(|at| (since..=now).contains(at));
            let is_waiting = post.content.accounts().any(|written| written == account)
                && post.delivery_state(account, &team) == State::NotQueued;
            let Some(due) = due.filter(|_| is_waiting) else { continue };
            let summary = Delivery {
                state: State::Unknown,
                due,
                by: String::new(),
                remote: connection.remote.id.clone(),
                parts_out: 0,
                link: None,
                reason: Some(MAY_BE_OUT.to_owned()),
            };
            let (id, payload) = (DeliveryId::from_random(rand::random()), post.content.payload(account));
            ledger
                .record(&Stored {
                    post: post.id,
                    account,
                    id,
                    summary,
                    payload,
                    progress: Progress::default(),
                })
                .await?;
        }
    }
    Ok(())
}
