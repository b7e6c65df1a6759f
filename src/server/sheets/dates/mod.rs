//! Dates and times as people and spreadsheets spell them. What a cell leaves open stays open here.

mod words;

use std::sync::Arc;

use chrono::{Datelike, NaiveDate, NaiveTime, Timelike, Weekday};
pub use words::{month, spell_offset, weekday, zone};

use super::words::is_among;
use crate::{
    plan::{Zone, calendar},
    wire::sheets::DateOrder,
};

/// In bytes, with a time and a zone.
const LONGEST: usize = 100;
/// The days from Excel's day 0 to the years that can be planned.
const SERIALS: std::ops::RangeInclusive<u32> = 36_526..=73_415;

#[derive(Clone, Default)]
pub struct Moment {
    pub day: Option<Day>,
    pub time: Option<NaiveTime>,
    pub zone: Option<Arc<Zone>>,
    /// Why the time may not be the one meant, as in "is a range".
    pub doubt: Option<&'static str>,
    /// Whether AM or PM stands beside the time.
    pub has_half: bool,
}

#[derive(Clone, Copy)]
pub struct Day {
    /// Day and month, in that order unless `is_open`.
    numbers: (u32, u32),
    /// Whether the spelling leaves open which number is the day.
    pub is_open: bool,
    pub year: Option<i32>,
    pub weekday: Option<Weekday>,
}

impl Day {
    /// Without a year, the date nearest to `near` that has the weekday named, if any.
    pub fn date(self, order: DateOrder, near: NaiveDate) -> Option<NaiveDate> {
        let (one, other) = self.numbers;
        let (day, month) =
            if self.is_open && order == DateOrder::MonthFirst { (other, one) } else { (one, other) };
        let years = self.year.map_or(near.year() - 2..=near.year() + 3, |year| year..=year);
        let dates = years.filter_map(|year| NaiveDate::from_ymd_opt(year, month, day));
        dates.min_by_key(|date| (!self.falls_on(*date), (*date - near).num_days().abs()))
    }

    pub fn falls_on(self, date: NaiveDate) -> bool {
        self.weekday.is_none_or(|weekday| weekday == date.weekday())
    }

    /// With day and month changed over, if a spreadsheet could have taken one for the other.
    pub fn swapped(self) -> Option<Self> {
        let (day, month) = self.numbers;
        (self.weekday.is_none() && !self.fits_one_order() && day != month)
            .then_some(Self { numbers: (month, day), ..self })
    }

    /// Whether only one of its two numbers could be a month.
    pub fn fits_one_order(self) -> bool {
        self.numbers.0.max(self.numbers.1) > 12
    }

    fn of(date: NaiveDate) -> Self {
        Self { numbers: (date.day(), date.month()), is_open: false, year: Some(date.year()), weekday: None }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    /// With its count of digits.
    Number(u32, usize),
    Word(&'a str),
    Mark(char),
}
use Token::{Mark, Number, Word};

/// Whether it is plainly a date, and not just a number that could be one.
pub fn is_date(cell: &str) -> bool {
    let has_digit = cell.len() <= LONGEST && cell.contains(|letter: char| letter.is_ascii_digit());
    has_digit
        && cell.parse::<f64>().is_err()
        && in_date_column(cell).is_some_and(|moment| moment.day.is_some())
}

pub fn in_date_column(cell: &str) -> Option<Moment> {
    serial(cell).or_else(|| spelled(cell))
}

/// Here "9.30", "0930" and "9" are times.
pub fn in_time_column(cell: &str) -> Option<Moment> {
    let time = match tokens(cell).unwrap_or_default().as_slice() {
        [Number(0, 1), Mark('.' | ','), Number(..60, 2) | Number(..5, 1)] => {
            return Some(Moment { doubt: Some("is read as a fraction of a day"), ..serial(cell)? });
        }
        // A number cell drops the last zero of 9.30.
        [Number(hour @ 1.., 1 | 2), Mark('.' | ','), Number(tens, 1)] => {
            let time = Some(NaiveTime::from_hms_opt(*hour, tens * 10, 0)?);
            return Some(Moment { time, doubt: Some("is a number, not a time"), ..Moment::default() });
        }
        [Number(hour, 1 | 2), Mark('.' | ','), Number(minute @ ..60, 2)] => {
            NaiveTime::from_hms_opt(*hour, *minute, 0)
        }
        [Number(hour, 1 | 2)] => NaiveTime::from_hms_opt(*hour, 0, 0),
        [Number(both, 3 | 4)] => NaiveTime::from_hms_opt(both / 100, both % 100, 0),
        _ => return in_date_column(cell),
    };
    Some(Moment { time: Some(time?), ..Moment::default() })
}

/// A date or time that has lost its format, and shows as Excel's count of days.
fn serial(cell: &str) -> Option<Moment> {
    let (days, fraction) = cell.split_once(['.', ',']).unwrap_or((cell, ""));
    let days =
        days.parse().ok().filter(|days| SERIALS.contains(days) || (*days == 0 && !fraction.is_empty()))?;
    let millionths: u64 =
        fraction.bytes().all(|byte| byte.is_ascii_digit()).then(|| format!("{fraction:0<6}"))?[..6]
            .parse()
            .ok()?;
    let minutes = u32::try_from((millionths * 1_440 + 500_000) / 1_000_000).ok()?.min(1_439);
    let date = calendar::shifted(NaiveDate::from_ymd_opt(1899, 12, 30)?, days.into());
    let time = (minutes > 0 || days == 0).then(|| calendar::time_of_day(minutes));
    Some(Moment { day: (days > 0).then(|| Day::of(date)), time, ..Moment::default() })
}

fn spelled(cell: &str) -> Option<Moment> {
    if cell.len() > LONGEST {
        return None;
    }
    let (text, zone) = words::without_zone(cell);
    let text = text.to_lowercase().replace("a.m", "am").replace("p.m", "pm");
    let mut tokens = tokens(&text)?;
    let (mut time, mut doubt, mut has_half) = (None, None, false);
    if let Some((start, (length, first))) =
        (0..tokens.len()).find_map(|start| Some((start, time_at(&tokens[start..])?)))
    {
        // In "15 March 10-11am", 10 is no year.
        if matches!(tokens[..start], [.., Word(_) | Number(..), Number(..=12, 1 | 2), Mark('-' | '–')]) {
            return None;
        }
        has_half = matches!(tokens[start + length - 1], Word("am" | "pm" | "a" | "p"));
        time = Some(first?);
        tokens.drain(start..start + length);
        if let Some((length, end)) = range_end(&tokens[start..]) {
            // "1:00-2:00 pm"
            if !has_half && matches!(tokens[start + length - 1], Word("pm" | "p")) {
                time = time.and_then(|time| in_half(time, true)).filter(|time| Some(*time) <= end).or(time);
            }
            tokens.drain(start..start + length);
            doubt = Some("is a range of times");
        }
    }
    if is_several_days(&tokens) {
        return None;
    }
    let is_filler = |token: &Token| match token {
        Word(word) => is_among(
            word,
            "t at of the on st nd rd th er de den um à às a las alle ore feira uhr h hrs 年 月 日",
        ),
        Mark(mark) => "/.-,()@–'’".contains(*mark),
        Number(..) => false,
    };
    tokens.retain(|token| !is_filler(token));
    let day = if tokens.is_empty() { None } else { Some(day(&tokens)?) };
    (day.is_some() || time.is_some()).then_some(Moment { day, time, zone, doubt, has_half })
}

/// The same reading of a 12-hour clock, before or after noon.
pub fn in_half(time: NaiveTime, is_pm: bool) -> Option<NaiveTime> {
    time.with_hour(time.hour() % 12 + if is_pm { 12 } else { 0 })
}

/// If the tokens after a time go on to a second one: how many that takes, and the time.
fn range_end(tokens: &[Token]) -> Option<(usize, Option<NaiveTime>)> {
    match tokens {
        [Mark('-' | '–' | '—') | Word("to" | "bis"), Number(_, 1 | 2)] => Some((2, None)),
        [Mark('-' | '–' | '—') | Word("to" | "bis"), rest @ ..] => {
            time_at(rest).map(|(length, end)| (length + 1, end))
        }
        _ => None,
    }
}

/// "March 15-17", "15, 17 March" or "10-12/03", whose last number would pass for a year.
fn is_several_days(tokens: &[Token]) -> bool {
    let has_month = tokens.iter().any(|token| matches!(token, Word(word) if month(word).is_some()));
    let is_plain = |token: &Token| !matches!(token, Word(word) if month(word).is_none());
    let tokens: Vec<Token> = tokens.iter().copied().filter(is_plain).collect();
    let has_year = tokens.iter().any(|token| matches!(token, Number(_, 4)));
    let is_pair = |three: &[Token]| matches!(three, [Number(..), Mark('-' | '–' | '/' | ','), Number(..)]);
    match tokens[..] {
        [Word(_), Mark(one), Number(..), Mark(other), Number(..), ..] if one == other => false,
        [Number(_, 1 | 2), Mark('-' | '–'), Number(..), Mark('/' | '.'), Number(..), ..] => true,
        _ => has_month && !has_year && tokens.windows(3).any(is_pair),
    }
}

fn tokens(text: &str) -> Option<Vec<Token<'_>>> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let run = |test: fn(char) -> bool| &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())];
        let (token, length) = match (run(|c| c.is_ascii_digit()), run(char::is_alphabetic)) {
            ("", "") => (Mark(first), first.len_utf8()),
            ("", word) => (Word(word), word.len()),
            (digits, _) => (Number(digits.parse().ok()?, digits.len()), digits.len()),
        };
        tokens.push(token);
        rest = rest[length..].trim_start();
        if tokens.len() > 40 {
            return None;
        }
    }
    Some(tokens)
}

/// If the tokens start like a time: how many it takes, and the time if there is such a one.
fn time_at(tokens: &[Token]) -> Option<(usize, Option<NaiveTime>)> {
    let (length, hour, minute) = match *tokens {
        [
            Number(h, 1 | 2),
            Mark(':'),
            Number(m, 2),
            Mark(':'),
            Number(..),
            Mark('.' | ','),
            Number(_, 1..),
            ..,
        ] => (7, h, m),
        [Number(h, 1 | 2), Mark(':'), Number(m, 2), Mark(':'), Number(..), ..] => (5, h, m),
        [Number(h, 1 | 2), Mark(':') | Word("h"), Number(m, 2), ..]
        | [Number(h, 1 | 2), Mark('.'), Number(m, 2), Word("am" | "pm" | "uhr" | "h"), ..] => (3, h, m),
        [Number(h, 1 | 2), Word("am" | "pm" | "uhr" | "h"), ..] => (1, h, 0),
        [Number(12, _), Word("noon"), ..] => (2, 12, 0),
        [Word("noon" | "midday"), ..] => (1, 12, 0),
        [Word("midnight"), ..] => (1, 0, 0),
        _ => return None,
    };
    let (length, hour) = match tokens.get(length) {
        Some(Word("am" | "a")) => (length + 1, (hour <= 12).then_some(hour % 12)),
        Some(Word("pm" | "p")) => (length + 1, Some(if hour < 12 { hour + 12 } else { hour })),
        _ => (length, Some(hour)),
    };
    Some((length, hour.and_then(|hour| NaiveTime::from_hms_opt(hour, minute, 0))))
}

fn day(tokens: &[Token]) -> Option<Day> {
    let (mut numbers, mut named_month, mut named_day) = (Vec::new(), None, None);
    for token in tokens {
        match token {
            Number(number, digits) => numbers.push((*number, *digits)),
            Word(word) if month(word).is_some() => named_month = month(word),
            Word(word) => named_day = Some(weekday(word)?),
            Mark(_) => return None,
        }
    }
    let (numbers, year, is_open) = match (named_month, numbers.as_slice()) {
        (Some(month), &[(day, 1 | 2)]) => ((day, month), None, false),
        (Some(month), &[(day, 1 | 2), (year, 2 | 4)] | &[(year, 4), (day, 1 | 2)]) => {
            ((day, month), Some(year), false)
        }
        (None, &[(year, 4), (month, 1 | 2), (day, 1 | 2)]) => ((day, month), Some(year), false),
        (None, &[(all, 8)]) => ((all % 100, all / 100 % 100), Some(all / 10_000), false),
        (None, &[(one, 1 | 2), (other, 1 | 2), (year, 2 | 4)]) => ((one, other), Some(year), true),
        (None, &[(one, 1 | 2), (other, 1 | 2)]) => ((one, other), None, true),
        _ => return None,
    };
    let year = year.map(|year| if year < 100 { year + 2000 } else { year }.cast_signed());
    (numbers.0 > 0 && numbers.1 > 0).then_some(Day { numbers, is_open, year, weekday: named_day })
}
