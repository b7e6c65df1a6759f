//! After a failure that published nothing: try again later, or leave it to a person.

use super::{
    gate,
    sending::{Attempt, Next},
};
use crate::{
    plan::{Result, delivery::State},
    server::networks::Failure,
};

const LONGEST_PAUSE_SECONDS: i64 = 300;

/// 2, 4, 8 seconds and so on.
pub fn pause_after(failures: u32) -> i64 {
    2_i64.saturating_pow(failures).min(LONGEST_PAUSE_SECONDS)
}

impl Attempt<'_> {
    pub async fn set_back(&mut self, failure: Failure) -> Result<Next> {
        let (now, index) = (self.now(), self.next_part());
        let cause = match index {
            0 => failure.sentence().to_owned(),
            _ => format!(
                "The start is out, but not {}. {}",
                self.delivery.payload.name_of(index),
                failure.sentence()
            ),
        };
        let (summary, progress) = (self.delivery.summary.clone(), &mut self.delivery.progress);
        progress.failures += 1;
        let pause = match failure {
            // It may be refused as a repeat of the attempt whose answer was lost.
            Failure::Refused(_) if progress.doubted_since.is_some() => {
                return self.look_a_last_time(&cause).await;
            }
            Failure::Refused(_) => {
                return self.store(summary.because(State::Failed, cause), Next::Done).await;
            }
            // The connection says so by now, and may be mended before the post's time.
            Failure::Revoked(_) => 0,
            Failure::Expired if progress.failures == 1 => 0,
            Failure::Later { seconds: Some(asked), .. } => asked.max(pause_after(progress.failures)),
            Failure::Stale(_) => {
                (progress.prepared, progress.staged) = Default::default();
                pause_after(progress.failures)
            }
            Failure::Expired | Failure::Later { .. } | Failure::NoAnswer(_) => pause_after(progress.failures),
        };
        let mut again = now.plus(pause);
        if now < summary.due && !matches!(failure, Failure::Later { seconds: Some(_), .. }) {
            again = again.min(summary.due);
        }
        if gate::is_too_late(&summary, again) {
            return self.store(gate::held_as_late(&summary, Some(&cause)), Next::Done).await;
        }
        let waiting = summary.because(State::Queued, format!("{cause} Postboard will try again."));
        self.store(waiting, Next::At(again)).await
    }
}
