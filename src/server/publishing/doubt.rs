//! After a lost answer: ask the network whether the part is there, or else leave it to a person.

use super::{
    sending::{Attempt, Next},
    setbacks::pause_after,
};
use crate::{
    plan::{
        Instant, Result,
        delivery::{Delivery, Sent, State},
    },
    server::{
        db, fault,
        networks::{Failure, Lookup},
    },
};

/// A request may still land after we have given up on it, so "it is not there" counts only this long after it left.
const SETTLING_SECONDS: i64 = 120;
/// For how long a network that does not answer is asked.
const ASKING_SECONDS: i64 = 15 * 60;
const DAY: i64 = 24 * 3_600;

enum Finding {
    There(Sent),
    NotThere,
    CannotTell,
}

impl Attempt<'_> {
    pub async fn begin_doubt(&mut self, cause: &str) -> Result<Next> {
        let reason = format!("{cause} Postboard is finding out whether it arrived.");
        self.delivery.progress.failures = 0;
        self.store(self.delivery.summary.because(State::Sending, reason), Next::Now).await
    }

    /// Also for a request whose worker died.
    pub async fn settle_doubt(&mut self, left_at: Instant) -> Result<Next> {
        let since = *self.delivery.progress.doubted_since.get_or_insert(left_at);
        // Taken before asking: what counts is how late the network's answer is at least.
        let (now, settled_at) = (self.now(), left_at.plus(SETTLING_SECONDS));
        let finding = self.look(since).await;
        let (summary, progress) = (self.delivery.summary.clone(), &mut self.delivery.progress);
        progress.failures += 1;
        let again = now.plus(pause_after(progress.failures));
        match finding {
            Ok(Finding::There(sent)) => self.record(sent, false).await,
            Ok(Finding::NotThere) if now < settled_at => {
                self.store(summary, Next::At(again.min(settled_at))).await
            }
            Ok(Finding::NotThere) => {
                (progress.left_at, progress.failures) = (None, 0);
                self.store(Delivery { state: State::Queued, reason: None, ..summary }, Next::Now).await
            }
            Ok(Finding::CannotTell) | Err(Failure::Refused(_) | Failure::Revoked(_)) => {
                self.give_up(None).await
            }
            Err(_) if again.0 - left_at.0 > ASKING_SECONDS && progress.failures > 3 => {
                self.give_up(None).await
            }
            Err(Failure::Later { seconds: Some(asked), .. }) => {
                self.store(summary, Next::At(again.max(now.plus(asked.min(ASKING_SECONDS))))).await
            }
            Err(_) => self.store(summary, Next::At(again)).await,
        }
    }

    pub async fn look_a_last_time(&mut self, refusal: &str) -> Result<Next> {
        let since = self.delivery.progress.doubted_since.unwrap_or(self.delivery.summary.due);
        match self.look(since).await {
            Ok(Finding::There(sent)) => self.record(sent, false).await,
            _ => self.give_up(Some(refusal)).await,
        }
    }

    async fn give_up(&mut self, refusal: Option<&str>) -> Result<Next> {
        let part = self.delivery.payload.name_of(self.next_part());
        let caption = self.team.settings.caption(self.delivery.account);
        let second =
            refusal.map(|refusal| format!(" A second attempt was refused: {refusal}")).unwrap_or_default();
        let reason = format!(
            "No answer came, so {part} may have gone out.{second} Look on {caption} before you choose."
        );
        self.store(self.delivery.summary.because(State::Unknown, reason), Next::Done).await
    }

    async fn look(&self, since: Instant) -> Result<Finding, Failure> {
        let access = self.access().await?;
        let staged =
            self.delivery.progress.staged.as_ref().ok_or_else(|| fault("a request left unrecorded"))?;
        let (found, otherwise) =
            match access.adapter.look_up(&self.job(&access, self.next_part())?, staged, since).await {
                Ok(Lookup::Found(found)) => (found, Ok(Finding::NotThere)),
                Ok(Lookup::Published(found)) => {
                    (found, Err(Failure::later("The network does not list it yet.")))
                }
                Ok(Lookup::CannotTell) => return Ok(Finding::CannotTell),
                Err(failure) => return Err(self.publisher.mend(&access, failure).await),
            };
        // The same words may have gone out as another post, or as an earlier part of this one.
        let db = &mut *self.publisher.db.reader().await?;
        let around =
            db::deliveries::due_during(db, self.delivery.account, since.plus(-DAY)..since.plus(DAY)).await?;
        let is_taken = |sent: &Sent| {
            around.iter().flat_map(|other| &other.progress.sent).any(|known| known.id == sent.id)
        };
        found.into_iter().find(|sent| !is_taken(sent)).map_or(otherwise, |sent| Ok(Finding::There(sent)))
    }
}
