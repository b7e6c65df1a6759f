//! A sheet's cells as text. Only cells that hold something take memory.

use std::ops::RangeInclusive;

use sha2::{Digest, Sha256};

use crate::{
    plan::{Code, Error, Result},
    server::sheets::words::without_white_space,
    wire::sheets::ROWS,
};

pub const COLUMNS: usize = 256;
/// Titles and the header come on top of the rows of posts.
const SPARE_ROWS: usize = 100;

/// The bytes that a file may still turn into. Repeated, shared and merged cells multiply what it holds.
pub struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(160 * 1024 * 1024)
    }
}

pub fn too_much() -> Error {
    let message = "This file unpacks to more than an import can hold (about 150 MB of text, or ten million cells). \
        Save just the posts as CSV, or split them.";
    Code::TooLarge.because(message).at("file")
}

impl Budget {
    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(too_much)?;
        Ok(())
    }
}

#[derive(Clone, Default)]
pub struct Row {
    /// From 1, as a spreadsheet shows it.
    pub number: u32,
    text: String,
    /// Each cell's column, and where it starts and ends in `text`.
    cells: Vec<(u8, u32, u32)>,
    /// The columns of each merged cell that is more than one wide.
    pub spans: Vec<RangeInclusive<usize>>,
    pub asides: Vec<Aside>,
    /// By hand, or by a filter.
    pub is_hidden: bool,
}

/// What there is to say about a row beyond its cells.
#[derive(Clone)]
pub struct Aside {
    pub note: Option<String>,
    pub warning: String,
}

impl Row {
    pub fn set_aside(&mut self, note: Option<String>, warning: String) {
        self.asides.push(Aside { note, warning });
    }

    pub fn numbered(number: u32) -> Self {
        Self { number, ..Self::default() }
    }

    /// Leaves a cell that holds something alone. `false` if the column is past the limit.
    pub fn fill(&mut self, column: usize, cell: &str) -> bool {
        let start = self.text.len();
        let (Ok(column), Ok(start), Ok(end)) =
            (u8::try_from(column), u32::try_from(start), u32::try_from(start + cell.len()))
        else {
            return false;
        };
        if let Err(place) = self.cells.binary_search_by_key(&column, |(column, ..)| *column) {
            self.text.push_str(cell);
            self.cells.insert(place, (column, start, end));
        }
        true
    }

    /// With the white space around it.
    pub fn exact(&self, column: usize) -> &str {
        let found = self.cells.binary_search_by_key(&column, |(column, ..)| usize::from(*column));
        found.map_or("", |place| &self.text[self.cells[place].1 as usize..self.cells[place].2 as usize])
    }

    pub fn cell(&self, column: usize) -> &str {
        self.exact(column).trim()
    }

    pub fn only_cell(&self) -> Option<&str> {
        let mut cells = self.cells();
        cells.next().filter(|_| cells.next().is_none()).map(|(_, cell)| cell)
    }

    /// Of its cells and `more`. White space and empty columns do not count, since saving a file again changes them.
    pub fn digest<'a>(&'a self, more: impl IntoIterator<Item = &'a str>) -> String {
        let mut hash = Sha256::new();
        for cell in self.cells().map(|(_, cell)| cell).chain(more) {
            hash.update(without_white_space(cell));
            hash.update([0xff]);
        }
        hex::encode(&hash.finalize()[..12])
    }

    /// The cells that are not blank, from left to right.
    pub fn cells(&self) -> impl Iterator<Item = (usize, &str)> {
        let cells = self.cells.iter();
        cells
            .map(|(column, start, end)| {
                (usize::from(*column), self.text[*start as usize..*end as usize].trim())
            })
            .filter(|(_, cell)| !cell.is_empty())
    }
}

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// In order.
    pub rows: Vec<Row>,
    /// The limit at which reading stopped. It matters only if this is the sheet to import.
    pub excess: Option<Error>,
}

impl Sheet {
    /// Cells come row by row.
    pub fn put(&mut self, number: u32, column: usize, cell: &str, budget: &mut Budget) -> Result<()> {
        if cell.is_empty() || self.excess.is_some() {
            return Ok(());
        }
        budget.spend(cell.len() + size_of::<(u8, u32, u32)>())?;
        if self.rows.last().is_none_or(|row| row.number < number) {
            budget.spend(2 * size_of::<Row>())?;
            self.rows.push(Row::numbered(number));
        }
        if self.rows.len() > ROWS + SPARE_ROWS {
            self.excess = Some(Self::too_many_rows());
        } else if self.rows.last_mut().is_some_and(|row| !row.fill(column, cell)) {
            let message =
                format!("Row {number} has more than {COLUMNS} columns. Keep just those about posts.");
            self.excess = Some(Code::TooLarge.because(message).at("file"));
        }
        Ok(())
    }

    /// On that row, or the last before it.
    pub fn warn(&mut self, number: u32, warning: &str) {
        let after = self.rows.partition_point(|row| row.number <= number);
        if let Some(row) = self.rows[..after].last_mut() {
            row.set_aside(None, warning.to_owned());
        }
    }

    pub fn hide(&mut self, rows: RangeInclusive<u32>) {
        let first = self.rows.partition_point(|row| row.number < *rows.start());
        for row in self.rows[first..].iter_mut().take_while(|row| rows.contains(&row.number)) {
            row.is_hidden = true;
        }
    }

    pub fn too_many_rows() -> Error {
        let message = "An import can be at most 100,000 rows. Split the file, and import each part.";
        Code::TooLarge.because(message).at("file")
    }

    /// A merged cell counts for each row that it covers, unless that row holds nothing else.
    pub fn merge(
        &mut self,
        rows: RangeInclusive<u32>,
        columns: RangeInclusive<usize>,
        budget: &mut Budget,
    ) -> Result<()> {
        let Ok(first) = self.rows.binary_search_by_key(rows.start(), |row| row.number) else { return Ok(()) };
        let cell = self.rows[first].exact(*columns.start()).to_owned();
        if cell.is_empty() {
            return Ok(());
        }
        for row in self.rows[first..].iter_mut().take_while(|row| rows.contains(&row.number)) {
            budget.spend(cell.len() + 2 * size_of_val(&columns))?;
            row.fill(*columns.start(), &cell);
            if columns.start() < columns.end() && row.spans.len() < COLUMNS {
                row.spans.push(columns.clone());
            }
        }
        Ok(())
    }
}
