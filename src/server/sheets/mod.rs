//! Spreadsheets in, and spreadsheets and calendars out. No database and no clock.
//!
//! A file becomes sheets of text cells (`files`), a sheet a table (`table`) with known columns (`columns`), each row
//! a line (`lines`), and the lines posts (`posts`). `accounts` tells whom they are for, and `again` which of them an
//! earlier import has made.

mod accounts;
mod addresses;
pub mod again;
mod blocks;
pub mod calendar;
mod cells;
mod columns;
mod dates;
pub mod export;
mod exported;
mod families;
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
mod vocabulary;
mod words;

pub use labels::Spellings;
pub use memory::Memory;
pub use posts::Incoming;
pub use reading::Reading;

use crate::{
    plan::{Instant, Result, Role, Team},
    wire::sheets::{Addition, Choices, Holds},
};

/// What a file says. There are no posts while the reading has a question.
pub struct Read {
    pub reading: Reading,
    pub posts: Vec<Incoming>,
    pub scope: again::Scope,
    pub memory: Memory,
    /// The accounts to add or turn on, should a post need them.
    pub accounts: Vec<Addition>,
    /// With those accounts.
    pub team: Team,
    pub is_our_export: bool,
}

/// `earlier` holds the positions and memories of earlier imports, the latest first. `role` is the importer's.
pub fn read(
    file: &[u8],
    choices: &Choices,
    earlier: &[(i64, Memory)],
    team: &Team,
    role: Role,
    now: Instant,
) -> Result<Read> {
    let (mut reading, mut posts) = (Reading::default(), Vec::new());
    let sheet = table::choose(files::open(file, headers::likeness)?, choices, &mut reading)?;
    let (table, mut memory, mut roster) =
        table::Table::in_sheet(sheet, choices, earlier, &team.settings, role, &mut reading)?;
    if reading.layout.question.is_none() {
        let blocks = blocks::of(&table, &mut reading);
        let timing = timing::Timing::of(&table, &blocks, team, now, &mut reading)?;
        if reading.layout.question.is_none() {
            let lines = lines::read(&table, &blocks, timing, &mut roster, &mut reading)?;
            posts = posts::of(lines, team, now);
        }
    }
    memory.choices = reading.layout.choices.clone();
    memory.accounts = posts.iter().flat_map(|new| new.post.content.accounts()).collect();
    (reading.layout.named_accounts, reading.layout.off) = (roster.named, roster.off);
    Ok(Read {
        reading,
        posts,
        accounts: roster.additions.into_values().collect(),
        team: Team { settings: roster.settings, ..team.clone() },
        is_our_export: table.has(Holds::Id),
        scope: again::Scope::of(table, &memory.accounts),
        memory,
    })
}
