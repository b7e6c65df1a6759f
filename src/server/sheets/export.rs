//! Posts as CSV, XLSX or JSON. The two spreadsheets have the same cells. All three import back as they were.

use std::{
    collections::HashSet,
    io::{self, Write},
};

use chrono::NaiveTime;
use rust_xlsxwriter::{ExcelDateTime, FormatAlign, Workbook};
use serde_json::{Map, Value, json};

use super::{cells, dates::spell_offset, files::guarded, names};
use crate::{
    plan::{AccountKey, Field, Instant, Post, Team, calendar::spell_time},
    wire::sheets::Holds,
};

/// Excel's limit, in UTF-16 units. An emoji or a bold letter takes two.
const CELL_UNITS: usize = 32_767;

/// The columns that the posts need. No writer holds more than one post, so this takes a pass of its own.
pub fn columns(posts: impl Iterator<Item = io::Result<Post>>, team: &Team) -> io::Result<Vec<Holds>> {
    let mut needed: HashSet<Holds> = team.settings.accounts().into_iter().map(Holds::Copy).collect();
    for post in posts {
        let post = post?;
        needed.extend(post.content.posted.keys().copied().map(Holds::Posted));
        for network in AccountKey::FIRST {
            let (first, rest) = in_two_cells(&post, network);
            needed.extend((!first.is_empty()).then_some(Holds::Copy(network)));
            needed.extend((!rest.is_empty()).then_some(Holds::Continued(network)));
        }
    }
    let copy =
        AccountKey::FIRST.into_iter().flat_map(|network| [Holds::Copy(network), Holds::Continued(network)]);
    let mut columns = vec![Holds::Title, Holds::Date, Holds::Time, Holds::Zone, Holds::Status];
    columns.extend(copy.filter(|holds| needed.contains(holds)).chain([Holds::Labels, Holds::Notes]));
    columns.extend(
        AccountKey::FIRST
            .map(Holds::Posted)
            .into_iter()
            .filter(|holds| needed.contains(holds))
            .chain([Holds::Id]),
    );
    Ok(columns)
}

/// The copy that fits one cell, and the rest. One unit is kept for the apostrophe that CSV may add.
fn in_two_cells(post: &Post, network: AccountKey) -> (&str, &str) {
    let (copy, mut units) = (post.content.text(Field::Copy(network)), 0);
    if copy.len() < CELL_UNITS {
        return (copy, "");
    }
    let past_the_limit = copy.char_indices().find(|(_, letter)| {
        units += letter.len_utf16();
        units >= CELL_UNITS
    });
    copy.split_at(past_the_limit.map_or(copy.len(), |(index, _)| index))
}

fn cell(post: &Post, holds: Holds, team: &Team) -> String {
    let (content, zone) = (&post.content, &team.zone);
    match (holds, post.at()) {
        (Holds::Title, _) => content.text(Field::Title).to_owned(),
        (Holds::Copy(network), _) => in_two_cells(post, network).0.to_owned(),
        (Holds::Continued(network), _) => in_two_cells(post, network).1.to_owned(),
        (Holds::Notes, _) => content.text(Field::Notes).to_owned(),
        (Holds::Labels, _) => cells::label_list(&content.labels),
        (Holds::Status, _) => post.status().key().to_owned(),
        (Holds::Id, _) => post.id.to_string(),
        (Holds::Date, Some(at)) => zone.local(at).date().to_string(),
        (Holds::Zone, Some(_)) => zone.name.clone(),
        (Holds::Time, Some(at)) => {
            let time = spell_time(zone.local(at).time());
            // Only an offset tells the second run of an hour that comes twice from the first.
            match zone.read(zone.local(at)).earliest() == at {
                true => time,
                false => format!("{time} {}", spell_offset(zone.offset(at))),
            }
        }
        (Holds::Posted(network), _) => {
            let posted = content.posted.get(&network);
            posted
                .map(|posted| format!("{} {}", utc(posted.at), posted.link).trim_end().to_owned())
                .unwrap_or_default()
        }
        _ => String::new(),
    }
}

fn utc(at: Instant) -> String {
    format!("{}T{}Z", at.utc().date(), at.utc().time())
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
    writer.write_record(columns.iter().copied().map(names::exported))?;
    for post in posts {
        let post = post?;
        writer.write_record(columns.iter().map(|holds| guarded(&cell(&post, *holds, team)).into_owned()))?;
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
            Holds::Title | Holds::Notes | Holds::Posted(_) => 32,
            _ => 15,
        };
        sheet.set_column_width(column, width)?;
        sheet.write_string_with_format(0, column, names::exported(*holds), &style("@").set_bold())?;
    }
    for (post, row) in posts.zip(1..) {
        let post = post?;
        for (holds, column) in columns.iter().zip(0..) {
            let cell = cell(&post, *holds, team);
            let is_plain_time = *holds == Holds::Time && cell.parse::<NaiveTime>().is_ok();
            if is_plain_time || (*holds == Holds::Date && !cell.is_empty()) {
                let format = if is_plain_time { &time } else { &date };
                sheet.write_datetime_with_format(
                    row,
                    column,
                    ExcelDateTime::parse_from_str(&cell)?,
                    format,
                )?;
            } else if !cell.is_empty() {
                sheet.write_string_with_format(row, column, cell, &text)?;
            }
        }
    }
    Ok(workbook.save_to_writer(into)?)
}

/// As `import --json` and the JSON export show a post.
pub fn described(post: &Post, team: &Team) -> Value {
    let (content, local) = (&post.content, team.local_time(post));
    let copy =
        content.accounts().map(|network| (network.to_string(), content.text(Field::Copy(network)).into()));
    json!({
        "title": content.text(Field::Title),
        "copy": copy.collect::<Map<_, _>>(),
        "date": local.map(|local| local.date()),
        "time": local.map(|local| spell_time(local.time())),
        "status": post.status(),
        "labels": content.labels,
        "notes": content.text(Field::Notes),
    })
}

/// `origin` starts the link to each post.
pub fn json(
    posts: impl Iterator<Item = io::Result<Post>>,
    team: &Team,
    origin: &str,
    mut into: impl Write,
) -> io::Result<()> {
    write!(into, "{{\"timezone\":{},\"posts\":[", json!(team.zone.name))?;
    for (index, post) in posts.enumerate() {
        let post = post?;
        let mut value = described(&post, team);
        let posted = post.content.posted.iter();
        let posted = posted.map(|(network, posted)| {
            (network.to_string(), json!({"utc": utc(posted.at), "link": posted.link}))
        });
        value["posted"] = Value::Object(posted.collect());
        value["utc"] = json!(post.at().map(utc));
        value["id"] = json!(post.id);
        value["url"] = json!(format!("{origin}/post/{}", post.id));
        into.write_all(if index == 0 { "\n" } else { ",\n" }.as_bytes())?;
        serde_json::to_writer(&mut into, &value)?;
    }
    into.write_all(b"\n]}\n")
}
