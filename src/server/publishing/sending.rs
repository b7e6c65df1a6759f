//! One delivery's job. `sending` is committed before a request leaves, and each part's result before the next.

use std::sync::Arc;

use serde_json::Value;

use super::{Publisher, gate, tokens::Access};
use crate::{
    plan::{
        Account, AccountKey, Instant, Post, PostId, Result, Team,
        delivery::{Delivery, Sent, State},
    },
    server::{
        db::{
            self,
            deliveries::{Progress, Stored},
            jobs::Lease,
        },
        fault,
        networks::{Failure, Job},
        planner::{Ledger, SECONDS_AHEAD},
    },
};

/// Bluesky keeps an upload that nothing uses for an hour at least, and the others for longer.
const UPLOADS_LAST_SECONDS: i64 = 55 * 60;

/// What a job does next.
pub(super) enum Next {
    /// It reads the delivery again, and goes on.
    Now,
    At(Instant),
    Done,
}

/// A delivery as its worker last read or wrote it.
pub(super) struct Attempt<'a> {
    pub publisher: &'a Publisher,
    lease: Lease,
    pub delivery: Stored,
    post: Post,
    account: Account,
    pub team: Arc<Team>,
}

impl Publisher {
    /// Returns when to run again.
    pub(super) async fn deliver(
        &self,
        lease: Lease,
        post: PostId,
        account: AccountKey,
    ) -> Result<Option<Instant>> {
        loop {
            let Some(mut attempt) = self.read(lease, post, account).await? else { return Ok(None) };
            match attempt.step().await? {
                Next::Now => {}
                Next::At(at) => return Ok(Some(at)),
                Next::Done => return Ok(None),
            }
        }
    }

    async fn read(&self, lease: Lease, post: PostId, key: AccountKey) -> Result<Option<Attempt<'_>>> {
        let db = &mut *self.db.reader().await?;
        let delivery = db::deliveries::find(db, post, key).await?;
        let Some(delivery) = delivery.filter(|delivery| delivery.summary.state.is_under_way()) else {
            return Ok(None);
        };
        let Some(post) = db::posts::find(db, post).await? else { return Ok(None) };
        let team = self.db.team(db).await?;
        let account = team.settings.account(key);
        Ok(lease.is_held(db).await?.then_some(Attempt {
            publisher: self,
            lease,
            delivery,
            post,
            account,
            team,
        }))
    }
}

impl Attempt<'_> {
    pub fn now(&self) -> Instant {
        self.publisher.clock.now()
    }

    pub fn next_part(&self) -> usize {
        self.delivery.progress.sent.len()
    }

    pub fn job<'a>(&'a self, access: &'a Access, index: usize) -> Result<Job<'a>> {
        let Stored { id, account, payload, progress, .. } = &self.delivery;
        Ok(Job {
            session: &access.session,
            files: &self.publisher.files,
            remote: &access.connection.remote,
            key: *account,
            account: &self.account,
            post: &self.post,
            delivery: *id,
            payload,
            index,
            part: payload.parts.get(index).ok_or_else(|| fault("a delivery has no such part"))?,
            sent: &progress.sent,
        })
    }

    /// For the profile that the go-ahead names, and no other.
    pub async fn access(&self) -> Result<Access, Failure> {
        let Stored { account, summary, .. } = &self.delivery;
        let access = self.publisher.access(*account, summary.due.max(self.now())).await?;
        if access.connection.remote.id != summary.remote {
            return Err(Failure::later("The account has been connected to another profile."));
        }
        Ok(access)
    }

    async fn step(&mut self) -> Result<Next> {
        let (now, due) = (self.now(), self.delivery.summary.due);
        if let Some(left_at) = self.delivery.progress.left_at {
            return self.settle_doubt(left_at).await;
        }
        // Somebody has deleted the part that was refused, and the others are out.
        if self.next_part() >= self.delivery.payload.parts.len() {
            let posted = Delivery { state: State::Posted, reason: None, ..self.delivery.summary.clone() };
            return self.store(posted, Next::Done).await;
        }
        let stop = gate::stop(&self.delivery, &self.post, &self.team, now);
        if now < due.plus(-SECONDS_AHEAD) {
            return Ok(Next::At(due.plus(-SECONDS_AHEAD)));
        }
        match stop {
            // What stands in its way may be gone by then.
            Some(_) if now < due => return Ok(Next::At(due)),
            Some(stopped) => return self.store(stopped, Next::Done).await,
            None => {}
        }
        let access = match self.access().await {
            Ok(access) => access,
            Err(failure) => return self.set_back(failure).await,
        };
        let went = match self.unprepared_part(&access) {
            Some(index) => self.prepare(&access, index).await?,
            None if now < due => Ok(Next::At(due)),
            None => self.send(&access).await?,
        };
        match went {
            Ok(next) => Ok(next),
            Err(failure) => self.set_back(self.publisher.mend(&access, failure).await).await,
        }
    }

    /// Every part is prepared before the first leaves, so that a file which is refused stops no thread halfway.
    fn unprepared_part(&self, access: &Access) -> Option<usize> {
        let Stored { payload, progress, .. } = &self.delivery;
        let parts = if access.adapter.hands_over() { 1 } else { payload.parts.len() };
        let is_fresh = |(at, _): &(Instant, Value)| self.now().0 - at.0 < UPLOADS_LAST_SECONDS;
        (self.next_part()..parts).find(|index| !progress.prepared.get(index).is_some_and(is_fresh))
    }

    async fn prepare(&mut self, access: &Access, index: usize) -> Result<Result<Next, Failure>> {
        let prepared = match access.adapter.prepare(&self.job(access, index)?).await {
            Ok(prepared) => prepared,
            Err(failure) => return Ok(Err(failure)),
        };
        let (now, is_next) = (self.now(), index == self.next_part());
        let progress = &mut self.delivery.progress;
        progress.prepared.insert(index, (now, prepared));
        if is_next && progress.doubted_since.is_none() {
            progress.staged = None;
        }
        self.store(Delivery { reason: None, ..self.delivery.summary.clone() }, Next::Now).await.map(Ok)
    }

    async fn send(&mut self, access: &Access) -> Result<Result<Next, Failure>> {
        let (index, progress) = (self.next_part(), &self.delivery.progress);
        let staged = match (&progress.staged, progress.prepared.get(&index)) {
            (Some(staged), _) => staged.clone(),
            (None, Some((_, prepared))) => {
                match access.adapter.stage(&self.job(access, index)?, prepared.clone()).await {
                    Ok(staged) => staged,
                    Err(failure) => return Ok(Err(failure)),
                }
            }
            (None, None) => return Err(fault("a part was not prepared")),
        };
        if !self.commit_to_sending(&staged).await? {
            return Ok(Ok(Next::Done));
        }
        match access.adapter.publish(&self.job(access, index)?, &staged).await {
            Ok(sent) => self.record(sent, access.adapter.hands_over()).await.map(Ok),
            Err(Failure::NoAnswer(cause)) => self.begin_doubt(&cause).await.map(Ok),
            Err(failure) => {
                self.delivery.progress.left_at = None;
                Ok(Err(failure))
            }
        }
    }

    /// The last look, under the writers' lock. From its commit on, nobody can change or cancel what leaves.
    async fn commit_to_sending(&mut self, staged: &Value) -> Result<bool> {
        let Some(mut ledger) = self.ledger().await? else { return Ok(false) };
        let post = db::posts::get(&mut ledger.transaction, self.delivery.post).await?;
        let stop = gate::stop(&self.delivery, &post, &ledger.team, ledger.now);
        let Stored { summary, progress, .. } = &mut self.delivery;
        let may_leave = stop.is_none();
        *summary =
            stop.unwrap_or_else(|| Delivery { state: State::Sending, reason: None, ..summary.clone() });
        (progress.staged, progress.left_at) = (Some(staged.clone()), may_leave.then_some(ledger.now));
        ledger.record(&self.delivery).await?;
        ledger.commit().await.map(|()| may_leave)
    }

    /// `None` if the delivery is no longer this worker's to change.
    async fn ledger(&self) -> Result<Option<Ledger>> {
        let mut ledger = self.publisher.planner.ledger().await?;
        let stored = db::deliveries::with_id(&mut ledger.transaction, self.delivery.id).await?;
        let is_as_read = stored.is_some_and(|stored| {
            stored.summary.state.is_under_way() && stored.progress.sent.len() == self.next_part()
        });
        let is_ours = self.lease.is_held(&mut ledger.transaction).await?;
        Ok(match (is_ours, is_as_read) {
            (true, true) => Some(ledger),
            (false, _) => None,
            // Another worker has recorded a late answer. The job runs again, and reads that.
            (true, false) => return Err(crate::plan::Code::Conflict.because("The delivery has moved on.")),
        })
    }

    /// Stores the delivery with `summary`, and passes `next` on.
    pub async fn store(&mut self, summary: Delivery, next: Next) -> Result<Next> {
        let Some(mut ledger) = self.ledger().await? else { return Ok(Next::Done) };
        if summary.state.needs_attention() {
            tracing::warn!(state = summary.state.key(), reason = summary.reason, "not delivered");
        }
        self.delivery.summary = summary;
        ledger.record(&self.delivery).await?;
        ledger.commit().await.map(|()| next)
    }

    /// What has gone out is a fact, so this needs no lease.
    pub async fn record(&self, sent: Sent, is_handed_over: bool) -> Result<Next> {
        tracing::info!(part = self.next_part() + 1, "delivered");
        self.publisher.insisting(|| self.record_once(&sent, is_handed_over)).await.map(|()| Next::Now)
    }

    async fn record_once(&self, sent: &Sent, is_handed_over: bool) -> Result<()> {
        let mut ledger = self.publisher.planner.ledger().await?;
        let stored = db::deliveries::with_id(&mut ledger.transaction, self.delivery.id).await?;
        let Some(mut delivery) = stored.filter(|stored| stored.progress.sent.len() == self.next_part())
        else {
            return Ok(());
        };
        let Stored { summary, payload, progress, .. } = &mut delivery;
        // A webhook's receiver may report a failure before it answers.
        if is_handed_over && summary.state == State::Failed {
            return Ok(());
        }
        let mut prepared = std::mem::take(&mut progress.prepared);
        prepared.remove(&progress.sent.len());
        let sent = [&progress.sent[..], std::slice::from_ref(sent)].concat();
        summary.link = sent.first().and_then(|first| first.link.clone());
        summary.parts_out = if is_handed_over { payload.parts.len() } else { sent.len() };
        *summary = match summary.state {
            _ if is_handed_over => Delivery { state: State::HandedOver, reason: None, ..summary.clone() },
            _ if sent.len() == payload.parts.len() => {
                Delivery { state: State::Posted, reason: None, ..summary.clone() }
            }
            state if state.is_under_way() => Delivery { reason: None, ..summary.clone() },
            _ => summary
                .because(State::Failed, "Only the start has gone out. Send the rest, or mark it as posted."),
        };
        *progress = Progress { sent, prepared, sent_at: Some(ledger.now), ..Progress::default() };
        ledger.record(&delivery).await?;
        ledger.commit().await
    }
}
