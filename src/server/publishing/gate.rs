//! What is checked again before each part leaves, since the go-ahead may be weeks old.

use super::Publisher;
use crate::{
    plan::{
        Instant, Post, Result, Team,
        delivery::{Delivery, MOST_SECONDS_LATE, State},
    },
    server::{
        db::{self, deliveries::Stored},
        planner::Ledger,
    },
};

/// What becomes of a delivery that may not leave now.
pub fn stop(delivery: &Stored, post: &Post, team: &Team, now: Instant) -> Option<Delivery> {
    let Stored { account, summary, .. } = delivery;
    if let Some(ended) = ended_by_connection(delivery, team) {
        return Some(ended);
    }
    // Every change that could cause this ends the go-ahead as it is made. This is the second lock on that door.
    if post.content.trashed || post.content.payload(*account) != delivery.payload {
        return Some(summary.taken_out("the post changed"));
    }
    if !team.settings.is_on(*account) {
        return Some(summary.because(State::Failed, "The account had been retired by then."));
    }
    if !post.content.may_go_out(&team.settings) {
        let reason =
            "The team now needs a second person’s approval, which this post lacks. Get it, then send it.";
        return Some(summary.because(State::Failed, reason));
    }
    if let Some(trouble) = team.publishing.connections.get(account)?.trouble_at(now) {
        return Some(summary.because(State::Failed, trouble));
    }
    if team.publishing.pause.is_some() {
        return Some(
            summary.because(State::Held, "Publishing was paused at its time. Send it now, or move it."),
        );
    }
    is_too_late(summary, now).then(|| held_as_late(summary, None))
}

/// A go-ahead is for one profile, and passes to no other.
pub fn ended_by_connection(Stored { account, summary, .. }: &Stored, team: &Team) -> Option<Delivery> {
    match team.publishing.connections.get(account) {
        None => Some(summary.taken_out("the account was disconnected")),
        Some(connection) if connection.remote.id != summary.remote => {
            Some(summary.taken_out("the account was connected to another profile"))
        }
        Some(_) => None,
    }
}

pub fn is_too_late(summary: &Delivery, at: Instant) -> bool {
    at.0 - summary.due.0 > MOST_SECONDS_LATE
}

pub fn held_as_late(summary: &Delivery, cause: Option<&str>) -> Delivery {
    let late = "It could not go out within an hour of its time. Send it now, or move it.";
    summary.because(State::Held, cause.map_or_else(|| late.to_owned(), |cause| format!("{cause} {late}")))
}

impl Publisher {
    /// Before a pause ends: no worker may have come to them yet, and they must not slip out after it.
    pub(super) async fn hold_what_is_due(ledger: &mut Ledger) -> Result<()> {
        for delivery in db::deliveries::in_states(&mut ledger.transaction, &[State::Queued]).await? {
            if delivery.summary.due <= ledger.now
                && let Some(post) = db::posts::find(&mut ledger.transaction, delivery.post).await?
                && let Some(summary) = stop(&delivery, &post, &ledger.team, ledger.now)
            {
                ledger.record(&Stored { summary, ..delivery }).await?;
            }
        }
        Ok(())
    }
}
