//! Calendar arithmetic, and the contract's spelling of dates and times.

use std::{fmt, str::FromStr};

use chrono::{Datelike, Months, NaiveDate, NaiveDateTime, NaiveTime, TimeDelta, Timelike, Weekday};
use serde::{Deserialize, Serialize};

use super::limits;

pub const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// Includes both ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DateRange {
    pub first: NaiveDate,
    pub last: NaiveDate,
}

impl DateRange {
    pub fn week_of(date: NaiveDate, starts_on: Weekday) -> Self {
        let first = shifted(date, -i64::from(date.weekday().days_since(starts_on)));
        Self { first, last: shifted(first, 6) }
    }

    pub fn days(self) -> impl Iterator<Item = NaiveDate> {
        self.first.iter_days().take_while(move |day| *day <= self.last)
    }

    pub fn contains(self, date: NaiveDate) -> bool {
        (self.first..=self.last).contains(&date)
    }

    pub fn months(self) -> impl Iterator<Item = Month> {
        std::iter::successors(Some(Month::of(self.first)), |month| Some(month.plus(1)))
            .take_while(move |month| month.first() <= self.last)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Month(NaiveDate);

impl Month {
    pub fn of(date: NaiveDate) -> Self {
        Self(shifted(date, -i64::from(date.day0())))
    }

    pub fn first(self) -> NaiveDate {
        self.0
    }

    pub fn plus(self, months: i32) -> Self {
        let by = Months::new(months.unsigned_abs());
        let first = if months < 0 { self.0.checked_sub_months(by) } else { self.0.checked_add_months(by) };
        first.map_or(self, Self)
    }

    pub fn days(self) -> DateRange {
        DateRange { first: self.0, last: shifted(self.plus(1).0, -1) }
    }

    /// The whole weeks that cover the month.
    pub fn grid(self, starts_on: Weekday) -> DateRange {
        DateRange {
            first: DateRange::week_of(self.0, starts_on).first,
            last: DateRange::week_of(self.days().last, starts_on).last,
        }
    }
}

impl fmt::Display for Month {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:02}", self.0.year(), self.0.month())
    }
}

impl FromStr for Month {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        parse_date(&format!("{text}-01")).map(Self).ok_or(())
    }
}

pub fn shifted(date: NaiveDate, days: i64) -> NaiveDate {
    TimeDelta::try_days(days).and_then(|by| date.checked_add_signed(by)).unwrap_or(date)
}

pub fn is_plannable(date: NaiveDate) -> bool {
    limits::YEARS.contains(&date.year())
}

fn digits(text: &str, lengths: &[usize]) -> Option<u16> {
    (lengths.contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().ok())?
}

/// `YYYY-MM-DD` and nothing else.
pub fn parse_date(text: &str) -> Option<NaiveDate> {
    let (year, rest) = text.split_once('-')?;
    let (month, day) = rest.split_once('-')?;
    NaiveDate::from_ymd_opt(
        digits(year, &[4])?.into(),
        digits(month, &[2])?.into(),
        digits(day, &[2])?.into(),
    )
}

/// 24-hour `HH:MM` or `H:MM`.
pub fn parse_time(text: &str) -> Option<NaiveTime> {
    let (hour, minute) = text.split_once(':')?;
    NaiveTime::from_hms_opt(digits(hour, &[1, 2])?.into(), digits(minute, &[2])?.into(), 0)
}

pub fn time_of_day(minutes: u32) -> NaiveTime {
    NaiveTime::from_num_seconds_from_midnight_opt(minutes * 60, 0).unwrap_or_default()
}

pub fn minutes_into_day(time: NaiveTime) -> u32 {
    time.num_seconds_from_midnight() / 60
}

pub fn spell_time(time: NaiveTime) -> String {
    format!("{:02}:{:02}", time.hour(), time.minute())
}

pub fn weekday_name(day: Weekday) -> &'static str {
    WEEKDAYS[day.num_days_from_monday() as usize]
}

/// "Sat 2027-01-02".
pub fn spell_day(date: NaiveDate) -> String {
    format!("{} {date}", date.weekday())
}

/// "Sat 2027-01-02 09:15".
pub fn spell(local: NaiveDateTime) -> String {
    format!("{} {}", spell_day(local.date()), spell_time(local.time()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::fixtures::date;

    #[test]
    fn only_the_stated_spellings_parse() {
        assert_eq!(parse_date("2028-02-29"), NaiveDate::from_ymd_opt(2028, 2, 29));
        for text in
            ["2027-02-29", "2027-3-16", "16.03.2027", "+027-03-16", "2027-03-16T09:30", "tomorrow", ""]
        {
            assert_eq!(parse_date(text), None, "{text}");
        }
        assert_eq!(parse_time("9:30"), NaiveTime::from_hms_opt(9, 30, 0));
        for text in ["24:00", "9:3", "09:60", "09:30:00", "9:30 pm", "+9:30", "930"] {
            assert_eq!(parse_time(text), None, "{text}");
        }
    }

    #[test]
    fn a_sunday_in_iso_week_53_is_in_its_week_and_month_whichever_day_starts_the_week() {
        let sunday = date("2027-01-03");
        for (starts_on, first) in
            [(Weekday::Mon, "2026-12-28"), (Weekday::Sat, "2027-01-02"), (Weekday::Sun, "2027-01-03")]
        {
            assert_eq!(DateRange::week_of(sunday, starts_on).first, date(first));
            let grid = Month::of(sunday).grid(starts_on);
            assert!(grid.contains(sunday));
            assert_eq!((grid.first.weekday(), grid.days().count() % 7), (starts_on, 0));
        }
    }
}
