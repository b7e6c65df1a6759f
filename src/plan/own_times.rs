//! An account's own time on the post's day.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveTime;

use crate::plan::{
    AccountKey, Code, Content, Error, Instant, Post, Result, Schedule, Warning, Zone, calendar::spell_time,
    scheduling::Placing,
};

/// On the clocks that the post's time is given in. `None` is the post's own time.
pub type Times = BTreeMap<AccountKey, Option<NaiveTime>>;

impl Schedule {
    pub fn at_for(&self, account: AccountKey) -> Instant {
        self.own.get(&account).copied().unwrap_or(self.at)
    }

    /// Its own times for a post at `to`: at the same time of day, as many days on.
    pub fn own_moved(&self, to: Instant, zone: &Zone) -> BTreeMap<AccountKey, Instant> {
        let days = zone.local(to).date() - zone.local(self.at).date();
        let moved =
            |at: Instant| if days.is_zero() { at } else { zone.read(zone.local(at) + days).earliest() };
        self.own.iter().map(|(account, at)| (*account, moved(*at))).collect()
    }
}

impl Content {
    /// After the accounts of `old` have been restored over those of `before`: one that is back has its own time again.
    pub(super) fn restore_own_times(&mut self, before: &Content, old: &Content, zone: &Zone) {
        let (had, has) = (BTreeSet::from_iter(before.accounts()), BTreeSet::from_iter(self.accounts()));
        let Some(schedule) = &mut self.schedule else { return };
        schedule.own.retain(|account, _| has.contains(account) || !had.contains(account));
        let old_times =
            old.schedule.iter().flat_map(|old| old.own_moved(schedule.at, zone)).collect::<Vec<_>>();
        for (account, at) in
            old_times.into_iter().filter(|(account, _)| has.contains(account) && !had.contains(account))
        {
            schedule.own.entry(account).or_insert(at);
        }
    }
}

impl Post {
    pub fn at_for(&self, account: AccountKey) -> Option<Instant> {
        Some(self.content.schedule.as_ref()?.at_for(account))
    }

    pub fn own_time(&self, account: AccountKey) -> Option<Instant> {
        self.content.schedule.as_ref()?.own.get(&account).copied()
    }

    /// When the next of the accounts that are left to people is due, or the post itself if there is none.
    pub fn next_at(&self) -> Option<Instant> {
        self.left_to_people().filter_map(|account| self.at_for(account)).min().or(self.at())
    }
}

impl Placing<'_> {
    /// The own times of a post that moves to `to`: those in `times`, and the others at the time of day that they had.
    pub(super) fn own_times(
        &self,
        content: &Content,
        to: Instant,
        times: &Times,
        warnings: &mut Vec<Warning>,
    ) -> Result<BTreeMap<AccountKey, Instant>> {
        let (home, settings) = (&*self.team.zone, &self.team.settings);
        let before = content.schedule.as_ref().map(|schedule| schedule.own.clone()).unwrap_or_default();
        let day = home.local(to).date();
        let mut own =
            content.schedule.as_ref().map(|schedule| schedule.own_moved(to, home)).unwrap_or_default();
        own.retain(|account, _| !times.contains_key(account));
        for (&account, &at) in &own {
            if before.get(&account) != Some(&at)
                && at <= self.now
                && content.unposted().any(|waiting| waiting == account)
            {
                let (name, time) = (settings.caption(account), spell_time(home.local(at).time()));
                let message =
                    format!("{name} has its own time, {time}, which has passed today. Change that first.");
                return Err(Code::InThePast.because(message).at(format!("times.{account}")));
            }
        }
        let zone = self.zone.unwrap_or(home);
        for (&account, time) in times {
            let field = format!("times.{account}");
            if time.is_some() && !content.accounts_in_use(settings).contains(&account) {
                let message = format!(
                    "The post is not for {}. Give that account copy first.",
                    settings.caption(account)
                );
                return Err(Error::invalid(field, message));
            }
            let (was, wanted) =
                (before.get(&account).copied(), time.map(|time| zone.local(to).date().and_time(time)));
            let at = match wanted {
                _ if wanted == was.map(|was| zone.local(was)) => was,
                _ if content.posted.contains_key(&account) => {
                    let message = format!("It has been posted on {}.", settings.caption(account));
                    return Err(Code::AlreadyPosted.because(message).at(field));
                }
                Some(local) => Some(self.instant(zone, local, warnings).map_err(|error| error.at(&field))?),
                None if to <= self.now && was.is_some_and(|was| was > self.now) => {
                    let message = "The post’s time has passed. Move the post, or choose another time.";
                    return Err(Code::InThePast.because(message).at(field));
                }
                None => None,
            };
            if at.is_some_and(|at| home.local(at).date() != day) && at != was {
                let message = format!("In {}, that is not on the post’s day.", home.name);
                return Err(Error::invalid(field, message));
            }
            own.extend(at.map(|at| (account, at)));
        }
        Ok(own)
    }
}
