//! When each row goes out.

mod habits;
mod own_times;
mod when;

use std::{collections::BTreeMap, sync::Arc};

use chrono::{Datelike, NaiveDate, NaiveTime, Timelike};
use habits::Habits;
use when::When;

use super::{
    blocks::Block,
    dates,
    files::Row,
    reading::{Reading, quoted},
    table::Table,
    words::{is_among, words_of},
};
use crate::{
    plan::{
        AccountKey, Instant, Result, Team, Zone,
        calendar::{is_plannable, shifted, spell_time},
    },
    server::zones,
    wire::sheets::Holds,
};

pub struct Timing<'a> {
    table: &'a Table,
    pub team: &'a Team,
    now: Instant,
    /// For rows that name none.
    zone: Arc<Zone>,
    /// One for each of the table's rows.
    whens: Vec<When<'a>>,
    habits: Habits,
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
    /// From the accounts' own columns.
    pub own: BTreeMap<AccountKey, Instant>,
}

impl Wish {
    pub fn at(&self, time: NaiveTime) -> Instant {
        self.zone.read(self.date.and_time(time)).earliest()
    }
}

impl<'a> Timing<'a> {
    pub fn of(
        table: &'a Table,
        blocks: &[Block<'a>],
        team: &'a Team,
        now: Instant,
        reading: &mut Reading,
    ) -> Result<Self> {
        let names =
            || table.holding(Holds::Time).chain(table.holding(Holds::Date)).map(|column| &column.name);
        let find = |name: &str| zones::find(name).or_else(|error| dates::zone(name).ok_or(error));
        let chosen_zone = reading.layout.choices.zone.as_deref().map(find).transpose()?;
        let zone =
            chosen_zone.or_else(|| names().find_map(|name| zone_in_header(name))).unwrap_or_else(|| {
                for name in names().filter(|name| may_name_zone(name)) {
                    let home = &team.zone.name;
                    reading.note(format!(
                        "{} names no known time zone, so times are read in {home}.",
                        quoted(name)
                    ));
                }
                team.zone.clone()
            });
        reading.layout.zone =
            if zone.name.is_empty() { dates::spell_offset(zone.offset(now)) } else { zone.name.clone() };

        let whens: Vec<When> =
            table.rows.iter().zip(blocks).map(|(row, block)| When::of(table, row, block)).collect();
        if whens.iter().all(|when| when.day.is_none()) && table.columns.len() > 2 && !table.has(Holds::Id) {
            reading.note("No dates were found, so every post is a draft.");
        }
        let today = team.today(now);
        let habits = Habits::of(table, &whens, today, &mut reading.layout);
        let mut with_year = whens.iter().filter_map(|when| when.day).filter(|day| day.year.is_some());
        let near = with_year
            .find_map(|day| habits.date(day, today).filter(|date| is_plannable(*date)))
            .unwrap_or(today);
        Ok(Self { table, team, now, zone, whens, habits, near })
    }

    /// A post without a time is still to go out until its day has ended.
    pub fn has_passed(&self, wish: &Wish) -> bool {
        match wish.time {
            Some(time) => wish.at(time) < self.now,
            None => wish.date < self.team.today(self.now),
        }
    }

    /// `Err` says why the row's date cannot be used. Lesser doubts go to `warnings`.
    pub fn wish(&mut self, index: usize, warnings: &mut Vec<String>) -> Result<Option<Wish>, String> {
        let row = &self.table.rows[index];
        let When { cell, day, first, second, date_cell, time_cell, .. } = self.whens[index].clone();
        if date_cell.is_empty() && day.is_none() && (time_cell.is_empty() || second.time.is_some()) {
            if !time_cell.is_empty() && self.table.has(Holds::Date) {
                return Err("It has a time but no date".to_owned());
            }
            return Ok(None);
        }
        let zone_cell = self.table.cell(row, Holds::Zone);
        let date = day.and_then(|day| self.habits.date(day, self.near));
        let (day, date) =
            day.zip(date).ok_or_else(|| format!("{} cannot be read as a date", quoted(cell)))?;
        if !is_plannable(date) {
            return Err(format!("{} is outside the years 2000 to 2100", quoted(cell)));
        }
        let date = if self.table.cell(row, Holds::Date).is_empty() && !date_cell.is_empty() {
            self.on_its_own_weekday(row, date, warnings)
        } else {
            date
        };
        let zone = match second.zone.or(first.zone) {
            Some(zone) => zone,
            None if zone_cell.is_empty() => self.zone.clone(),
            None => dates::zone(zone_cell)
                .or_else(|| zones::find(zone_cell).ok())
                .ok_or_else(|| format!("{} is not a known time zone", quoted(zone_cell)))?,
        };
        self.near = date;
        if self.habits.is_swapped(day) {
            warnings.push(format!(
                "The spreadsheet seems to have taken the day for the month in {}, so it is read as {date}.",
                quoted(cell)
            ));
        }
        if day.year.is_none() {
            warnings.push(format!("{} has no year, and is taken as {date}.", quoted(cell)));
        }
        if !day.falls_on(date) && date_cell == self.table.cell(row, Holds::Date) {
            warnings.push(format!("{} names the wrong weekday, and is taken as {date}.", quoted(cell)));
        }
        let mut time = second.time.or(first.time);
        let (holds, source, mut doubt, has_half) = match second.time {
            Some(_) => (Holds::Time, time_cell, second.doubt, second.has_half),
            None => (Holds::Date, date_cell, first.doubt, first.has_half),
        };
        if let Some((plain, is_pm)) = time.zip(self.half_of_day(row)) {
            if plain.hour() <= 12 && !has_half {
                time = dates::in_half(plain, is_pm);
            } else if is_pm != (plain.hour() >= 12) {
                warnings
                    .push(format!("{} is kept, though the AM or PM beside it disagrees.", quoted(source)));
            }
        } else if let Some(afternoon) = self.habits.afternoon(&self.whens[index]) {
            (time, doubt) = (Some(afternoon), Some("stands among daytime posts"));
        }
        let mut doubted = doubt.map(|_| holds);
        if let Some((doubt, time)) = doubt.zip(time) {
            warnings.push(format!("{} {doubt}, and is taken as {}.", quoted(source), spell_time(time)));
        }
        let is_the_date = second.day.and_then(|day| self.habits.date(day, self.near)) == Some(date);
        if second.time.is_none() && !time_cell.is_empty() && !is_the_date {
            let instead = if time.is_some() { "the date’s own" } else { "the day’s posting slot" };
            warnings.push(format!("{} cannot be read as a time, so {instead} is used.", quoted(time_cell)));
            doubted = Some(Holds::Time);
        }
        Ok(Some(Wish { date, time, zone, doubted, own: BTreeMap::new() }))
    }

    /// A row that takes its date from above may name a later day of that week in a column of weekdays.
    fn on_its_own_weekday(&self, row: &Row, date: NaiveDate, warnings: &mut Vec<String>) -> NaiveDate {
        let mut cells =
            self.table.columns.iter().filter(|column| column.is_spare).map(|column| row.cell(column.index));
        let named = cells.find_map(|cell| dates::weekday(&cell.get(..cell.len().min(12))?.to_lowercase()));
        let own = shifted(date, named.map_or(0, |weekday| weekday.days_since(date.weekday())).into());
        if own != date {
            warnings.push(format!("It names only a weekday, and is taken as {own}."));
        }
        own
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
