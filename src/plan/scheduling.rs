//! From a wish such as "Tuesday" or "the next free slot" to an instant.

use chrono::{Datelike, NaiveDate, NaiveDateTime, NaiveTime, Timelike};

use crate::plan::{
    Code, DateRange, Error, Instant, Result, Schedule, Start, Team, Warning, WarningCode, When, Zone,
    calendar::{shifted, spell, spell_day, spell_time, time_of_day},
    limits,
    team::USUAL_TIME,
    zone::Reading,
};

/// For a post without a time: the day's first free slot, or 09:30, or once that has passed today, the next full hour.
pub fn time_for_a_draft(date: NaiveDate, free_slot: Option<NaiveTime>, now: NaiveDateTime) -> NaiveTime {
    match free_slot {
        Some(time) => time,
        None if date == now.date() && now.time() >= USUAL_TIME => {
            time_of_day(((now.hour() + 1) * 60).min(24 * 60 - 1))
        }
        None => USUAL_TIME,
    }
}

impl When {
    /// The days on which it would take the first free slot, for a post that is now at `current`.
    pub fn slot_days(&self, current: Option<Instant>, team: &Team, now: Instant) -> Option<DateRange> {
        let today = team.today(now);
        match *self {
            Self::At { .. } | Self::Time(_) => None,
            Self::Day(date) => current.is_none().then_some(DateRange { first: date, last: date }),
            Self::FreeSlot { from, to } => {
                let next_week = DateRange::week_of(shifted(today, 7), team.settings.week_starts_on);
                let (first, last) = match from {
                    Start::Now => (today, NaiveDate::MAX),
                    Start::Tomorrow => (shifted(today, 1), NaiveDate::MAX),
                    Start::NextWeek => (next_week.first, next_week.last),
                    Start::Date(date) => (date, NaiveDate::MAX),
                };
                Some(DateRange { first, last: to.unwrap_or(last) })
            }
        }
    }

    pub fn zone_name(&self) -> Option<&str> {
        match self {
            Self::At { zone, .. } => zone.as_deref(),
            _ => None,
        }
    }
}

/// What placing a post depends on, besides the wish.
#[derive(Clone, Copy)]
pub struct Placing<'a> {
    pub team: &'a Team,
    pub now: Instant,
    /// The zone that the wish names, if any.
    pub zone: Option<&'a Zone>,
    /// The first free slot on the wish's `slot_days`.
    pub free_slot: Option<Instant>,
}

impl Placing<'_> {
    pub fn place(
        &self,
        when: &When,
        current: Option<Instant>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Schedule> {
        let home = &*self.team.zone;
        let (zone, chosen) = match when {
            When::At { date, time, .. } => (self.zone.unwrap_or(home), date.and_time(*time)),
            When::Day(date) => {
                let kept = current.or(self.free_slot).map(|at| home.local(at).time());
                (home, date.and_time(time_for_a_draft(*date, kept, home.local(self.now))))
            }
            When::Time(time) => {
                let no_date = || Error::invalid("date", "The post has no date any more. Give it one.");
                (home, home.local(current.ok_or_else(no_date)?).date().and_time(*time))
            }
            // A range that is still running is fine; a lone past date is more likely a wrong year.
            When::FreeSlot { from: Start::Date(from), to: None } if *from < self.team.today(self.now) => {
                return Err(self.in_the_past(&spell_day(*from), home).at("from"));
            }
            When::FreeSlot { from, to } => {
                if let Start::Date(from) = from {
                    check_not_too_late("from", *from)?;
                }
                to.map_or(Ok(()), |to| check_not_too_late("to", to))?;
                (home, home.local(self.free_slot.ok_or_else(|| self.no_slot(when))?))
            }
        };
        // Covers a post in the second run of an hour that comes twice, and one that is already overdue.
        if let Some(at) = current.filter(|at| zone.local(*at) == chosen) {
            return Ok(Schedule::new(at, zone));
        }
        Ok(Schedule::new(self.instant(zone, chosen, warnings)?, zone))
    }

    pub(super) fn instant(
        &self,
        zone: &Zone,
        chosen: NaiveDateTime,
        warnings: &mut Vec<Warning>,
    ) -> Result<Instant> {
        let reading = zone.read(chosen);
        let (wish, name) = (spell(chosen), &zone.name);
        if reading.earliest() <= self.now {
            let now = zone.local(self.now);
            let field = if now.date() == chosen.date() { "time" } else { "date" };
            return Err(self.in_the_past(&wish, zone).at(field));
        }
        check_not_too_late("date", chosen.date())?;
        match reading {
            Reading::Once(at) => Ok(at),
            Reading::Twice(at) => {
                let message =
                    format!("{wish} comes twice in {name}, as the clocks go back. The first was taken.");
                warnings.push(WarningCode::AmbiguousTime.because(message));
                Ok(at)
            }
            Reading::Skipped(jump) => {
                let (before, after) =
                    (spell_time(zone.local(jump.plus(-60)).time()), zone.local(jump).time());
                let after = spell_time(after);
                let message = format!(
                    "The clocks skip {wish} in {name}. The nearest times that exist are {before} and {after}."
                );
                Err(Code::NoSuchTime.because(message).at("time"))
            }
        }
    }

    fn in_the_past(&self, wish: &str, zone: &Zone) -> Error {
        let now = spell(zone.local(self.now));
        Code::InThePast.because(format!("{wish} is in the past. It is now {now} in {}.", zone.name))
    }

    fn no_slot(&self, when: &When) -> Error {
        let Some(days) = when.slot_days(None, self.team, self.now).filter(|days| days.last < NaiveDate::MAX)
        else {
            return Code::NoFreeSlot
                .because("No posting slot is free. Give a date and time, or add slots in the settings.");
        };
        let (first, last) = (spell_day(days.first), spell_day(days.last));
        if days.last < self.team.today(self.now) {
            return self.in_the_past(&last, &self.team.zone).at("to");
        }
        if days.last < days.first {
            return Error::invalid("to", format!("The range ends on {last}, before it starts on {first}."));
        }
        Code::NoFreeSlot.because(format!(
            "Too few posting slots are free from {first} to {last}. Widen the range, or give a date and time, \
             which works outside the slots too."
        ))
    }
}

fn check_not_too_late(field: &str, date: NaiveDate) -> Result<()> {
    let last = *limits::YEARS.end();
    if date.year() > last {
        return Err(Error::invalid(field, format!("Dates go up to the end of {last}.")));
    }
    Ok(())
}
