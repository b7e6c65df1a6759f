//! Finds the header, and those that come again further down, perhaps with other columns.

use std::collections::{HashMap, HashSet};

use super::{
    accounts::Mention,
    columns::Name,
    dates,
    files::Row,
    names,
    reading::{Reading, quoted, shortened},
    words::words_of,
};
use crate::wire::sheets::Holds;

/// How far down a header is looked for.
pub const TOP_ROWS: usize = 50;
/// How many columns of a later header are matched by their meaning. Any more go to the notes.
const MOST_RENAMED: usize = 8;

/// How much rows look like posts: by their header, or else by their dates, or else by being a table at all.
pub fn likeness(rows: &[Row]) -> (usize, usize, usize) {
    let top = || rows.iter().take(TOP_ROWS);
    let header = find(rows).filter(|(index, _)| index + 1 < rows.len());
    let width = top().take(3).map(|row| row.cells().count()).max();
    (header.map_or(0, |(_, known)| known), top().filter(|row| is_dated(row)).count(), width.unwrap_or(0))
}

pub fn is_dated(row: &Row) -> bool {
    row.only_cell().is_none() && row.cells().any(|(_, cell)| dates::is_date(cell))
}

/// The first row that names the most kinds of column, and how many that is. None is looked for below a post.
pub fn find(rows: &[Row]) -> Option<(usize, usize)> {
    let top = &rows[..rows.len().min(TOP_ROWS)];
    let is_one_column = top.iter().all(|row| row.cells().count() < 2);
    let known = |(index, row): (usize, &Row)| {
        let names = row.cells().filter(|(_, name)| name.len() < 200);
        let held: HashSet<Holds> = names.filter_map(|(_, name)| Name::read(name).likeliest()).collect();
        let has_copy = held.iter().any(|holds| holds.is_copy());
        let is_first_wide = row.cells().count() > 1 && top[..index].iter().all(|row| row.cells().count() < 2);
        let is_short = || row.cells().all(|(_, name)| name.split_whitespace().nth(3).is_none());
        let is_enough =
            held.len() > 1 || (has_copy && is_short() && ((is_one_column && index < 3) || is_first_wide));
        is_enough.then_some((index, held.len()))
    };
    let mut best: Option<(usize, usize)> = None;
    for (index, row) in top.iter().enumerate() {
        // Under a few names, as in "Campaign | Owner", a date may still belong to the lines above the table.
        if is_dated(row) && best.is_some_and(|(_, known)| known > 3) {
            break;
        } else if !is_dated(row) {
            best =
                known((index, row)).filter(|(_, known)| best.is_none_or(|(_, most)| *known > most)).or(best);
        }
    }
    best
}

/// Whether the columns are the days of a week, so that each cell is a day and not a part of a post.
pub fn is_wall_calendar(rows: &[Row]) -> bool {
    let is_day = |cell: &str| {
        let words = words_of(cell);
        let is_weekday = words.len() < 3 && words.first().is_some_and(|word| dates::weekday(word).is_some());
        is_weekday || dates::is_date(cell)
    };
    let is_week = |row: &Row| {
        let days: HashSet<&str> = row.cells().map(|(_, cell)| cell).filter(|cell| is_day(cell)).collect();
        let others = row.cells().count() - days.len();
        // Some teams post on three or four days only.
        let is_short_week = days.len() >= 3 && others < 2 && !days.iter().any(|day| dates::is_date(day));
        is_short_week || (days.len() >= 5 && others <= 3)
    };
    // A table may stand above a small calendar, or have a column for each weekday.
    let has_table = |week| find(rows).is_some_and(|(index, known)| known > 3 || (known > 2 && index <= week));
    rows.iter().take(TOP_ROWS).position(is_week).is_some_and(|week| !has_table(week))
}

/// Drops repeated headers, and puts the rows under each in line with the first.
pub fn under_one_header(header: &Row, rows: Vec<Row>, reading: &mut Reading) -> Vec<Row> {
    let places: HashMap<String, usize> =
        header.cells().map(|(column, name)| (name.to_lowercase(), column)).collect();
    let place = |(column, name): (usize, &str)| {
        let is_in_place = header.cell(column).eq_ignore_ascii_case(name);
        let elsewhere = || places.get(&(name.len() < 200).then(|| name.to_lowercase())?).copied();
        Some((column, is_in_place.then_some(column).or_else(elsewhere)?))
    };
    let (mut kept, mut later) = (Vec::with_capacity(rows.len()), None::<Later>);
    let mut kinds: Option<Vec<_>> = None;
    for row in rows {
        let repeated: HashMap<usize, usize> = row.cells().filter_map(place).collect();
        let is_name = |(column, cell)| {
            let name = Name::read(cell);
            repeated.contains_key(&column) || name.likeliest().is_some() || name.is_network()
        };
        let is_most = repeated.len() * 2 > places.len();
        if (is_most && repeated.len() > 2) || ((is_most || repeated.len() > 1) && row.cells().all(is_name)) {
            reading.leave_out(row.number, "It repeats the header.");
            let kinds =
                kinds.get_or_insert_with(|| header.cells().map(|(to, name)| (to, kind_of(name))).collect());
            later = Later::of(kinds, row, repeated);
        } else if let Some(later) = later.as_ref().filter(|_| row.only_cell().is_none()) {
            kept.push(later.align(header, row));
        } else {
            kept.push(row);
        }
    }
    kept
}

/// What a name suggests, and the account that it names, since one account's column is no synonym of another's.
type Kind = (Holds, Option<String>);

fn kind_of(name: &str) -> Option<Kind> {
    match Mention::read(name) {
        Some(mention) => Some((Name::read(&mention.rest).likeliest()?, Some(mention.label().to_lowercase()))),
        None => Some((Name::read(name).likeliest()?, None)),
    }
}

struct Later {
    names: Row,
    /// From its columns to the first header's.
    moves: HashMap<usize, usize>,
}

impl Later {
    /// `None` if the rows under it are in line as they are. `kinds` is what the first header's names suggest.
    fn of(kinds: &[(usize, Option<Kind>)], names: Row, mut moves: HashMap<usize, usize>) -> Option<Self> {
        let mut taken: HashSet<usize> = moves.values().copied().collect();
        let renamed: Vec<_> =
            names.cells().filter(|(from, _)| !moves.contains_key(from)).take(MOST_RENAMED).collect();
        for (from, name) in renamed {
            let Some(wanted) = kind_of(name) else { continue };
            let synonym = kinds.iter().find(|(to, kind)| kind.as_ref() == Some(&wanted) && taken.insert(*to));
            moves.extend(synonym.map(|(to, _)| (from, *to)));
        }
        let is_in_line = names.cells().all(|(column, _)| moves.get(&column) == Some(&column));
        (!is_in_line).then_some(Self { names, moves })
    }

    fn align(&self, header: &Row, row: Row) -> Row {
        let mut aligned = Row::numbered(row.number);
        aligned.is_hidden = row.is_hidden;
        for (column, cell) in row.cells() {
            let name = self.names.cell(column);
            let is_unnamed = name.is_empty() && header.cell(column).is_empty();
            let to = self.moves.get(&column).copied().or(is_unnamed.then_some(column));
            if let Some(to) = to.filter(|to| aligned.cell(*to).is_empty()) {
                aligned.fill(to, cell);
            } else {
                let name = if name.is_empty() { names::letter(column) } else { shortened(name, 60) };
                let warning = format!(
                    "The column {} has no place under the first header, and goes to the notes.",
                    quoted(&name)
                );
                aligned.set_aside(Some(format!("{name}: {cell}")), warning);
            }
        }
        aligned.asides.extend(row.asides);
        aligned.spans = row.spans;
        aligned.spans.retain(|span| span.clone().all(|column| self.moves.get(&column) == Some(&column)));
        aligned
    }
}
