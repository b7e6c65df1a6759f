//! A row's copy for each account, with the links and hashtags that stand beside it.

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

/// The copy in the accounts' own columns.
pub fn own(table: &Table, row: &Row, line: &mut Line) -> BTreeMap<AccountKey, String> {
    let is_exact = line.is_exact;
    let text = |holds| if is_exact { table.exact(row, holds) } else { table.cell(row, holds) };
    let mut own = BTreeMap::new();
    for column in
        table.columns.iter().filter(|column| !row.exact(column.index).is_empty() || !row.spans.is_empty())
    {
        if let Holds::Copy(account) | Holds::Continued(account) = column.holds {
            own.insert(account, [text(Holds::Copy(account)), text(Holds::Continued(account))].concat());
        }
    }
    own.retain(|_, copy| !copy.is_empty());
    for column in table.columns.iter().filter(|_| !is_exact) {
        let (Holds::Copy(account), cell) = (column.holds, row.cell(column.index)) else { continue };
        if cells::is_reminder(cell) {
            own.remove(&account);
            line.note(column, cell);
        } else if let Some(copy) = same_as(cell, table).and_then(|other| own.get(&other)) {
            own.insert(account, copy.clone());
        }
    }
    own
}

/// The account in "Same as LinkedIn", "see X" or "Same as LinkedIn (Maya)".
fn same_as(cell: &str, table: &Table) -> Option<AccountKey> {
    let telling = |text: &str| {
        let mut words = words_of(text);
        words.retain(|word| !is_among(word, "same as see use like wie copy post text the"));
        words
    };
    let named =
        (cell.len() < 60).then(|| telling(cell)).filter(|named| named.len() < words_of(cell).len())?;
    match named.as_slice() {
        [] => None,
        [network] => names::network_word(network).map(AccountKey::first),
        _ => table.columns.iter().find_map(|column| match column.holds {
            Holds::Copy(account) if !account.is_first() && telling(&column.name) == named => Some(account),
            _ => None,
        }),
    }
}

/// `targets` are the accounts that the row's one text is for.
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
        if is_reminder || targets.iter().all(|account| copy.contains_key(account)) {
            for column in table.holding(Holds::Text) {
                line.note(column, text);
            }
        }
        for account in targets.into_iter().filter(|_| !is_reminder) {
            copy.entry(account).or_insert_with(|| text.to_owned());
        }
    }
    line.copy =
        copy.into_iter().map(|(account, text)| (account, Field::Copy(account).clean(&text))).collect();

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
    let only = |is_meant: &dyn Fn(&AccountKey) -> bool| {
        let mut meant = line.accounts().filter(is_meant);
        meant.next().filter(|_| meant.next().is_none())
    };
    let on = |network| {
        only(&|account| {
            account.network() == network && (column.only_for.is_empty() || column.only_for.contains(account))
        })
    };
    let account = match addresses::destination(link) {
        Destination::Post(network) if is_live || line.is_posted() => on(network),
        Destination::Material => {
            if !is_live {
                line.warnings.push(
                    "Its link leads to a picture or a shared file, so it goes to the notes.".to_owned(),
                );
            }
            None
        }
        _ if !is_live => return true,
        _ => addresses::network_of_host(link).and_then(on).or_else(|| only(&|_| true)),
    };
    let is_free = |account: &AccountKey| !line.live_links.contains_key(account);
    match account.filter(is_free).zip(posting::checked_link(link).ok()) {
        Some((account, link)) if line.is_posted() && line.wish.is_some() => {
            line.live_links.insert(account, link);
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
