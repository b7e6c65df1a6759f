//! When each row goes out. The order of day and month is decided from the whole column.

use std::sync::Arc;

use chrono::{NaiveDate, NaiveTime, Timelike};

use super::{
    Reading, about_file,
    dates::{self, Day, Moment},
    files::Row,
    names::{is_among, words_of},
    quoted,
    table::Table,
};
use crate::{
    plan::{
        Error, Instant, Result, Team, Zone,
        calendar::{is_plannable, spell_time},
        sheets::{
            Choices,
            DateOrder::{self, DayFirst, MonthFirst},
            Holds,
        },
    },
    server::zones,
};

pub struct Timing<'a> {
    table: &'a Table,
    pub team: &'a Team,
    /// For rows that name none.
    zone: Arc<Zone>,
    order: DateOrder,
    /// The last date read. One without a year is taken to be near it.
    near: NaiveDate,
}

#[derive(Clone)]
pub struct Wish {
    pub date: NaiveDate,
    pub time: Option<NaiveTime>,
    pub zone: Arc<Zone>,
    /// The cell whose time was not plain, and so belongs in the notes.
    pub doubted: Option<Holds>,
}

impl<'a> Timing<'a> {
    pub fn of(
        table: &'a Table,
        choices: &Choices,
        team: &'a Team,
        now: Instant,
        reading: &mut Reading,
    ) -> Result<Self> {
        let names =
            || table.holding(Holds::Time).chain(table.holding(Holds::Date)).map(|column| &column.name);
        let chosen_zone = choices.zone.as_deref().map(zones::find).transpose()?;
        let zone =
            chosen_zone.or_else(|| names().find_map(|name| zone_in_header(name))).unwrap_or_else(|| {
                let unknown = names().filter(|name| may_name_zone(name)).map(|name| {
                    about_file(format!(
                        "{} names no known time zone, so times are read in {}.",
                        quoted(name),
                        team.zone.name
                    ))
                });
                reading.warnings.extend(unknown);
                team.zone.clone()
            });
        let layout = &mut reading.layout;

        let near = team.today(now);
        let Evidence { day_first, month_first, doubtful } = Evidence::in_table(table, near);
        let named_order = names().find_map(|name| {
            let name = name.to_lowercase().replace(['/', '.', '-'], "");
            [("ddmm", DayFirst), ("mmddy", MonthFirst)].into_iter().find(|(sign, _)| name.contains(sign))
        });
        let found = match (&day_first, &month_first) {
            (Some(_), None) => Some(DayFirst),
            (None, Some(_)) => Some(MonthFirst),
            (None, None) => named_order.map(|(_, order)| order),
            (Some(_), Some(_)) => None,
        };
        layout.dates = choices.dates.or(found);
        let question = match (&day_first, &month_first, &doubtful) {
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
        layout.doubtful_date = doubtful.or(day_first).or(month_first).map(|(_, cell)| cell.to_owned());
        Ok(Self { table, team, zone, order: layout.dates.unwrap_or(DayFirst), near })
    }

    /// `Err` says why the row's date cannot be used. Lesser doubts go to `warnings`.
    pub fn wish(&mut self, row: &Row, warnings: &mut Vec<String>) -> Result<Option<Wish>, String> {
        let When { cell, day, first, second, date_cell, time_cell } = When::of(self.table, row);
        if date_cell.is_empty() && day.is_none() && (time_cell.is_empty() || second.time.is_some()) {
            return Ok(None);
        }
        let zone_cell = self.table.cell(row, Holds::Zone);
        let date = day.and_then(|day| day.date(self.order, self.near));
        let (day, date) =
            day.zip(date).ok_or_else(|| format!("{} cannot be read as a date", quoted(cell)))?;
        if !is_plannable(date) {
            return Err(format!("{} is outside the years 2000 to 2100", quoted(cell)));
        }
        let zone = match second.zone.or(first.zone) {
            Some(zone) => zone,
            None if zone_cell.is_empty() => self.zone.clone(),
            None => dates::zone(zone_cell)
                .or_else(|| zones::find(zone_cell).ok())
                .ok_or_else(|| format!("{} is not a known time zone", quoted(zone_cell)))?,
        };
        self.near = date;
        if day.year.is_none() {
            warnings.push(format!("{} has no year, and is taken as {date}.", quoted(cell)));
        }
        if !day.falls_on(date) {
            warnings.push(format!("{} names the wrong weekday, and is taken as {date}.", quoted(cell)));
        }
        let mut time = second.time.or(first.time);
        let (holds, source, doubt) = match second.time {
            Some(_) => (Holds::Time, time_cell, second.doubt),
            None => (Holds::Date, date_cell, first.doubt),
        };
        if let Some(plain) = time
            && let Some(is_pm) = self.half_of_day(row)
        {
            let is_settled =
                plain.hour() > 12 || ["am", "pm"].iter().any(|half| source.to_lowercase().contains(half));
            if !is_settled {
                time = dates::in_half(plain, is_pm);
            } else if is_pm != (plain.hour() >= 12) {
                warnings
                    .push(format!("{} is kept, though the AM or PM beside it disagrees.", quoted(source)));
            }
        }
        let mut doubted = doubt.map(|_| holds);
        if let Some((doubt, time)) = doubt.zip(time) {
            warnings.push(format!("{} {doubt}, and is taken as {}.", quoted(source), spell_time(time)));
        }
        let is_the_date = second.day.and_then(|day| day.date(self.order, self.near)) == Some(date);
        if second.time.is_none() && !time_cell.is_empty() && !is_the_date {
            let instead = if time.is_some() { "the date’s own" } else { "the day’s posting slot" };
            warnings.push(format!("{} cannot be read as a time, so {instead} is used.", quoted(time_cell)));
            doubted = Some(Holds::Time);
        }
        Ok(Some(Wish { date, time, zone, doubted }))
    }

    /// Whether a column of its own says PM, or else AM.
    fn half_of_day(&self, row: &Row) -> Option<bool> {
        let cells = self
            .table
            .columns
            .iter()
            .filter(|column| column.is_spare)
            .map(|column| (column, row.cell(column.index)));
        // Under "Owner", PM is a person.
        let mut halves = cells.filter(|(column, cell)| {
            cell.len() < 5
                && (column.name.is_empty()
                    || is_among(&words_of(&column.name).concat(), "ampm amorpm meridiem period"))
        });
        halves.find_map(|(_, cell)| match words_of(cell).concat().as_str() {
            "am" => Some(false),
            "pm" => Some(true),
            _ => None,
        })
    }
}

/// "Time (Pacific)", "Time UK" or "Date (DD/MM/YYYY, CET)", but not "Time (Eastern Europe)".
fn zone_in_header(name: &str) -> Option<Arc<Zone>> {
    let words =
        name.split([' ', '(']).filter(|word| word.len() < 6 || !word.chars().all(char::is_alphabetic));
    let end = name.split_once(['(', '[']).or_else(|| name.rsplit_once(' ')).map(|(_, end)| end);
    end.into_iter().chain(words).find_map(dates::zone)
}

/// Whether a header's brackets hold more than a format.
fn may_name_zone(name: &str) -> bool {
    let formats = "d dd m mm mmm yy yyyy h hh ss am pm hour hours format optional required local";
    let is_other = |word: &String| word.chars().all(char::is_alphabetic) && !is_among(word, formats);
    name.split_once(['(', '[']).is_some_and(|(_, remark)| words_of(remark).iter().any(is_other))
}

/// A row's date cell and time cell, read.
struct When<'a> {
    date_cell: &'a str,
    time_cell: &'a str,
    first: Moment,
    second: Moment,
    /// The one that gives the day: the time cell only where the date cell is empty.
    cell: &'a str,
    day: Option<Day>,
}

impl<'a> When<'a> {
    fn of(table: &Table, row: &'a Row) -> Self {
        let [date_cell, time_cell] = [Holds::Date, Holds::Time].map(|holds| table.cell(row, holds));
        let first = dates::in_date_column(date_cell).unwrap_or_default();
        let second = dates::in_time_column(time_cell).unwrap_or_default();
        let (cell, day) = if date_cell.is_empty() { (time_cell, second.day) } else { (date_cell, first.day) };
        Self { date_cell, time_cell, first, second, cell, day }
    }
}

/// A row's number and its date cell.
type Example<'a> = (u32, &'a str);

fn cited((row, cell): &Example) -> String {
    format!("{} in row {row}", quoted(cell))
}

/// The first date that can only be read day first, only month first, and either way.
#[derive(Default)]
struct Evidence<'a> {
    day_first: Option<Example<'a>>,
    month_first: Option<Example<'a>>,
    doubtful: Option<Example<'a>>,
}

impl<'a> Evidence<'a> {
    fn in_table(table: &'a Table, near: NaiveDate) -> Self {
        let mut evidence = Self::default();
        for row in &table.rows {
            let When { cell, day, .. } = When::of(table, row);
            let Some(day) = day.filter(|day| day.is_open) else { continue };
            let fits = |day: Day, date| day.year.is_some() && day.falls_on(date);
            let kind = match (day.date(DayFirst, near), day.date(MonthFirst, near)) {
                (one, other) if one == other => continue,
                (Some(one), Some(other)) if fits(day, one) == fits(day, other) => &mut evidence.doubtful,
                (Some(one), Some(_)) if !fits(day, one) => &mut evidence.month_first,
                (Some(_), _) => &mut evidence.day_first,
                (None, _) => &mut evidence.month_first,
            };
            kind.get_or_insert((row.number, cell));
        }
        evidence
    }
}
