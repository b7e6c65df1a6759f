//! Where a post stands with the queue: what goes out by itself, and what waits for a person.

use super::{Delivery, GoAhead, State};
use crate::plan::{AccountKey, Actor, Content, Field, Instant, Op, Post, Step, Team};

impl Post {
    /// Those that it has copy for.
    pub fn accounts_that_are(&self, state: State, team: &Team) -> impl Iterator<Item = AccountKey> {
        self.content.accounts().filter(move |account| self.delivery_state(*account, team) == state)
    }

    pub fn awaits_go_ahead(&self, team: &Team) -> bool {
        self.at().is_some()
            && !self.content.trashed
            && self.accounts_that_are(State::NotQueued, team).next().is_some()
    }

    /// What failed, is unknown or is held, and has not been marked as posted since.
    pub fn troubles(&self) -> impl Iterator<Item = (AccountKey, &Delivery)> {
        self.unposted_deliveries().filter(|(_, delivery)| delivery.state.needs_attention())
    }

    /// The accounts that a change has taken out of the queue, as opposed to those never queued or taken out by choice.
    pub fn taken_out(&self) -> impl Iterator<Item = AccountKey> {
        let is_taken_out = |(account, delivery): (AccountKey, &Delivery)| {
            (delivery.state == State::NotQueued).then_some(account)
        };
        self.unposted_deliveries().filter_map(is_taken_out)
    }

    fn unposted_deliveries(&self) -> impl Iterator<Item = (AccountKey, &Delivery)> {
        let deliveries = self.deliveries.iter().map(|(account, delivery)| (*account, delivery));
        deliveries.filter(|(account, _)| !self.content.posted.contains_key(account))
    }

    /// Whether a go-ahead stands that could still be taken back.
    pub fn is_in_queue(&self) -> bool {
        self.deliveries.values().any(|delivery| delivery.state.is_waiting())
    }

    /// The accounts that will not go out unless somebody posts or queues them.
    pub fn left_to_people(&self) -> impl Iterator<Item = AccountKey> {
        self.content.unposted().filter(|account| !self.is_under_way(*account))
    }

    pub fn is_under_way(&self, account: AccountKey) -> bool {
        self.deliveries.get(&account).is_some_and(|delivery| delivery.state.is_under_way())
    }

    /// Whether the server sends all that is left of it.
    pub fn goes_out_by_itself(&self) -> bool {
        self.deliveries.values().any(|delivery| delivery.state.is_under_way())
            && self.left_to_people().next().is_none()
    }

    /// Whether the text is on its way to a network, or may be there.
    pub fn is_in_the_air(&self, field: Field) -> bool {
        field.goes_out()
            && self.unposted_deliveries().any(|(account, delivery)| {
                matches!(delivery.state, State::Sending | State::Unknown)
                    && field.account().is_none_or(|own| own == account)
            })
    }

    /// If an agent made `after` its content.
    pub fn would_leave_queue(&self, after: &Content, team: &Team, now: Instant) -> bool {
        let followed =
            self.follow(self.deliveries.clone(), after, (&Actor::command_line(), false), team, now);
        followed.is_ok_and(|followed| {
            let still_waits = |account| followed.get(account).is_some_and(|next| next.state.is_waiting());
            self.deliveries.iter().any(|(account, was)| was.state.is_waiting() && !still_waits(account))
        })
    }

    /// The go-ahead for it as it is, at its time.
    pub fn go_ahead(&self, only: Option<AccountKey>, team: &Team) -> Step {
        Step { post: self.id, op: Op::Queue(GoAhead { seen: self.content.seen(team), only, now: None }) }
    }

    /// For those of `accounts` that can simply be queued again.
    pub fn go_ahead_again(
        &self,
        accounts: impl Iterator<Item = AccountKey>,
        team: &Team,
        now: Instant,
    ) -> Vec<Step> {
        let may_go_out = !self.content.trashed && self.content.may_go_out(&team.settings);
        let can_go = |account: &AccountKey| {
            may_go_out
                && self.at_for(*account) > Some(now)
                && team.publishing.connections.contains_key(account)
        };
        accounts.filter(can_go).map(|account| self.go_ahead(Some(account), team)).collect()
    }
}
