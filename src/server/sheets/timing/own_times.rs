//! The columns that give an account its own time.

use chrono::{NaiveDate, Timelike};

use super::{Timing, Wish};
use crate::{
    plan::calendar::spell_time,
    server::sheets::{columns::Column, dates, files::Row, reading::quoted},
    wire::sheets::Holds,
};

impl Timing<'_> {
    /// A row with no other time goes out at the earliest of them. Returns the columns whose cells found no place.
    pub fn add_own_times(
        &self,
        row: &Row,
        mut wish: Option<&mut Wish>,
        is_exact: bool,
        warnings: &mut Vec<String>,
    ) -> Vec<&Column> {
        let mut unused = Vec::new();
        for column in &self.table.columns {
            let Holds::OwnTime(account) = column.holds else { continue };
            let cell = self.table.cell(row, column.holds);
            if cell.is_empty() {
                continue;
            }
            let Some(wish) = &mut wish else {
                unused.push(column);
                continue;
            };
            // Our own export gives a day where a change of the team's zone has moved the time off the post's.
            let dated =
                cell.split_once(' ').and_then(|(day, time)| Some((day.parse::<NaiveDate>().ok()?, time)));
            let (day, time_cell) = dated.unwrap_or((wish.date, cell));
            let moment = dates::in_time_column(time_cell).unwrap_or_default();
            let is_jotted = !is_exact && !moment.has_half && !time_cell.starts_with('0');
            let afternoon = moment.time.filter(|time| is_jotted && (1..=5).contains(&time.hour()));
            let time = afternoon.and_then(|time| dates::in_half(time, true)).or(moment.time);
            let at = time
                .map(|time| moment.zone.as_ref().unwrap_or(&wish.zone).read(day.and_time(time)).earliest());
            let home_day = |at| self.team.zone.local(at).date();
            let Some((time, at)) = time.zip(at).filter(|(time, at)| {
                is_exact || home_day(*at) == home_day(wish.at(wish.time.unwrap_or(*time)))
            }) else {
                warnings
                    .push(format!("{} is no time on the post’s day, and goes to the notes.", quoted(cell)));
                unused.push(column);
                continue;
            };
            wish.own.insert(account, at);
            if let Some(doubt) = afternoon.map(|_| "has no AM or PM").or(moment.doubt) {
                warnings.push(format!("{} {doubt}, and is taken as {}.", quoted(cell), spell_time(time)));
            }
        }
        if let Some(wish) = wish.filter(|wish| wish.time.is_none()) {
            wish.time = wish.own.values().min().map(|at| wish.zone.local(*at).time());
        }
        unused
    }
}
