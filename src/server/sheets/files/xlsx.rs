//! Excel workbooks, read cell by cell so that a far-flung cell costs nothing.

use std::{borrow::Cow, io::Cursor};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};

use super::{
    archive::{Archive, damaged},
    grid::{Budget, Sheet, too_much},
    links,
    outline::{self, Outline},
};
use crate::plan::Result;

const SHEETS: usize = 200;
const CELLS: usize = 20_000_000;

pub fn read(file: &[u8], archive: &mut Archive) -> Result<Vec<Sheet>> {
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let (mut sheets, mut budget, mut seen) = (Vec::new(), Budget::default(), 0);
    let (tabs, parts) = (workbook.sheets_metadata().to_vec(), outline::parts(archive)?);
    for tab in tabs.into_iter().filter(|tab| tab.typ == SheetType::WorkSheet) {
        let mut sheet =
            Sheet { name: tab.name, is_hidden: tab.visible != SheetVisible::Visible, ..Sheet::default() };
        let outline = Outline::of(archive, &parts, &sheet.name)?;
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while sheet.excess.is_none()
            && let Some(cell) = cells.next_cell_with_formula().map_err(damaged)?
            && cell.pos.0 < outline.last_filled_row
        {
            let (row, column, formula) =
                (cell.pos.0.saturating_add(1), cell.pos.1 as usize, cell.formula.unwrap_or_default());
            sheet.put(row, column, &shown(&cell.value), &mut budget)?;
            if let Some(target) = links::in_formula(&formula) {
                sheet.keep_link(row, column, &target, &mut budget)?;
            }
            // Cells can share one long formula, which is spelled out for each.
            seen += 1 + formula.len() / 32;
            if seen > CELLS {
                return Err(too_much());
            }
        }
        let is_struck = |style: usize| {
            cells
                .styles()
                .get(style)
                .and_then(|style| style.font.as_ref())
                .is_some_and(|font| font.strikethrough)
        };
        for (row, _) in outline.styles.iter().filter(|(_, style)| is_struck(*style)) {
            // People strike out what is done as well as what is dropped.
            sheet.warn(*row, "It is struck through in the sheet, and comes in all the same.");
        }
        drop(cells);
        for rows in outline.hidden_rows {
            sheet.hide(rows);
        }
        if sheet.excess.is_none() && outline.has_merges {
            for merged in workbook.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)? {
                let ((top, left), (bottom, right)) = (merged.start, merged.end);
                let rows = top.saturating_add(1)..=bottom.saturating_add(1);
                sheet.merge(rows, left as usize..=right as usize, &mut budget)?;
            }
        }
        if sheet.excess.is_none() && outline.has_links {
            for link in workbook.hyperlinks_by_sheet_name(&sheet.name).map_err(damaged)? {
                let ((row, column), place) =
                    (link.range.start, link.location.map(|place| format!("#{place}")));
                let target = link.target.unwrap_or_default() + &place.unwrap_or_default();
                sheet.keep_link(row.saturating_add(1), column as usize, &target, &mut budget)?;
            }
        }
        sheets.push(sheet);
        if sheets.len() > SHEETS {
            return Err(too_much());
        }
    }
    Ok(sheets)
}

fn shown<'a>(value: &'a DataRef) -> Cow<'a, str> {
    match value {
        DataRef::SharedString(text) => Cow::Borrowed(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.into(),
        DataRef::Int(number) => number.to_string().into(),
        DataRef::Float(number) => number.to_string().into(),
        DataRef::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.into(),
        DataRef::DateTime(moment) => spelled(moment).into(),
        DataRef::Error(error) => error.to_string().into(),
        DataRef::Empty => "".into(),
    }
}

/// Excel counts days: a whole number is a date, and less than one a time of day. The hour gets no leading zero,
/// which would say that it is on a 24-hour clock.
fn spelled(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if !(0.0..1e6).contains(&days) {
        return days.to_string();
    }
    // Sums of times fall a hair short of the minute.
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    let short = u32::from(second == 59 && milli >= 500);
    let minutes = (u32::from(hour) * 60 + u32::from(minute) + short).min(24 * 60 - 1);
    let (date, time) =
        (format!("{year}-{month:02}-{day:02}"), format!("{}:{:02}", minutes / 60, minutes % 60));
    match minutes {
        _ if days < 1.0 => time,
        0 => date,
        _ => format!("{date} {time}"),
    }
}
