//! A row's date cell and time cell, read.

use crate::{
    server::sheets::{
        blocks::Block,
        dates::{self, Day, Moment},
        files::Row,
        table::Table,
    },
    wire::sheets::Holds,
};

#[derive(Clone)]
pub struct When<'a> {
    pub row: u32,
    /// The row's own, or its block's.
    pub date_cell: &'a str,
    pub time_cell: &'a str,
    pub first: Moment,
    pub second: Moment,
    /// The one that gives the day: the time cell only where the date cell is empty.
    pub cell: &'a str,
    pub day: Option<Day>,
}

impl<'a> When<'a> {
    pub fn of(table: &Table, row: &'a Row, block: &Block<'a>) -> Self {
        let date_cell = if block.date.is_empty() { table.cell(row, Holds::Date) } else { block.date };
        let time_cell = table.cell(row, Holds::Time);
        let first = dates::in_date_column(date_cell).unwrap_or_default();
        let second = dates::in_time_column(time_cell).unwrap_or_default();
        let (cell, day) = if date_cell.is_empty() { (time_cell, second.day) } else { (date_cell, first.day) };
        Self { row: row.number, date_cell, time_cell, first, second, cell, day }
    }
}
