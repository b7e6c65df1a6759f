//! Spreadsheets in, and spreadsheets and calendars out. No database and no clock.
//!
//! A file becomes sheets of text cells (`files`), a sheet a table with known columns (`table`), each row a line
//! (`lines`), and the lines that the plan does not have yet become posts (`posts`).

pub mod calendar;
mod cells;
mod columns;
mod dates;
pub mod export;
mod files;
mod headers;
mod labels;
mod lines;
mod names;
mod posts;
mod table;
mod targets;
#[cfg(test)]
mod tests;
mod timing;

pub use labels::Spellings;
pub use lines::Line;
pub use posts::Incoming;

use crate::plan::{
    Instant, Result, Team,
    sheets::{Choices, Layout, Remark},
};

/// What a file says.
#[derive(Default)]
pub struct Reading {
    pub layout: Layout,
    pub lines: Vec<Line>,
    pub skipped: Vec<Remark>,
    pub warnings: Vec<Remark>,
    /// Each row's kinship, kept for when the lines imported before have been taken out.
    kinships: Vec<(u32, String)>,
}

pub fn read(file: &[u8], choices: &Choices, team: &Team, now: Instant) -> Result<Reading> {
    let mut reading = Reading::default();
    let sheet = table::choose(files::open(file)?, choices, &mut reading)?;
    let table = table::Table::in_sheet(sheet, choices, &team.settings, &mut reading)?;
    if reading.layout.question.is_none() {
        let timing = timing::Timing::of(&table, choices, team, now, &mut reading)?;
        if reading.layout.question.is_none() {
            lines::read(&table, timing, choices, &mut reading)?;
        }
    }
    Ok(reading)
}

fn about_row(row: u32, message: impl Into<String>) -> Remark {
    Remark { row: Some(row), message: message.into() }
}

fn about_file(message: impl Into<String>) -> Remark {
    Remark { row: None, message: message.into() }
}

/// At most `most` characters of `text`, the last of them an ellipsis if there was more.
fn shortened(text: &str, most: usize) -> String {
    match text.chars().nth(most) {
        Some(_) => text.chars().take(most - 1).chain(['…']).collect(),
        None => text.to_owned(),
    }
}

/// A cell as a message cites it: short, on one line, and with nothing that a terminal would obey.
fn quoted(cell: &str) -> String {
    format!("“{}”", shortened(cell.trim(), 40).replace(char::is_control, " "))
}
