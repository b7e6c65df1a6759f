//! When each row goes out. The order of day and month is decided from the whole column.

use std::sync::Arc;

use chrono::{NaiveDate, NaiveTime};

use super::{
    cells,
    dates::{self, Day},
    files::Row,
    quoted,
    table::Table,
};
use crate::{
    plan::{
        Error, Instant, Result, Team, Zone,
        calendar::is_plannable,
        sheets::{
            Choices,
            DateOrder::{self, DayFirst, MonthFirst},
            Holds, Layout,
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
}

impl<'a> Timing<'a> {
    pub fn of(
        table: &'a Table,
        choices: &Choices,
        team: &'a Team,
        now: Instant,
        layout: &mut Layout,
    ) -> Result<Self> {
        let names =
            || table.holding(Holds::Time).chain(table.holding(Holds::Date)).map(|column| &column.name);
        let named_zone = || names().flat_map(|name| name.split([' ', '('])).find_map(dates::zone);
        let chosen_zone = choices.zone.as_deref().map(zones::find).transpose()?;
        let zone = chosen_zone.or_else(named_zone).unwrap_or_else(|| team.zone.clone());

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
        let [date_cell, time_cell, zone_cell] = [Holds::Date, Holds::Time, Holds::Zone]
            .map(|holds| self.table.cell(row, holds))
            .map(|cell| if cells::is_placeholder(cell) { "" } else { cell });
        let first = dates::in_date_column(date_cell).unwrap_or_default();
        let second = dates::in_time_column(time_cell).unwrap_or_default();
        let (cell, day) = match (date_cell, second.day) {
            ("", None) if time_cell.is_empty() || second.time.is_some() => return Ok(None),
            ("", day) => (time_cell, day),
            _ => (date_cell, first.day),
        };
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
        let time = second.time.or(first.time);
        if time.is_none() && second.day.is_none() && !time_cell.is_empty() {
            warnings.push(format!(
                "{} cannot be read as a time, so the day’s posting slot is used.",
                quoted(time_cell)
            ));
        }
        Ok(Some(Wish { date, time, zone }))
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
            let (cell, moment) = match (table.cell(row, Holds::Date), table.cell(row, Holds::Time)) {
                ("", cell) => (cell, dates::in_time_column(cell)),
                (cell, _) => (cell, dates::in_date_column(cell)),
            };
            let Some(day) = moment.and_then(|moment| moment.day).filter(|day| day.is_open) else { continue };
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
