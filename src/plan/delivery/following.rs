//! What a change to a post does to its deliveries, however it is made: typing, a tool, an import or an undo.

use super::{Deliveries, Delivery, State};
use crate::plan::{AccountKey, Actor, Code, Content, Instant, Post, Result, Review, Team};

/// One change, from the post as it is to `after`.
struct Following<'a> {
    post: &'a Post,
    after: &'a Content,
    by: &'a Actor,
    /// It is a move that a person chose, and no side effect of an undo or an import.
    is_deliberate: bool,
    team: &'a Team,
    now: Instant,
}

impl Post {
    /// `deliveries` once the post has `after` as its content. Refuses a change to what is out, or may be.
    pub fn follow(
        &self,
        deliveries: Deliveries,
        after: &Content,
        (by, is_deliberate): (&Actor, bool),
        team: &Team,
        now: Instant,
    ) -> Result<Deliveries> {
        if deliveries.is_empty() || *after == self.content {
            return Ok(deliveries);
        }
        let change = Following { post: self, after, by, is_deliberate, team, now };
        let mut kept = Deliveries::new();
        for (account, delivery) in deliveries {
            change.check_facts_stay(account, &delivery)?;
            kept.extend(change.next(account, delivery).map(|delivery| (account, delivery)));
        }
        Ok(kept)
    }
}

impl Following<'_> {
    fn check_facts_stay(&self, account: AccountKey, delivery: &Delivery) -> Result<()> {
        let (before, after) = (&self.post.content, self.after);
        let (heading, caption) = (self.post.heading(), self.team.settings.caption(account));
        let keeps = |parts: usize| {
            let [was, is] = [before, after].map(|content| content.payload(account).parts);
            was.iter().take(parts).eq(is.iter().take(parts))
        };
        let is_marked = after.posted.contains_key(&account);
        let is_displaced = after.trashed || self.new_time(account).is_some();
        let message = match delivery.state {
            State::Posted | State::HandedOver if !is_marked => {
                format!(
                    "Postboard itself sent “{heading}” to {caption}. To say it again, duplicate the post."
                )
            }
            State::Sending if is_marked || is_displaced || self.asks_for_changes() || !keeps(usize::MAX) => {
                format!("“{heading}” is going out on {caption} right now, so that cannot be changed.")
            }
            State::Unknown if !keeps(delivery.parts_out + 1) => {
                format!("“{heading}” may have gone out on {caption}. Say under Posting whether it has.")
            }
            state if !state.is_out() && !keeps(delivery.parts_out) => {
                format!("The start of “{heading}” has gone out on {caption}. Only the rest can be changed.")
            }
            _ => return Ok(()),
        };
        Err(Code::AlreadyPosted.because(message).at(format!("delivery.{account}")))
    }

    /// `None` where there is nothing left to tell.
    fn next(&self, account: AccountKey, delivery: Delivery) -> Option<Delivery> {
        let is_marked = self.after.posted.contains_key(&account);
        let is_unsent = delivery.parts_out == 0 && !matches!(delivery.state, State::Unknown | State::Sending);
        if is_unsent && (is_marked || !self.after.accounts().any(|kept| kept == account)) {
            return None;
        }
        if !delivery.state.is_waiting() {
            return Some(delivery);
        }
        let taken_out = |what: &str| Some(delivery.taken_out(&format!("{} {what}", self.by.caption())));
        if is_marked {
            return taken_out("marked it as posted");
        }
        if let Some(cause) = self.cause_for_all() {
            return taken_out(cause);
        }
        match self.new_time(account) {
            None => Some(delivery),
            Some(None) => taken_out("took its date away"),
            Some(Some(at)) if at < delivery.due || at <= self.now => taken_out("moved it earlier"),
            Some(Some(_)) if delivery.state == State::Held && !self.may_release(account) => {
                taken_out("moved it")
            }
            Some(Some(due)) => Some(Delivery { state: State::Queued, due, reason: None, ..delivery }),
        }
    }

    /// What ends the go-ahead on every account.
    fn cause_for_all(&self) -> Option<&'static str> {
        let (before, after) = (&self.post.content, self.after);

        if after.trashed {
            Some("moved it to the trash")
        } else if !after.accounts().eq(before.accounts()) {
            Some("changed its accounts")
        } else if after.media != before.media {
            Some("changed its files")
        } else if after.material() != before.material() {
            Some("changed its copy")
        } else if self.asks_for_changes() {
            Some("asked for changes")
        } else if after.review != before.review && !after.may_go_out(&self.team.settings) {
            Some("took its approval away")
        } else {
            None
        }
    }

    fn asks_for_changes(&self) -> bool {
        self.after.review != self.post.content.review
            && matches!(self.after.review, Some(Review::ChangesRequested { .. }))
    }

    /// Marking one account as posted can put the card under that time, which moves no other account.
    fn new_time(&self, account: AccountKey) -> Option<Option<Instant>> {
        let schedule = self.after.schedule.as_ref();
        let at = schedule.map(|schedule| schedule.at_for(account));
        let is_a_record = schedule.is_some_and(|schedule| {
            schedule.instead_of.is_some()
                && schedule.own.get(&account).copied() == self.post.own_time(account)
        });
        (at != self.post.at_for(account) && !is_a_record).then_some(at)
    }

    /// Moving a held post lets it go out again, so that takes somebody who could have queued it.
    fn may_release(&self, account: AccountKey) -> bool {
        let connection = self.team.publishing.connections.get(&account);
        self.is_deliberate
            && !self.by.is_agent()
            && self.by.user.zip(connection).is_some_and(|(user, connection)| connection.lets_queue(user))
    }
}
