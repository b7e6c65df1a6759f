//! A row's copy for each network, with the links and hashtags that stand beside it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::line::Line;
use crate::{
    plan::{AccountKey, Field, posting},
    server::sheets::{
        addresses::{self, Destination, bare},
        cells,
        columns::Column,
        files::Row,
        names,
        table::Table,
        words::{is_among, words_of},
    },
    wire::sheets::Holds,
};

/// The copy in the networks' own columns.
pub fn own(table: &Table, row: &Row, line: &mut Line) -> BTreeMap<AccountKey, String> {
    let is_exact = line.is_exact;
    let text = |holds| if is_exact { table.exact(row, holds) } else { table.cell(row, holds) };
    let each = AccountKey::FIRST
        .map(|network| (network, [text(Holds::Copy(network)), text(Holds::Continued(network))].concat()));
    let mut own: BTreeMap<AccountKey, String> =
        each.into_iter().filter(|(_, copy)| !copy.is_empty()).collect();
    for column in table.columns.iter().filter(|_| !is_exact) {
        let (Holds::Copy(network), cell) = (column.holds, row.cell(column.index)) else { continue };
        if cells::is_reminder(cell) {
            own.remove(&network);
            line.note(column, cell);
        } else if let Some(copy) = same_as(cell).and_then(|other| own.get(&other)) {
            own.insert(network, copy.clone());
        }
    }
    own
}

/// The network in "Same as LinkedIn" or "see X".
fn same_as(cell: &str) -> Option<AccountKey> {
    let words = if cell.len() < 40 { words_of(cell) } else { Vec::new() };
    let mut rest = words.iter().filter(|word| !is_among(word, "same as see use like wie copy post text the"));
    rest.next()
        .filter(|_| words.len() > 1 && rest.next().is_none())
        .and_then(|word| names::network_word(word))
}

/// `targets` are the networks that the row's one text is for.
pub fn add(
    table: &Table,
    row: &Row,
    mut copy: BTreeMap<AccountKey, String>,
    targets: BTreeSet<AccountKey>,
    line: &mut Line,
) {
    let text = table.cell(row, Holds::Text);
    if !text.is_empty() {
        let is_reminder = cells::is_reminder(text) && !line.title.is_empty();
        if is_reminder || targets.iter().all(|network| copy.contains_key(network)) {
            for column in table.holding(Holds::Text) {
                line.note(column, text);
            }
        }
        for network in targets.into_iter().filter(|_| !is_reminder) {
            copy.entry(network).or_insert_with(|| text.to_owned());
        }
    }
    line.copy =
        copy.into_iter().map(|(network, text)| (network, Field::Copy(network).clean(&text))).collect();

    let (mut links, mut tags) = (Vec::new(), Vec::new());
    for column in &table.columns {
        let cell = row.cell(column.index);
        match column.holds {
            _ if cell.is_empty() || cells::is_placeholder(cell) || cells::is_error(cell) => {}
            Holds::Link | Holds::LiveLink if !line.copy.is_empty() && addresses::is_link(cell) => {
                links.extend(cell.split_whitespace().filter(|link| is_for_readers(link, column, line)));
            }
            Holds::Hashtags if !line.copy.is_empty() && cells::is_hashtags(cell) => {
                tags.extend(cells::hashtags(cell))
            }
            Holds::Link | Holds::LiveLink | Holds::Hashtags => line.note(column, cell),
            _ => {}
        }
    }
    if !links.is_empty() || !tags.is_empty() {
        for (_, text) in &mut line.copy {
            append_what_is_new(text, &links, &tags);
        }
    }
}

/// A link that is not goes to the line: as its address once posted, or else into the notes.
fn is_for_readers(link: &str, column: &Column, line: &mut Line) -> bool {
    let is_live = column.holds == Holds::LiveLink;
    let network = match addresses::destination(link) {
        Destination::Post(network) if is_live || line.is_posted() => network.map(AccountKey::first),
        Destination::Material => {
            if !is_live {
                line.warnings.push(
                    "Its link leads to a picture or a shared file, so it goes to the notes.".to_owned(),
                );
            }
            None
        }
        _ if !is_live => return true,
        _ => line.copy.first().map(|(network, _)| *network).filter(|_| line.copy.len() == 1),
    };
    let is_free = |network: &AccountKey| {
        line.copy.iter().any(|(written, _)| written == network) && !line.live_links.contains_key(network)
    };
    match network.filter(is_free).zip(posting::checked_link(link).ok()) {
        Some((network, link)) if line.is_posted() && line.wish.is_some() => {
            line.live_links.insert(network, link);
        }
        _ => line.note(column, link),
    }
    false
}

fn append_what_is_new(text: &mut String, links: &[&str], tags: &[String]) {
    let mut words: HashSet<String> = text.split_whitespace().map(bare).collect();
    for link in links.iter().filter(|link| words.insert(bare(link))) {
        text.extend([" ", link]);
    }
    let new: Vec<&str> = tags.iter().map(String::as_str).filter(|tag| words.insert(bare(tag))).collect();
    if !new.is_empty() {
        text.extend(["\n\n", &new.join(" ")]);
    }
}
