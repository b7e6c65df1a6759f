//! What one cell leaves open and the whole column settles: the order of day and month, and the half of the day.

use chrono::{NaiveDate, NaiveTime, Timelike};

use super::when::When;
use crate::{
    plan::Error,
    server::sheets::{
        dates::{self, Day},
        reading::quoted,
        table::Table,
    },
    wire::sheets::{
        DateOrder::{self, DayFirst, MonthFirst},
        Holds, Layout,
    },
};

/// Which dates have their day and month changed over, of those that could have.
#[derive(Clone, Copy, PartialEq)]
enum Swaps {
    None,
    /// Those that a spreadsheet has read in the other order, and now shows as its own.
    Converted,
    /// The same, but saved again in the spelling of those that stayed text.
    All,
}

impl Swaps {
    fn of(self, day: Day) -> Option<Day> {
        day.swapped().filter(|_| self == Self::All || (self == Self::Converted && !day.is_open))
    }
}

pub struct Habits {
    order: DateOrder,
    swaps: Swaps,
    /// An hour from 1 up to this one, without AM or PM, is in the afternoon.
    last_afternoon_hour: u32,
}

impl Habits {
    /// Puts a question in `layout` if the order cannot be told.
    pub fn of(table: &Table, whens: &[When], near: NaiveDate, layout: &mut Layout) -> Self {
        let order = date_order(table, whens, near, layout);
        let is_our_export = table.has(Holds::Id);
        Self {
            order,
            swaps: if is_our_export { Swaps::None } else { swaps(whens, order, near) },
            last_afternoon_hour: if is_our_export { 0 } else { last_afternoon_hour(whens) },
        }
    }

    pub fn is_swapped(&self, day: Day) -> bool {
        self.swaps.of(day).is_some()
    }

    pub fn date(&self, day: Day, near: NaiveDate) -> Option<NaiveDate> {
        self.swaps.of(day).unwrap_or(day).date(self.order, near)
    }

    /// The row's time, if it is to be moved to the afternoon.
    pub fn afternoon(&self, when: &When) -> Option<NaiveTime> {
        let time = without_half(when).filter(|time| (1..=self.last_afternoon_hour).contains(&time.hour()))?;
        dates::in_half(time, true)
    }
}

/// A time as people jot it down on a 12-hour clock: "1:30", but not "01:30" or "1:30 am".
fn without_half(when: &When) -> Option<NaiveTime> {
    let is_jotted = !when.second.has_half && when.second.day.is_none() && !when.time_cell.starts_with('0');
    when.second.time.filter(|_| is_jotted)
}

/// Six may well be early in the morning, so it follows the smaller hours only where no time is past 12.
fn last_afternoon_hour(whens: &[When]) -> u32 {
    let (mut small, mut daytime, mut has_24_hours) = (0, 0, false);
    for when in whens {
        match when.second.time.or(when.first.time).map(|time| time.hour()) {
            Some(1..=5) if without_half(when).is_some() => small += 1,
            Some(..=5 | 23) if when.second.time.is_some() => return 0,
            Some(hour @ 7..) => {
                daytime += 1;
                has_24_hours |= hour > 12 && !when.second.has_half;
            }
            _ => {}
        }
    }
    match (small, daytime) {
        (0, _) | (1, 0) => 0,
        _ if has_24_hours => 5,
        _ => 6,
    }
}

/// Typing 1/6 for 1 June into an American spreadsheet makes 6 January, while 31/5 stays text. The sign is that
/// swapping puts the rows far closer together and, where all are spelled alike, in order too.
fn swaps(whens: &[When], order: DateOrder, near: NaiveDate) -> Swaps {
    let days = || whens.iter().filter_map(|when| when.day);
    if !days().any(|day| day.is_open && day.fits_one_order()) {
        return Swaps::None;
    }
    let swaps =
        if days().all(|day| !day.is_open || day.fits_one_order()) { Swaps::Converted } else { Swaps::All };
    let [written, swapped] = [Swaps::None, swaps].map(|swaps| {
        days().filter_map(|day| swaps.of(day).unwrap_or(day).date(order, near)).collect::<Vec<_>>()
    });
    let distance =
        |dates: &[NaiveDate]| dates.windows(2).map(|pair| (pair[1] - pair[0]).num_days().abs()).sum::<i64>();
    let is_closer = distance(&swapped) * 2 < distance(&written);
    let is_put_in_order = swapped.is_sorted() && !written.is_sorted() && written.len() > 3;
    if is_closer && (swaps == Swaps::Converted || is_put_in_order) { swaps } else { Swaps::None }
}

fn date_order(table: &Table, whens: &[When], near: NaiveDate, layout: &mut Layout) -> DateOrder {
    let Evidence { day_first, month_first, doubtful } = Evidence::of(whens, near);
    let named = table.holding(Holds::Time).chain(table.holding(Holds::Date)).find_map(|column| {
        let name = column.name.to_lowercase().replace(['/', '.', '-'], "");
        [("ddmm", DayFirst), ("mmddy", MonthFirst)].into_iter().find(|(sign, _)| name.contains(sign))
    });
    let found = match (day_first, month_first) {
        (Some(_), None) => Some(DayFirst),
        (None, Some(_)) => Some(MonthFirst),
        (None, None) => named.map(|(_, order)| order),
        (Some(_), Some(_)) => None,
    };
    if layout.choices.dates.or(found).is_none() && table.recalled.choices.dates.is_some() {
        (layout.choices.dates, layout.is_remembered) = (table.recalled.choices.dates, true);
    }
    layout.dates = layout.choices.dates.or(found);
    let cited = |when: &When| format!("{} in row {}", quoted(when.cell), when.row);
    let question = match (day_first, month_first, doubtful) {
        _ if layout.dates.is_some() => None,
        (Some(one), Some(other), _) => Some(format!(
            "The dates are mixed: {} has the day first, and {} the month.",
            cited(one),
            cited(other)
        )),
        (.., Some(date)) => {
            Some(format!("Day and month cannot be told apart: {} could have either first.", cited(date)))
        }
        _ => None,
    };
    layout.question = question.map(|message| Error::invalid("dates", message));
    layout.doubtful_date = doubtful.or(day_first).or(month_first).map(|when| when.cell.to_owned());
    layout.dates.unwrap_or(DayFirst)
}

/// The first date that can only be read day first, only month first, and either way.
#[derive(Default)]
struct Evidence<'a> {
    day_first: Option<&'a When<'a>>,
    month_first: Option<&'a When<'a>>,
    doubtful: Option<&'a When<'a>>,
}

impl<'a> Evidence<'a> {
    fn of(whens: &'a [When], near: NaiveDate) -> Self {
        let mut evidence = Self::default();
        for when in whens {
            let Some(day) = when.day.filter(|day| day.is_open) else { continue };
            // Without a year, every date has that weekday in some year, so only a near one counts.
            let is_near = |date: NaiveDate| day.weekday.is_some() && (date - near).num_days().abs() < 183;
            let fits = |day: Day, date| (day.year.is_some() || is_near(date)) && day.falls_on(date);
            let kind = match (day.date(DayFirst, near), day.date(MonthFirst, near)) {
                (one, other) if one == other => continue,
                (Some(one), Some(other)) if fits(day, one) == fits(day, other) => &mut evidence.doubtful,
                (Some(one), Some(_)) if !fits(day, one) => &mut evidence.month_first,
                (Some(_), _) => &mut evidence.day_first,
                (None, _) => &mut evidence.month_first,
            };
            kind.get_or_insert(when);
        }
        evidence
    }
}
