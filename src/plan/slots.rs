//! The weekly times at which the team usually posts.

use chrono::{Datelike, NaiveTime, Weekday};
use serde::{Deserialize, Serialize};

use super::{
    AccountKey, DateRange, Instant, Result, Settings, Team, account::no_such_account, calendar, limits,
    zone::Reading,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub day: Weekday,
    pub time: NaiveTime,
    /// Without one, it is the whole team's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub account: Option<AccountKey>,
}

impl Settings {
    pub fn slots_of(&self, account: Option<AccountKey>) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(move |slot| slot.account == account)
    }

    /// Whose slots a post for those accounts takes: the first one's if each has its own, and otherwise the team's.
    pub fn slot_account(&self, accounts: impl IntoIterator<Item = AccountKey>) -> Option<AccountKey> {
        let accounts: Vec<AccountKey> = accounts.into_iter().collect();
        let has_slots = |account: &AccountKey| self.slots_of(Some(*account)).next().is_some();
        accounts.iter().copied().min().filter(|_| accounts.iter().all(has_slots))
    }

    pub(super) fn add_slots(&mut self, slots: &[Slot]) -> Result<()> {
        if let Some(unknown) =
            slots.iter().filter_map(|slot| slot.account).find(|key| !self.has_account(*key))
        {
            return Err(no_such_account("slots", unknown));
        }
        let to_the_minute = |time| calendar::time_of_day(calendar::minutes_into_day(time));
        self.slots.extend(slots.iter().map(|slot| Slot { time: to_the_minute(slot.time), ..*slot }));
        self.slots.sort_by_key(|slot| (slot.account, slot.day.num_days_from_monday(), slot.time));
        self.slots.dedup();
        let most = self.slots.chunk_by(|one, next| one.account == next.account).map(<[_]>::len).max();
        limits::check_count("slots", most.unwrap_or(0), limits::SLOTS, "slots in a week")
    }
}

/// The slots of an account, or of the team, on those days and in the future, in order. One that the clocks skip is
/// left out.
pub fn future_slots(
    team: &Team,
    account: Option<AccountKey>,
    days: DateRange,
    now: Instant,
) -> impl Iterator<Item = Instant> {
    let slots = move || team.settings.slots_of(account);
    let has_slots = slots().next().is_some();
    let days = DateRange { first: days.first.max(team.today(now)), ..days };
    days.days()
        .take_while(move |date| has_slots && calendar::is_plannable(*date))
        .flat_map(move |date| {
            slots().filter(move |s| s.day == date.weekday()).map(move |s| date.and_time(s.time))
        })
        .filter_map(move |local| match team.zone.read(local) {
            Reading::Once(at) | Reading::Twice(at) => (at > now).then_some(at),
            Reading::Skipped(_) => None,
        })
}
