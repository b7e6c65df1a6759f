//! Spreadsheets in, and spreadsheets and calendars out. No database and no clock.
//!
//! A file becomes sheets of text cells (`files`), a sheet a table (`table`) with known columns (`columns`), each row
//! a line (`lines`), and the lines posts (`posts`). `again` tells which of those an earlier import has made.

mod addresses;
pub mod again;
mod blocks;
pub mod calendar;
mod cells;
mod columns;
mod dates;
pub mod export;
mod files;
mod headers;
mod labels;
mod lines;
mod memory;
mod names;
mod posts;
mod reading;
mod status;
mod table;
mod targets;
#[cfg(test)]
mod tests;
mod timing;
mod words;

pub use labels::Spellings;
pub use memory::Memory;
pub use posts::Incoming;
pub use reading::Reading;

use crate::{
    plan::{Instant, Result, Team},
    wire::sheets::Choices,
};

/// What a file says. There are no posts while the reading has a question.
pub struct Read {
    pub reading: Reading,
    pub posts: Vec<Incoming>,
    pub scope: again::Scope,
    pub memory: Memory,
}

/// `earlier` holds the positions and memories of earlier imports, the latest first.
pub fn read(
    file: &[u8],
    choices: &Choices,
    earlier: &[(i64, Memory)],
    team: &Team,
    now: Instant,
) -> Result<Read> {
    let (mut reading, mut posts) = (Reading::default(), Vec::new());
    let sheet = table::choose(files::open(file, headers::likeness)?, choices, &mut reading)?;
    let (table, mut memory) = table::Table::in_sheet(sheet, choices, earlier, &team.settings, &mut reading)?;
    if reading.layout.question.is_none() {
        let blocks = blocks::of(&table, &mut reading);
        let timing = timing::Timing::of(&table, &blocks, team, now, &mut reading)?;
        if reading.layout.question.is_none() {
            let lines = lines::read(&table, &blocks, timing, &mut reading)?;
            posts = posts::of(lines, team, now);
        }
    }
    memory.choices = reading.layout.choices.clone();
    memory.networks = posts.iter().flat_map(|new| new.post.content.accounts()).collect();
    Ok(Read { reading, posts, scope: again::Scope::of(table, &memory.networks), memory })
}
