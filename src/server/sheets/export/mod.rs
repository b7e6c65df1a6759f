//! Posts as CSV, XLSX or JSON. The two spreadsheets have the same cells. All three import back as they were.

mod json;
mod row;

use std::{
    collections::{BTreeSet, HashSet},
    io::{self, Write},
};

use chrono::NaiveTime;
pub use json::{described, json};
use row::{cells_of_accounts, row};
use rust_xlsxwriter::{ExcelDateTime, FormatAlign, Workbook};

use super::{exported, files::guarded};
use crate::{
    plan::{AccountKey, Post, Team},
    wire::sheets::Holds,
};

/// The columns that the posts need. No writer holds more than one post, so this takes a pass of its own.
pub fn columns(posts: impl Iterator<Item = io::Result<Post>>, team: &Team) -> io::Result<Vec<Holds>> {
    let mut needed: HashSet<Holds> = team.settings.accounts().into_iter().map(Holds::Copy).collect();
    for post in posts {
        needed.extend(cells_of_accounts(&post?, &team.zone).into_iter().map(|(holds, _)| holds));
    }
    let accounts: BTreeSet<AccountKey> = needed.iter().filter_map(|holds| holds.account()).collect();
    let each = accounts.into_iter().flat_map(|account| exported::PARTS.map(|(part, _)| part(account)));
    let (posted, written): (Vec<_>, Vec<_>) =
        each.filter(|holds| needed.contains(holds)).partition(|holds| matches!(holds, Holds::Posted(_)));
    let start = vec![Holds::Title, Holds::Date, Holds::Time, Holds::Zone, Holds::Status];
    Ok([start, written, vec![Holds::Labels, Holds::Notes], posted, vec![Holds::Id]].concat())
}

fn header(holds: Holds, team: &Team) -> String {
    exported::header(holds, |account| exported::account(account, &team.settings))
}

pub fn csv(
    posts: impl Iterator<Item = io::Result<Post>>,
    columns: &[Holds],
    team: &Team,
    mut into: impl Write,
) -> io::Result<()> {
    // Excel needs the mark to read UTF-8. Quoting every cell keeps it whole where Excel splits at semicolons.
    into.write_all("\u{feff}".as_bytes())?;
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::Always)
        .from_writer(into);
    writer.write_record(columns.iter().map(|holds| header(*holds, team)))?;
    let places = columns.iter().copied().zip(0..).collect();
    for post in posts {
        let mut filled = row(&post?, &places, &team.zone).into_iter().peekable();
        writer.write_record((0..columns.len()).map(|column| {
            let cell = filled.next_if(|(place, ..)| usize::from(*place) == column);
            cell.map(|(.., cell)| guarded(&cell).into_owned()).unwrap_or_default()
        }))?;
    }
    writer.flush()
}

pub fn xlsx(
    posts: impl Iterator<Item = io::Result<Post>>,
    columns: &[Holds],
    team: &Team,
    into: impl Write + Send,
) -> anyhow::Result<()> {
    let style = |number_format: &str| {
        rust_xlsxwriter::Format::new().set_align(FormatAlign::Top).set_num_format(number_format)
    };
    // "@" keeps a cell text even after it has been edited.
    let (text, date, time) = (style("@").set_text_wrap(), style("yyyy-mm-dd"), style("hh:mm"));
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet_with_constant_memory()?.set_name("Posts")?.set_freeze_panes(1, 0)?;
    for (holds, column) in columns.iter().zip(0..) {
        let width = match holds {
            Holds::Copy(_) | Holds::Continued(_) => 60,
            Holds::Title
            | Holds::Notes
            | Holds::Posted(_)
            | Holds::FirstComment(_)
            | Holds::ContentWarning(_) => 32,
            _ => 15,
        };
        sheet.set_column_width(column, width)?;
        sheet.write_string_with_format(0, column, header(*holds, team), &style("@").set_bold())?;
    }
    let places = columns.iter().copied().zip(0..).collect();
    for (post, number) in posts.zip(1..) {
        for (column, holds, cell) in row(&post?, &places, &team.zone) {
            let is_plain_time =
                matches!(holds, Holds::Time | Holds::OwnTime(_)) && cell.parse::<NaiveTime>().is_ok();
            if is_plain_time || holds == Holds::Date {
                let (value, format) =
                    (ExcelDateTime::parse_from_str(&cell)?, if is_plain_time { &time } else { &date });
                sheet.write_datetime_with_format(number, column, value, format)?;
            } else {
                sheet.write_string_with_format(number, column, cell, &text)?;
            }
        }
    }
    Ok(workbook.save_to_writer(into)?)
}
