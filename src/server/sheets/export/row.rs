//! A post as the cells of a row.

use std::collections::HashMap;

use crate::{
    plan::{AccountKey, Field, Instant, Post, Zone, calendar::spell_time},
    server::sheets::{cells, dates::spell_offset},
    wire::sheets::Holds,
};

/// Excel's limit, in UTF-16 units. An emoji or a bold letter takes two.
const CELL_UNITS: usize = 32_767;

/// The copy that fits one cell, and the rest. One unit is kept for the apostrophe that CSV may add.
fn in_two_cells(copy: &str) -> (&str, &str) {
    if copy.len() < CELL_UNITS {
        return (copy, "");
    }
    let mut units = 0;
    let past_the_limit = copy.char_indices().find(|(_, letter)| {
        units += letter.len_utf16();
        units >= CELL_UNITS
    });
    copy.split_at(past_the_limit.map_or(copy.len(), |(index, _)| index))
}

/// Only those that hold something, so that the work follows the post and not the team's accounts.
pub fn cells_of_accounts(post: &Post, zone: &Zone) -> Vec<(Holds, String)> {
    let mut cells = Vec::new();
    for (field, text) in post.content.texts() {
        let (first, rest) = in_two_cells(text);
        match *field {
            Field::Copy(account) => {
                cells.push((Holds::Copy(account), first.to_owned()));
                cells.extend((!rest.is_empty()).then(|| (Holds::Continued(account), rest.to_owned())));
            }
            // No network takes one that is longer than a cell.
            Field::FirstComment(account) => {
                cells.push((Holds::FirstComment(Some(account)), first.to_owned()))
            }
            Field::ContentWarning(account) => {
                cells.push((Holds::ContentWarning(Some(account)), first.to_owned()))
            }
            Field::Title | Field::Notes | Field::Alt(_) => {}
        }
    }
    cells.extend(own_times(post, zone).map(|(account, time)| (Holds::OwnTime(account), time)));
    cells.extend(post.content.posted.iter().map(|(account, posted)| {
        (Holds::Posted(*account), format!("{} {}", utc(posted.at), posted.link).trim_end().to_owned())
    }));
    cells
}

/// A post's filled cells, each after its column's place.
pub fn row(post: &Post, places: &HashMap<Holds, u16>, zone: &Zone) -> Vec<(u16, Holds, String)> {
    let content = &post.content;
    let mut cells = vec![
        (Holds::Title, content.text(Field::Title).to_owned()),
        (Holds::Notes, content.text(Field::Notes).to_owned()),
        (Holds::Labels, cells::label_list(&content.labels)),
        (Holds::Status, post.status().key().to_owned()),
        (Holds::Id, post.id.to_string()),
    ];
    if let Some(at) = post.at() {
        let date = zone.local(at).date().to_string();
        cells.extend([(Holds::Date, date), (Holds::Time, time(at, zone)), (Holds::Zone, zone.name.clone())]);
    }
    let filled = cells.into_iter().chain(cells_of_accounts(post, zone)).filter(|(_, cell)| !cell.is_empty());
    let mut row: Vec<_> =
        filled.filter_map(|(holds, cell)| Some((*places.get(&holds)?, holds, cell))).collect();
    row.sort_by_key(|(place, ..)| *place);
    row
}

fn time(at: Instant, zone: &Zone) -> String {
    if is_repeat(at, zone) { with_offset(at, zone) } else { spell_time(zone.local(at).time()) }
}

/// Whether it is in the second run of an hour that comes twice, which only an offset tells from the first.
fn is_repeat(at: Instant, zone: &Zone) -> bool {
    zone.read(zone.local(at)).earliest() != at
}

fn with_offset(at: Instant, zone: &Zone) -> String {
    format!("{} {}", spell_time(zone.local(at).time()), spell_offset(zone.offset(at)))
}

/// With their day, where a change of the team's zone has moved them off the post's.
pub fn own_times(post: &Post, zone: &Zone) -> impl Iterator<Item = (AccountKey, String)> {
    post.content.schedule.iter().flat_map(move |schedule| {
        schedule.own.iter().map(move |(account, at)| {
            // The offset of the post's time would otherwise count for these too.
            let time = if is_repeat(schedule.at, zone) { with_offset(*at, zone) } else { time(*at, zone) };
            match zone.local(*at).date() {
                day if day == zone.local(schedule.at).date() => (*account, time),
                day => (*account, format!("{day} {time}")),
            }
        })
    })
}

pub fn utc(at: Instant) -> String {
    format!("{}T{}Z", at.utc().date(), at.utc().time())
}
