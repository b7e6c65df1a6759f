//! People name a network or a day once, in a heading or on a block's first row, and mean it for the rows below.

use super::{
    accounts::lists,
    dates,
    files::Row,
    names,
    reading::{Reading, quoted},
    table::Table,
};
use crate::{plan::limits::counted, wire::sheets::Holds};

/// What a row takes from those above it. Each is empty if the row has its own, or takes none.
#[derive(Clone, Copy, Default)]
pub struct Block<'a> {
    pub networks: &'a str,
    pub date: &'a str,
    /// Whether the row is only a network's name or a date.
    pub is_heading: bool,
}

/// One for each of the table's rows.
pub fn of<'a>(table: &'a Table, reading: &mut Reading) -> Vec<Block<'a>> {
    let mut blocks = vec![Block::default(); table.rows.len()];
    if !table.has(Holds::Id) {
        carry_networks(table, &mut blocks, reading);
        carry_dates(table, &mut blocks, reading);
        // Where a row leaves out its day, it leaves out its network for the same reason.
        let mut above = "";
        for (row, block) in table.rows.iter().zip(&mut blocks) {
            let own = table.exact(row, Holds::Networks).trim();
            if own.is_empty() && block.networks.is_empty() && !block.date.is_empty() {
                block.networks = above;
            }
            above = if own.is_empty() { block.networks } else { own };
        }
    }
    blocks
}

/// Whether a column names each value once. If people repeat it from row to row, an empty cell is just empty.
fn is_named_once<'a>(cells: impl Iterator<Item = &'a str>, blocks_for_each_blank: usize) -> bool {
    let (mut last, mut named, mut repeats, mut blanks) = ("", 0, 0, 0_usize);
    for cell in cells.skip_while(|cell| cell.is_empty()) {
        if cell.is_empty() {
            blanks += 1;
        } else {
            repeats += usize::from(cell == last);
            named += 1;
        }
        last = cell;
    }
    blanks > repeats && blanks.saturating_mul(blocks_for_each_blank) >= named
}

fn carry_networks<'a>(table: &'a Table, blocks: &mut [Block<'a>], reading: &mut Reading) {
    let has_own_columns =
        table.columns.iter().any(|column| matches!(column.holds, Holds::Copy(_) | Holds::Tick(_)));
    if has_own_columns && !table.has(Holds::Networks) {
        return;
    }
    let heading = |row: &'a Row| {
        row.only_cell()
            .filter(|cell| cell.len() > 1 || !table.is_one_column())
            .filter(|cell| lists::is_networks(cell))
    };
    let own = |row| table.exact(row, Holds::Networks).trim();
    let posts = || table.rows.iter().filter(|row| table.is_filled(row));
    let (is_once, has_blanks) = (is_named_once(posts().map(own), 4), posts().any(|row| own(row).is_empty()));
    let mut above =
        table.captions.iter().map(String::as_str).find(|caption| lists::is_networks(caption)).unwrap_or("");
    let (mut first, mut count) = (None, 0);
    for (row, block) in table.rows.iter().zip(blocks) {
        if let Some(name) = heading(row) {
            (above, block.is_heading) = (name, true);
        } else if !own(row).is_empty() {
            // Whatever the habit, a row under one for Instagram or for Maya must not become the company's on LinkedIn.
            let is_usual = || {
                let mut named =
                    lists::names_in(own(row)).into_iter().filter_map(|name| names::networks(&name));
                named.any(|networks| !networks.into_iter().any(names::counts_only_when_on))
            };
            above = if is_once || (has_blanks && !is_usual() && lists::is_networks(own(row))) {
                own(row)
            } else {
                ""
            };
        } else if !above.is_empty() && table.is_filled(row) {
            block.networks = above;
            first.get_or_insert((row.number, above));
            count += 1;
        }
    }
    if let Some((row, name)) = first {
        reading.note(format!(
            "A row that names no network keeps the one named above it, as row {row} does {}: {}.",
            quoted(name),
            counted(count, "row")
        ));
    }
}

fn carry_dates<'a>(table: &'a Table, blocks: &mut [Block<'a>], reading: &mut Reading) {
    let own = |row| table.exact(row, Holds::Date).trim();
    let time = |row| table.cell(row, Holds::Time);
    let is_once = is_named_once(table.rows.iter().filter(|row| !time(row).is_empty()).map(own), usize::MAX);
    let mut above =
        table.captions.first().map(String::as_str).filter(|caption| dates::is_date(caption)).unwrap_or("");
    let last_dated = table.rows.iter().rfind(|row| !own(row).is_empty()).map_or(u32::MAX, |row| row.number);
    let (mut last, mut count) = (None, 0);
    for (row, block) in table.rows.iter().zip(blocks).filter(|(_, block)| !block.is_heading) {
        let place = Some((time(row), table.cell(row, Holds::Networks), block.networks));
        // Ideas below the plan often bring the usual time along. Two posts of one day differ in time or network.
        let is_idea = place == last && row.number > last_dated;
        if let Some(date) = row.only_cell().filter(|cell| dates::is_date(cell)) {
            (above, block.is_heading) = (date, true);
        } else if !own(row).is_empty() {
            above = if is_once && dates::in_date_column(own(row)).is_some() { own(row) } else { "" };
        } else if !table.is_filled(row) && row.only_cell().is_some() {
            above = "";
        } else if !table.has(Holds::Date) || (!time(row).is_empty() && !is_idea) {
            block.date = if dates::is_date(time(row)) { "" } else { above };
            count += usize::from(!block.date.is_empty() && table.is_filled(row));
        } else if is_idea {
            above = "";
        }
        last = place;
    }
    if count > 0 {
        reading
            .note(format!("A row without a date takes the day named above it: {}.", counted(count, "row")));
    }
}
