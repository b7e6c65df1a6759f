//! Decides what each column holds: by the person's choice, else by its name, else by its cells.

use std::collections::BTreeSet;

use super::{Reading, about_file, cells, dates, files::Row, names, quoted, shortened};
use crate::plan::{
    Error, Result, Settings,
    sheets::{self, Choices, Holds},
};

/// How many of a column's cells are looked at.
const SAMPLE: usize = 200;

pub struct Column {
    pub index: usize,
    /// Empty if the header gives it none.
    pub name: String,
    pub holds: Holds,
    /// Whether it goes to the notes only for want of a better place.
    pub is_spare: bool,
}

struct Candidate<'a> {
    index: usize,
    name: &'a str,
    sample: Vec<&'a str>,
    /// With the rank of its name.
    guess: Option<(Holds, usize)>,
}

impl Candidate<'_> {
    fn holds(&self) -> Option<Holds> {
        self.guess.map(|(holds, _)| holds)
    }

    fn is_named(&self, list: &str) -> bool {
        names::is_among(&names::words_of(self.name).concat(), list)
    }

    fn mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        let said = || self.sample.iter().filter(|cell| !cells::is_placeholder(cell));
        said().filter(|cell| test(cell)).count() * 2 > said().count()
    }
}

pub fn of(
    header: &Row,
    rows: &[Row],
    choices: &Choices,
    settings: &Settings,
    reading: &mut Reading,
) -> Result<Vec<Column>> {
    let used: BTreeSet<usize> =
        rows.iter().chain([header]).flat_map(Row::cells).map(|(index, _)| index).collect();
    let candidate = |index: usize| {
        let sample =
            rows.iter().map(|row| row.cell(index)).filter(|cell| !cell.is_empty()).take(SAMPLE).collect();
        Candidate { index, name: header.cell(index), sample, guess: names::column(header.cell(index)) }
    };
    let mut candidates: Vec<Candidate> = used.into_iter().map(candidate).collect();
    if header.cells().next().is_none() {
        guess_without_names(&mut candidates);
    } else if !candidates.iter().any(|candidate| candidate.holds() == Some(Holds::Id)) {
        check_against_cells(&mut candidates, settings, reading);
    }
    let rivals = keep_the_best_of_each(&mut candidates);
    for (key, holds) in &choices.columns {
        choose(&mut candidates, key, *holds)?;
    }

    let column = |candidate: &Candidate| Column {
        index: candidate.index,
        name: shortened(candidate.name, 60).replace(char::is_control, " "),
        holds: candidate.holds().unwrap_or(Holds::Notes),
        is_spare: candidate.guess.is_none(),
    };
    let columns: Vec<Column> = candidates.iter().map(column).collect();
    let filled =
        || columns.iter().zip(&candidates).filter_map(|(column, seen)| Some((column, seen.sample.first()?)));
    let shown = |(column, example): (&Column, &&str)| sheets::Column {
        letter: names::letter(column.index),
        name: column.name.clone(),
        example: shortened(example, 60),
        holds: column.holds,
    };
    reading.layout.columns = filled().map(shown).collect();
    reading.layout.question = missing_copy(&columns, choices);
    for (loser, holds) in rivals {
        let (loser, winner) = (&columns[loser], columns.iter().find(|column| column.holds == holds));
        if let Some(winner) = winner.filter(|_| loser.is_spare) {
            let (winner, loser) = (quoted(&winner.name), quoted(&loser.name));
            reading
                .warnings
                .push(about_file(format!("{loser} could be the copy too, but {winner} is taken.")));
        }
    }
    if reading.layout.question.is_none() && !has_copy(&columns) {
        reading.warnings.push(about_file("No column holds copy, so the posts have only titles."));
    }
    let spare = listed(filled().map(|(column, _)| column).filter(|column| column.is_spare));
    if !spare.is_empty() && reading.layout.question.is_none() {
        reading.warnings.push(about_file(format!("These columns go to the notes: {spare}.")));
    }
    Ok(columns)
}

fn listed<'a>(columns: impl Iterator<Item = &'a Column>) -> String {
    let name = |column: &Column| {
        if column.name.is_empty() { names::letter(column.index) } else { quoted(&column.name) }
    };
    let mut names: Vec<String> = columns.take(13).map(name).collect();
    names.iter_mut().skip(12).for_each(|name| "…".clone_into(name));
    names.join(", ")
}

fn has_copy(columns: &[Column]) -> bool {
    columns.iter().any(|column| matches!(column.holds, Holds::Text | Holds::Copy(_) | Holds::Id))
}

/// Titles alone could as well be a list of books, unless networks are named or the person says so.
fn missing_copy(columns: &[Column], choices: &Choices) -> Option<Error> {
    let has = |wanted: Holds| columns.iter().any(|column| column.holds == wanted);
    let has_networks = columns.iter().any(|column| matches!(column.holds, Holds::Networks | Holds::Tick(_)));
    let is_plan = has_copy(columns) || (has(Holds::Title) && (has_networks || !choices.columns.is_empty()));
    (!is_plan).then(|| {
        let message = format!(
            "This does not look like a table of posts: no column is named like Text, Copy, LinkedIn or X. It has {}.",
            listed(columns.iter())
        );
        Error::invalid("columns", message)
    })
}

/// Hootsuite's file, or cells pasted without their header: a date, one text, and perhaps a time and a link.
fn guess_without_names(candidates: &mut [Candidate]) {
    type Test = fn(&str) -> bool;
    let is_one_left =
        |candidates: &[Candidate]| candidates.iter().filter(|seen| seen.guess.is_none()).count() == 1;
    for candidate in candidates.iter_mut() {
        let tests: [(Holds, Test); 4] = [
            (Holds::Date, dates::is_date),
            (Holds::Time, |cell| cell.contains(':') && dates::in_time_column(cell).is_some()),
            (Holds::Link, cells::is_link),
            (Holds::Networks, |cell| names::networks(cell).is_some()),
        ];
        candidate.guess =
            tests.into_iter().find(|(_, test)| candidate.mostly(test)).map(|(holds, _)| (holds, 0));
    }
    if let [date, text, link, ..] = candidates
        && (date.holds(), text.holds(), link.holds()) == (Some(Holds::Date), None, Some(Holds::Link))
    {
        text.guess = Some((Holds::Text, 0));
    } else if is_one_left(candidates) {
        let is_prose = |seen: &&mut Candidate| {
            seen.guess.is_none() && seen.mostly(|cell| cell.contains(char::is_alphabetic))
        };
        candidates.iter_mut().filter(is_prose).for_each(|seen| seen.guess = Some((Holds::Text, 0)));
    }
}

/// Some names mean different things in different sheets.
fn check_against_cells(candidates: &mut [Candidate], settings: &Settings, reading: &mut Reading) {
    let has = |wanted: Holds| candidates.iter().any(|seen| seen.holds() == Some(wanted));
    let is_network =
        |seen: &Candidate| matches!(seen.holds(), Some(Holds::Copy(_))) || names::is_other_network(seen.name);
    let is_ticks =
        |seen: &Candidate| is_network(seen) && seen.mostly(|cell| cells::remarked_tick(cell).is_some());
    let (has_ticks, has_networks) = (candidates.iter().any(is_ticks), has(Holds::Networks));
    // "Post #", "X characters" and "LinkedIn (link)" are about the copy.
    let is_about_copy = |seen: &Candidate| {
        (seen.mostly(cells::is_number) && !seen.is_named("text copy caption message"))
            || (seen.name.contains('(') && seen.mostly(cells::is_link))
            || seen.mostly(|cell| cell.len() > 1 && cells::tick(cell).is_some())
    };
    for seen in candidates.iter_mut() {
        let holds = match seen.holds() {
            Some(Holds::Copy(network)) if has_ticks && (seen.sample.is_empty() || is_ticks(seen)) => {
                Some(Holds::Tick(network))
            }
            Some(Holds::Copy(_) | Holds::Text) if is_about_copy(seen) => None,
            Some(Holds::Copy(network)) if !settings.account(network).on && !seen.sample.is_empty() => {
                let message =
                    format!("{} is turned off in the settings, so its copy is not used.", network.name());
                reading.warnings.push(about_file(message));
                None
            }
            Some(Holds::Labels) if seen.is_named("tags") && seen.mostly(|cell| cell.starts_with('#')) => {
                Some(Holds::Hashtags)
            }
            Some(Holds::Text) if seen.is_named("description beschreibung") && !has_networks && !has_ticks => {
                None
            }
            Some(Holds::Date)
                if seen.is_named("day tag jour data schedule scheduled") && !seen.mostly(dates::is_date) =>
            {
                let is_label = seen.is_named("tag")
                    && !seen.mostly(|cell| dates::weekday(&cell.to_lowercase()).is_some());
                is_label.then_some(Holds::Labels)
            }
            Some(Holds::Status)
                if seen.is_named("draft") && !seen.mostly(|cell| cells::tick(cell).is_some()) =>
            {
                None
            }
            holds => holds,
        };
        seen.guess = holds.zip(seen.guess.map(|(_, rank)| rank));
    }
}

/// One that holds something beats an empty one, and then the plainer name wins.
/// Returns the columns of copy that lost.
fn keep_the_best_of_each(candidates: &mut [Candidate]) -> Vec<(usize, Holds)> {
    let mut rivals = Vec::new();
    let standing = |seen: &Candidate| (seen.sample.is_empty(), seen.guess.map(|(_, rank)| rank), seen.index);
    for index in 0..candidates.len() {
        let ours = &candidates[index];
        let is_better = |other: &Candidate| other.holds() == ours.holds() && standing(other) < standing(ours);
        if !ours.holds().is_some_and(Holds::can_repeat) && candidates.iter().any(is_better) {
            let copy = ours.holds().filter(|holds| matches!(holds, Holds::Text | Holds::Copy(_)));
            rivals.extend(copy.filter(|_| !ours.sample.is_empty()).map(|holds| (index, holds)));
            candidates[index].guess = None;
        }
    }
    rivals
}

/// `key` is a column's letter or, failing that, its name. A header "X" is rarely in column X.
fn choose(candidates: &mut [Candidate], key: &str, holds: Holds) -> Result<()> {
    let by_name = || candidates.iter().position(|seen| seen.name.to_lowercase() == key.trim().to_lowercase());
    let index = candidates.iter().position(|seen| names::letter(seen.index) == key).or_else(by_name);
    let index =
        index.ok_or_else(|| Error::invalid("columns", format!("There is no column {}.", quoted(key))))?;
    for other in candidates.iter_mut().filter(|other| other.holds() == Some(holds) && !holds.can_repeat()) {
        other.guess = None;
    }
    candidates[index].guess = Some((holds, 0));
    Ok(())
}
