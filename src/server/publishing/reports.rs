//! What a webhook's receiver says became of a post. That may come before its answer, twice, or long after.

use serde::Deserialize;

use super::Publisher;
use crate::{
    plan::{
        Code, DeliveryId, Instant, Result,
        delivery::{Delivery, Sent, State},
        posting::checked_link,
    },
    server::{
        db::{
            self,
            deliveries::{Progress, Stored},
        },
        networks::{reply::quoted, webhook},
    },
};

const REPORTING_SECONDS: i64 = 7 * 24 * 3_600;

#[derive(Deserialize)]
#[serde(tag = "status", rename_all = "snake_case")]
pub enum Report {
    Posted { link: Option<String> },
    Failed { reason: Option<String> },
}

impl Publisher {
    /// Only a receiver has been told the signature. Returns the delivery's state.
    pub async fn report(&self, id: DeliveryId, signature: &str, report: Report) -> Result<State> {
        if !webhook::may_report(&self.key, id, signature) {
            return Err(Code::NotFound.because("Use the report_url exactly as it came with the post."));
        }
        let mut ledger = self.planner.ledger().await?;
        let stored = db::deliveries::with_id(&mut ledger.transaction, id).await?;
        let Some(mut delivery) =
            stored.filter(|stored| ledger.now < stored.summary.due.plus(REPORTING_SECONDS))
        else {
            return Err(
                Code::NotFound.because("This delivery is over a week old, or has been replaced or removed.")
            );
        };
        match report {
            Report::Posted { link } => note_posted(&mut delivery, &link.unwrap_or_default(), ledger.now)?,
            Report::Failed { reason } => {
                let post = db::posts::get(&mut ledger.transaction, delivery.post).await?;
                // A failure invites a retry, which would double a post that is live.
                if post.content.posted.get(&delivery.account).is_some_and(|posted| !posted.link.is_empty()) {
                    return Err(Code::AlreadyPosted
                        .because("The post has a link to where it is live, so it has not failed."));
                }
                note_failed(&mut delivery, &reason.unwrap_or_default());
            }
        }
        ledger.record(&delivery).await?;
        ledger.commit().await.map(|()| delivery.summary.state)
    }
}

fn note_posted(
    Stored { id, summary, payload, progress, .. }: &mut Stored,
    link: &str,
    now: Instant,
) -> Result<()> {
    let link = Some(checked_link(link)?).filter(|link| !link.is_empty()).or(summary.link.take());
    let sent = vec![Sent { id: id.to_string(), link: link.clone(), version: None }];
    *progress = Progress {
        sent,
        sent_at: progress.sent_at.or(progress.left_at).or(Some(now)),
        ..Progress::default()
    };
    let parts_out = payload.parts.len();
    *summary = Delivery { state: State::HandedOver, parts_out, link, reason: None, ..summary.clone() };
    Ok(())
}

fn note_failed(Stored { summary, progress, .. }: &mut Stored, said: &str) {
    let said = if said.trim().is_empty() { String::new() } else { format!(": {}", quoted(said)) };
    let reason =
        format!("The webhook’s receiver could not post it{said}. Put that right there, then send it again.");
    *summary = Delivery { parts_out: 0, ..summary.because(State::Failed, reason) };
    *progress = Progress::default();
}
