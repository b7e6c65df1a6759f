//! Finds the table of posts: on which sheet, under which header, and which rows are only decoration.

use std::collections::HashSet;

use super::{
    Reading, about_file, about_row, cells,
    columns::{self, Column},
    dates,
    files::{Row, Sheet, refusal},
    headers::under_one_header,
    names, quoted,
};
use crate::plan::{
    Error, Result, Settings,
    sheets::{Choices, Holds, ROWS},
};

/// How far down a header is looked for.
const TOP_ROWS: usize = 50;

pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

/// How much rows look like posts: by their header, or else by their dates, or else by being a table at all.
pub fn likeness(rows: &[Row]) -> (usize, usize, usize) {
    let top = || rows.iter().take(TOP_ROWS);
    let header = header(rows).filter(|(index, _)| index + 1 < rows.len());
    let width = top().take(3).map(|row| row.cells().count()).max();
    (
        header.map_or(0, |(_, known)| known),
        top().filter(|row| starts_with_date(row)).count(),
        width.unwrap_or(0),
    )
}

fn starts_with_date(row: &Row) -> bool {
    row.cells().count() > 1 && row.cells().next().is_some_and(|(_, cell)| dates::is_date(cell))
}

/// The first row with the most known column names, and how many that is.
fn header(rows: &[Row]) -> Option<(usize, usize)> {
    let top = &rows[..rows.len().min(TOP_ROWS)];
    let is_one_column = top.iter().all(|row| row.cells().count() < 2);
    let known = |(index, row): (usize, &Row)| {
        let held: HashSet<Holds> = row.cells().filter_map(|(_, name)| Some(names::column(name)?.0)).collect();
        let has_copy = held.iter().any(|holds| matches!(holds, Holds::Text | Holds::Copy(_)));
        let is_first_wide = row.cells().count() > 1 && top[..index].iter().all(|row| row.cells().count() < 2);
        let is_enough = held.len() > 1 || (has_copy && (is_one_column || is_first_wide));
        (is_enough && !starts_with_date(row)).then_some((index, held.len()))
    };
    top.iter().enumerate().filter_map(known).rev().max_by_key(|(_, known)| *known)
}

pub fn choose(mut sheets: Vec<Sheet>, choices: &Choices, reading: &mut Reading) -> Result<Sheet> {
    for sheet in &mut sheets {
        sheet.rows.retain(|row| row.cells().next().is_some());
    }
    sheets.retain(|sheet| !sheet.rows.is_empty() || sheet.excess.is_some());
    let list = |names: Vec<&str>| names.into_iter().take(24).map(quoted).collect::<Vec<_>>().join(", ");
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
                (known > 0, !sheet.is_hidden, known, dated, width)
            };
            let fits: Vec<_> = sheets.iter().map(fit).collect();
            let best = (0..fits.len()).rev().max_by_key(|index| fits[*index]);
            let best = best.ok_or_else(|| refusal("There is nothing in this file."))?;
            let others = (0..fits.len()).filter(|index| *index != best && fits[*index].0);
            let others = list(others.map(|index| sheets[index].name.as_str()).collect());
            if !others.is_empty() {
                let name = quoted(&sheets[best].name);
                let message = format!("Only the sheet {name} is read. Others may hold posts too: {others}.");
                reading.warnings.push(about_file(message));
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
    pub fn in_sheet(
        sheet: Sheet,
        choices: &Choices,
        settings: &Settings,
        reading: &mut Reading,
    ) -> Result<Self> {
        let mut rows = sheet.rows;
        let (start, has_header) = match header(&rows) {
            Some((index, _)) => (index, true),
            None if rows.iter().take(TOP_ROWS).flat_map(Row::cells).any(|(_, cell)| cell.contains('\0')) => {
                return Err(refusal("This is not a spreadsheet. Give a CSV, TSV, XLSX or ODS file."));
            }
            None => {
                let first = rows.iter().take(TOP_ROWS).position(|row| row.cells().count() > 1).unwrap_or(0);
                (first, rows.get(first).is_some_and(|row| !row.cells().any(|(_, cell)| dates::is_date(cell))))
            }
        };
        reading
            .skipped
            .extend(rows.drain(..start).map(|row| about_row(row.number, "It is above the table.")));
        let header = if has_header { rows.remove(0) } else { Row::default() };
        if rows.len() > ROWS {
            return Err(Sheet::too_many_rows());
        }
        let rows = under_one_header(&header, rows, reading);
        let columns = columns::of(&header, &rows, choices, settings, reading)?;
        if rows.is_empty() && reading.layout.question.is_none() {
            return Err(refusal("There is a header, but no row under it."));
        }
        Ok(Self { columns, rows })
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

    /// As it was typed. One cell merged across several networks' columns is the copy for each.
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
