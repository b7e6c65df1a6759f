//! Finds the table of posts: on which sheet, under which header, and which rows are only decoration.

use super::{
    accounts::Roster,
    cells,
    columns::{self, Column},
    files::{Row, Sheet},
    headers::{self, TOP_ROWS, is_wall_calendar, likeness, under_one_header},
    memory::{Memory, Recalled},
    reading::{Reading, first_few, quoted, refusal},
};
use crate::{
    plan::{Error, Result, Role, Settings},
    wire::sheets::{Choices, Holds, ROWS},
};

pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
    /// The lines of one cell above the header, the nearest first, and then the sheet's name.
    pub captions: Vec<String>,
    pub recalled: Recalled,
}

pub fn choose(mut sheets: Vec<Sheet>, choices: &Choices, reading: &mut Reading) -> Result<Sheet> {
    for sheet in &mut sheets {
        sheet.rows.retain(|row| row.cells().next().is_some());
    }
    sheets.retain(|sheet| !sheet.rows.is_empty() || sheet.excess.is_some());
    let list = |names: Vec<&str>| first_few(names.into_iter().map(quoted));
    let index = match &choices.sheet {
        Some(name) => {
            let found = sheets
                .iter()
                .position(|sheet| sheet.name.trim().to_lowercase() == name.trim().to_lowercase());
            found.ok_or_else(|| {
                let known = list(sheets.iter().map(|sheet| sheet.name.as_str()).collect());
                Error::invalid("sheet", format!("There is no sheet {}. There are: {known}.", quoted(name)))
            })?
        }
        None => {
            let fit = |sheet: &Sheet| {
                let (known, dated, width) = likeness(&sheet.rows);
                (known > 0 && !is_wall_calendar(&sheet.rows), !sheet.is_hidden, known, dated, width)
            };
            let fits: Vec<_> = sheets.iter().map(fit).collect();
            let best = (0..fits.len()).rev().max_by_key(|index| fits[*index]);
            let best = best.ok_or_else(|| refusal("There is nothing in this file."))?;
            let others = (0..fits.len()).filter(|index| *index != best && fits[*index].0);
            let others = list(others.map(|index| sheets[index].name.as_str()).collect());
            if !others.is_empty() {
                let name = quoted(&sheets[best].name);
                reading.note(format!("Only the sheet {name} is read. Others may hold posts too: {others}."));
            }
            best
        }
    };
    reading.layout.sheets =
        sheets.iter().map(|sheet| sheet.name.clone()).filter(|name| !name.is_empty()).collect();
    let sheet = sheets.swap_remove(index);
    reading.layout.sheet.clone_from(&sheet.name);
    sheet.excess.clone().map_or(Ok(sheet), Err)
}

impl Table {
    /// Leaves the choices that apply, remembered or made, in the reading's layout.
    pub fn in_sheet(
        sheet: Sheet,
        choices: &Choices,
        earlier: &[(i64, Memory)],
        settings: &Settings,
        role: Role,
        reading: &mut Reading,
    ) -> Result<(Self, Memory, Roster)> {
        let mut rows = sheet.rows;
        let (start, has_header) = start_of_table(&rows)?;
        let above: Vec<Row> = rows.drain(..start).collect();
        for row in above.iter() {
            reading.leave_out(row.number, "It is above the table.");
        }
        let captions = above.iter().rev().filter_map(Row::only_cell).map(str::to_owned).chain([sheet.name]);
        let header = if has_header { rows.remove(0) } else { Row::default() };
        if rows.len() > ROWS {
            return Err(Sheet::too_many_rows());
        }
        let rows = under_one_header(&header, rows, reading);
        let memory = Memory::of(&header, &rows);
        let mut recalled = memory.recall(&rows, earlier);
        if choices.fresh {
            recalled.choices = Choices::default();
        }
        recalled
            .choices
            .columns
            .retain(|_, holds| holds.account().is_none_or(|key| settings.has_account(key)));
        recalled
            .choices
            .left_out
            .retain(|label| !choices.networks.keys().any(|name| name.eq_ignore_ascii_case(label)));
        // A remembered date order waits until the dates have been seen to leave it open.
        let before = Choices { dates: None, ..recalled.choices.clone() };
        reading.layout.is_remembered = before != Choices::default();
        reading.layout.choices = Choices {
            zone: choices.zone.clone().or(before.zone),
            networks: before.networks.into_iter().chain(choices.networks.clone()).collect(),
            left_out: &before.left_out | &choices.left_out,
            ..choices.clone()
        };
        let mut roster = Roster::new(settings, &reading.layout.choices, role, rows.iter().chain([&header]))?;
        let columns =
            columns::of(&header, &rows, before.columns.iter().chain(&choices.columns), &mut roster, reading)?;
        if rows.is_empty() && reading.layout.question.is_none() {
            return Err(refusal("There is a header, but no row under it."));
        }
        Ok((Self { columns, rows, captions: captions.collect(), recalled }, memory, roster))
    }

    pub fn has(&self, holds: Holds) -> bool {
        self.holding(holds).next().is_some()
    }

    pub fn is_one_column(&self) -> bool {
        self.columns.len() == 1
    }

    /// Whether a row has a title or copy, and is not just a heading in that column.
    pub fn is_filled(&self, row: &Row) -> bool {
        let is_alone = row.only_cell().is_some();
        let counts = |column: &&Column| column.holds.is_copy() || (column.holds == Holds::Title && !is_alone);
        let mut cells = self.columns.iter().filter(counts).map(|column| row.cell(column.index));
        cells.any(|cell| !(cell.is_empty() || (is_alone && cells::is_banner(cell))))
    }

    pub fn holding(&self, holds: Holds) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| column.holds == holds)
    }

    pub fn is_past_header(&self, column: &Column) -> bool {
        self.columns
            .iter()
            .rfind(|column| !column.name.is_empty())
            .is_some_and(|last| last.index < column.index)
    }

    /// Empty for a placeholder or a formula error.
    pub fn cell<'a>(&self, row: &'a Row, holds: Holds) -> &'a str {
        let cell = self.exact(row, holds).trim();
        if cells::is_placeholder(cell) || cells::is_error(cell) { "" } else { cell }
    }

    /// As it was typed. One cell merged across several accounts' columns is the copy for each.
    pub fn exact<'a>(&self, row: &'a Row, holds: Holds) -> &'a str {
        let Some(column) = self.holding(holds).next() else { return "" };
        let is_copy = |index: usize| {
            self.columns.iter().any(|other| other.index == index && matches!(other.holds, Holds::Copy(_)))
        };
        let span = row.spans.iter().find(|span| span.contains(&column.index));
        let span = span.filter(|span| is_copy(*span.start()) && is_copy(column.index));
        row.exact(span.map_or(column.index, |span| *span.start()))
    }
}

/// The table's first row, and whether that is a header.
fn start_of_table(rows: &[Row]) -> Result<(usize, bool)> {
    if is_wall_calendar(rows) {
        return Err(refusal(
            "This sheet is laid out as a wall calendar, with a column for each day. An import needs a row for \
             each post: list the posts on another sheet, under headers such as Date, Time, Network and Copy.",
        ));
    }
    if let Some((index, _)) = headers::find(rows) {
        return Ok((index, true));
    }
    if rows.iter().take(TOP_ROWS).flat_map(Row::cells).any(|(_, cell)| cell.contains('\0')) {
        return Err(refusal("This is not a spreadsheet. Give a CSV, TSV, XLSX or ODS file."));
    }
    let first = rows.iter().take(TOP_ROWS).position(|row| row.cells().count() > 1).unwrap_or(0);
    Ok((first, rows.get(first).is_some_and(|row| !headers::is_dated(row))))
}
