//! What a person decides: to queue a post, to take it out again, or that it did not go out after all.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Deliveries, Delivery, State};
use crate::plan::{
    AccountKey, Actor, Channel, Code, Content, Error, Instant, Op, Post, Result, Schedule, Team, UserId,
    Warning, WarningCode,
};

/// "Post now" may wait in the outbox of a tab that is offline. After this long, it is no longer what was meant.
const NOW_LASTS_SECONDS: i64 = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GoAhead {
    pub seen: Seen,
    /// Without it, every connected account that waits for a go-ahead.
    pub only: Option<AccountKey>,
    /// For "Post now": when it was pressed, on the server's clock.
    pub now: Option<Instant>,
}

/// What was on the person's screen. A go-ahead is for that, and is refused if the post has become something else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seen {
    material: String,
    schedule: Option<Schedule>,
    /// The profile behind each of its connected accounts.
    remotes: BTreeMap<AccountKey, String>,
}

impl Content {
    pub fn seen(&self, team: &Team) -> Seen {
        let remote = |account| Some((account, team.publishing.connections.get(&account)?.remote.id.clone()));
        let remotes = self.accounts().filter_map(remote).collect();
        Seen { material: self.material_hash(), schedule: self.schedule.clone(), remotes }
    }
}

impl Post {
    /// The deliveries that `op` gives it. Only a person's own click can change them.
    pub fn decide(
        &self,
        op: &Op,
        by: &Actor,
        team: &Team,
        now: Instant,
        warnings: &mut Vec<Warning>,
    ) -> Result<Deliveries> {
        let refusal = || Code::Forbidden.because("Only a person who is signed in decides what goes out.");
        let user = by.user.filter(|_| by.channel == Channel::Page).ok_or_else(refusal);
        match op {
            Op::Queue(go_ahead) => self.queue(go_ahead, (user?, &by.name), team, now, warnings),
            Op::Unqueue(only) => user.and_then(|_| self.unqueue(*only, &by.name, team, warnings)),
            Op::DenyDelivery(account) => user.and_then(|_| self.deny(*account, &by.name)),
            _ => Ok(self.deliveries.clone()),
        }
    }

    fn queue(
        &self,
        go_ahead: &GoAhead,
        (user, name): (UserId, &str),
        team: &Team,
        now: Instant,
        warnings: &mut Vec<Warning>,
    ) -> Result<Deliveries> {
        self.check_go_ahead(go_ahead, team, now)?;
        let (mut deliveries, mut left_out) = (self.deliveries.clone(), Vec::new());
        let mut stands = false;
        for account in
            self.content.accounts().filter(|account| go_ahead.only.is_none_or(|only| only == *account))
        {
            let Some(connection) = team.publishing.connections.get(&account) else { continue };
            let state = self.delivery_state(account, team);
            let is_hurried = state == State::Queued && go_ahead.now.is_some();
            if state.is_out() || (state.is_under_way() && !is_hurried) {
                stands |= !state.is_out();
                continue;
            }
            let due = match self.due_for(account, go_ahead, user, team, now) {
                Ok(due) => due,
                Err(hindrance) => {
                    left_out.push(hindrance);
                    continue;
                }
            };
            self.check_acceptable(account, connection.route, team)?;
            let begun = self.deliveries.get(&account).filter(|earlier| earlier.parts_out > 0);
            let delivery = Delivery {
                state: State::Queued,
                due,
                by: name.to_owned(),
                remote: connection.remote.id.clone(),
                parts_out: begun.map_or(0, |begun| begun.parts_out),
                link: begun.and_then(|begun| begun.link.clone()),
                reason: None,
            };
            deliveries.insert(account, delivery);
            stands = true;
        }
        if !stands {
            let nothing =
                || Error::invalid("delivery", "It has no copy waiting for an account that is connected.");
            return Err(left_out.into_iter().next().unwrap_or_else(nothing));
        }
        warnings
            .extend(left_out.into_iter().map(|hindrance| WarningCode::NotQueued.because(hindrance.message)));
        Ok(deliveries)
    }

    fn check_go_ahead(&self, go_ahead: &GoAhead, team: &Team, now: Instant) -> Result<()> {
        if go_ahead.seen != self.content.seen(team) {
            return Err(Code::Conflict.because(
                "The post or its connections changed after you saw it. Look again, then queue it.",
            ));
        }
        if go_ahead.now.is_some_and(|pressed| now.0 - pressed.0 > NOW_LASTS_SECONDS) {
            return Err(
                Code::InThePast.because("“Post now” reached the server too late, so nothing was sent.")
            );
        }
        if go_ahead.now.is_some() && team.publishing.pause.is_some() {
            return Err(Code::Forbidden.because("Publishing is paused. An admin can resume it."));
        }
        self.content.check_may_go_out(&team.settings)
    }

    /// Or why this account has to stay behind, while the others are queued.
    fn due_for(
        &self,
        account: AccountKey,
        go_ahead: &GoAhead,
        user: UserId,
        team: &Team,
        now: Instant,
    ) -> Result<Instant> {
        let caption = team.settings.caption(account);
        let hindrance =
            |code: Code, message: String| Err(code.because(message).at(format!("delivery.{account}")));
        let Some(connection) =
            team.publishing.connections.get(&account).filter(|_| team.settings.is_on(account))
        else {
            return hindrance(Code::InvalidInput, format!("{caption} has been retired."));
        };
        if !connection.lets_queue(user) {
            return hindrance(
                Code::Forbidden,
                format!("You are not among those who may queue for {caption}."),
            );
        }
        if let Some(trouble) = connection.trouble_at(now) {
            return hindrance(Code::InvalidInput, format!("{caption}: {trouble}"));
        }
        match self.deliveries.get(&account) {
            Some(earlier) if earlier.state == State::Unknown => {
                return hindrance(
                    Code::Conflict,
                    format!("It may have gone out on {caption}. Look there first."),
                );
            }
            Some(earlier) if earlier.parts_out > 0 && earlier.remote != connection.remote.id => {
                let message =
                    format!("Its start went out on another {caption} profile. Post the rest by hand.");
                return hindrance(Code::Conflict, message);
            }
            _ => {}
        }
        match self.at_for(account) {
            _ if go_ahead.now.is_some() => Ok(now),
            Some(at) if at > now => Ok(at),
            Some(_) => hindrance(
                Code::InThePast,
                format!("Its time on {caption} has passed. Move it, or post it now."),
            ),
            None => Err(Error::invalid("date", "Give it a date first, or post it now.")),
        }
    }

    fn unqueue(
        &self,
        only: Option<AccountKey>,
        by: &str,
        team: &Team,
        warnings: &mut Vec<Warning>,
    ) -> Result<Deliveries> {
        let mut deliveries = self.deliveries.clone();
        let chosen = self.deliveries.iter().filter(|(account, _)| only.is_none_or(|only| only == **account));
        for (account, delivery) in chosen.clone().filter(|(_, delivery)| delivery.state.is_waiting()) {
            match delivery.parts_out {
                0 => deliveries.remove(account),
                _ => deliveries.insert(*account, delivery.taken_out(&format!("{by} stopped it"))),
            };
        }
        let too_late = |(account, _): (&AccountKey, _)| {
            format!("It has already left for {}.", team.settings.caption(*account))
        };
        let leaving = chosen.clone().find(|(_, delivery)| delivery.state == State::Sending);
        if deliveries == self.deliveries
            && let Some(gone) = leaving.or(chosen.clone().find(|(_, delivery)| delivery.state.is_out()))
        {
            return Err(Code::AlreadyPosted.because(format!("Too late. {}", too_late(gone))));
        }
        warnings.extend(leaving.map(|leaving| WarningCode::NotQueued.because(too_late(leaving))));
        Ok(deliveries)
    }

    /// A network's word that it has the post, or a receiver's link to it, cannot be denied.
    fn deny(&self, account: AccountKey, by: &str) -> Result<Deliveries> {
        let mut deliveries = self.deliveries.clone();
        let Some(delivery) = deliveries.get_mut(&account) else { return Ok(deliveries) };
        let reason = format!("{by} found that it had not gone out.");
        match delivery.state {
            State::Unknown if !self.content.posted.contains_key(&account) => {
                *delivery = delivery.because(State::Failed, reason);
            }
            State::HandedOver if delivery.link.is_none() => {
                *delivery = Delivery { parts_out: 0, ..delivery.because(State::Failed, reason) };
            }
            State::Unknown | State::Posted | State::HandedOver => {
                return Err(Code::AlreadyPosted.because("It has been posted."));
            }
            _ => {}
        }
        Ok(deliveries)
    }
}
