//! What each row says, or why it is left out.

mod copy;
mod details;
mod line;

use std::collections::{BTreeSet, HashMap, HashSet};

pub use line::{Line, Standing};

use super::{
    accounts::Roster,
    addresses::{self, Destination},
    blocks::Block,
    cells, dates,
    files::{Budget, Row},
    reading::{Reading, first_few, quoted},
    status::{self, Status},
    table::Table,
    targets::Targets,
    timing::Timing,
};
use crate::{
    plan::{Field, PostId, Result, limits},
    server::words,
    wire::sheets::Holds,
};

struct Reader<'a> {
    table: &'a Table,
    timing: Timing<'a>,
    targets: Targets<'a>,
    /// How often each row has come. Two rows that are alike are two posts.
    seen: HashMap<String, u32>,
    ids: HashSet<PostId>,
    /// The last cell that looked like a date, in whichever column. It tells apart rows that leave theirs empty.
    last_date: &'a str,
}

pub fn read<'a>(
    table: &'a Table,
    blocks: &[Block],
    timing: Timing<'a>,
    roster: &'a mut Roster,
    reading: &mut Reading,
) -> Result<Vec<Line>> {
    let targets = Targets::new(table, roster);
    let mut reader =
        Reader { table, timing, targets, seen: HashMap::new(), ids: HashSet::new(), last_date: "" };
    let (mut lines, mut budget) = (Vec::new(), Budget::default());
    for (index, (row, block)) in table.rows.iter().zip(blocks).enumerate() {
        let line = reader.line(index, block);
        reading.layout.hidden_rows += usize::from(row.is_hidden && line.is_ok());
        match line {
            Ok(_) if row.is_hidden && !reading.layout.choices.hidden_rows => {
                reading.leave_out(row.number, "It is hidden in the sheet.");
            }
            Ok(line) => {
                budget.spend(
                    line.copy
                        .iter()
                        .map(|(_, copy)| copy)
                        .chain(line.beside_copy.iter().map(|(_, text)| text))
                        .chain(&line.notes)
                        .map(String::len)
                        .sum(),
                )?;
                lines.push(line);
            }
            Err(reason) => reading.leave_out(row.number, reason),
        }
    }
    let statuses: BTreeSet<&str> =
        table.rows.iter().map(|row| table.cell(row, Holds::Status)).filter(|cell| !cell.is_empty()).collect();
    let unknown = first_few(statuses.into_iter().filter(|cell| status::is_unknown(cell)).map(quoted));
    if !unknown.is_empty() {
        reading.note(format!("Rows with these statuses are taken as still to go out: {unknown}."));
    }
    reading.layout.unknown_networks = reader.targets.unknown.into_values().collect();
    Ok(lines)
}

impl Reader<'_> {
    fn line(&mut self, index: usize, block: &Block) -> Result<Line, String> {
        let (table, row) = (self.table, &self.table.rows[index]);
        let date = row.cells().map(|(_, cell)| cell).find(|cell| dates::is_date(cell));
        self.last_date = date.unwrap_or(self.last_date);
        let id = table.cell(row, Holds::Id).parse().ok();
        let mut line = Line { row: row.number, is_exact: id.is_some(), ..Line::default() };
        // A row copied in a spreadsheet to make a new post brings its original's id along.
        line.id = id.filter(|id| self.ids.insert(*id));
        if !line.is_exact {
            self.check_not_decoration(row, block)?;
        }
        let title =
            if line.is_exact { table.exact(row, Holds::Title) } else { table.cell(row, Holds::Title) };
        line.title = Field::Title.clean(title);
        line.wish = self.timing.wish(index, &mut line.warnings).unwrap_or_else(|problem| {
            line.warnings.push(format!("{problem}, so the post is a draft."));
            None
        });
        for column in self.timing.add_own_times(row, line.wish.as_mut(), line.is_exact, &mut line.warnings) {
            line.note(column, row.cell(column.index));
        }
        let networks =
            if block.networks.is_empty() { table.cell(row, Holds::Networks) } else { block.networks };
        line.kinship = self.kinship(row, networks, &line);
        self.settle_standing(row, &mut line);

        let own = copy::own(table, row, &mut line);
        let targets = self.targets.of(row, networks, !own.is_empty(), &mut line.warnings)?;
        copy::add(table, row, own, targets, &mut line);
        if line.copy.is_empty() && line.title.is_empty() && !line.is_exact {
            return Err(match row.cells().find(|(_, cell)| cells::is_error(cell)) {
                Some((_, error)) => format!("It has no copy and no title, but the formula error {error}."),
                None => "It has no copy and no title.".to_owned(),
            });
        }
        for column in &table.columns {
            details::add(table, row, column, self.timing.team, &self.targets.roster.settings, &mut line);
        }
        for aside in &row.asides {
            line.notes.extend(aside.note.as_deref().map(|note| Field::Notes.clean(note)));
            line.warnings.push(aside.warning.clone());
        }
        for (account, copy) in &line.copy {
            let too_long = |error| {
                format!("Its {} copy is too long. {error}", self.targets.roster.settings.caption(*account))
            };
            limits::check_text("copy", copy, limits::COPY).map_err(too_long)?;
        }
        let digest = row.digest([self.last_date]);
        let count = self.seen.entry(digest.clone()).and_modify(|count| *count += 1).or_insert(1);
        line.fingerprint = format!("{digest}.{count}");
        Ok(line)
    }

    fn check_not_decoration(&self, row: &Row, block: &Block) -> Result<(), String> {
        let Some((index, first)) = row.cells().next() else { return Ok(()) };
        let is_copy =
            |index| self.table.columns.iter().any(|column| column.index == index && column.holds.is_copy());
        let is_alone = row.only_cell().is_some();
        let is_across = row.spans.iter().any(|span| *span.start() == index && !is_copy(*span.end()));
        let is_dated =
            || [Holds::Date, Holds::Time].iter().any(|holds| dates::is_date(self.table.cell(row, *holds)));
        let is_short = || row.cells().all(|(_, cell)| cell.split_whitespace().nth(3).is_none());
        if is_alone && (block.is_heading || !is_copy(index) || is_across || cells::is_banner(first)) {
            Err(format!("It holds only {}, and no copy.", quoted(first)))
        } else if cells::is_legend(first) && (is_alone || is_short()) && !is_dated() {
            Err("It is a legend or a total.".to_owned())
        } else {
            Ok(())
        }
    }

    fn kinship(&self, row: &Row, networks: &str, line: &Line) -> Option<String> {
        let when = match &line.wish {
            Some(wish) => format!("{} {:?}", wish.date, wish.time),
            None => [Holds::Date, Holds::Time].map(|holds| self.table.cell(row, holds)).concat(),
        };
        let has_something_to_share = !(line.title.is_empty() && when.is_empty());
        (!networks.is_empty() && has_something_to_share)
            .then(|| format!("{}\n{when}", words::tokens(&line.title)))
    }

    /// A row that is on hold or cancelled loses its date, and with it its kin that are to go out.
    fn settle_standing(&self, row: &Row, line: &mut Line) {
        let cell = self.table.cell(row, Holds::Status);
        let column = self.table.holding(Holds::Status).next().filter(|_| !cell.is_empty());
        let mut spare = self.table.columns.iter().filter(|column| column.is_spare);
        let status = spare.find_map(|column| status::ticked(&column.name, row.cell(column.index)));
        let status = status.or_else(|| status::of(&column?.name, cell));
        let is_live = |holds| {
            let mut links =
                self.table.holding(holds).flat_map(|column| row.cell(column.index).split_whitespace());
            line.wish.is_some()
                && links.any(|link| matches!(addresses::destination(link), Destination::Post(_)))
        };
        let has_passed = line.wish.as_ref().is_some_and(|wish| self.timing.has_passed(wish));
        line.standing = match status {
            None if has_passed => Standing::TakenAsPosted,
            None | Some(Status::Finished) if is_live(Holds::LiveLink) => Standing::Posted,
            Some(Status::Finished) if has_passed || is_live(Holds::Link) => Standing::Posted,
            Some(Status::Posted) => Standing::Posted,
            Some(Status::Cancelled) => Standing::Cancelled,
            _ => Standing::Open,
        };
        if let Some(status @ (Status::OnHold | Status::Cancelled)) = status {
            if line.wish.take().is_some() && status == Status::OnHold {
                line.warnings.push("It is on hold, so the post is a draft.".to_owned());
            }
            line.kinship = line.kinship.take().map(|kinship| format!("{kinship}\n{}", status as u8));
        }
    }
}
