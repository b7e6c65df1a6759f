//! Decides what each column holds: by its score for each kind, and then by the person's choices.

mod accounts;
mod candidate;
mod name;
mod score;

use std::{cmp::Reverse, collections::BTreeSet};

use candidate::Candidate;
pub use name::Name;
use score::{ENOUGH, Sample};

use super::{
    accounts::Roster,
    cells, exported,
    files::Row,
    names,
    reading::{Reading, first_few, quoted, shortened},
};
use crate::{
    plan::{AccountKey, Error, Result, Settings, account::no_such_account},
    wire::sheets::{self, Holds, Tie},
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
    /// If it is for several accounts but not for all, or has one account's links: which.
    pub only_for: Vec<AccountKey>,
}

/// Each choice names a column by its letter or its name, and a later one overrules an earlier.
pub fn of<'a>(
    header: &Row,
    rows: &[Row],
    choices: impl Iterator<Item = (&'a String, &'a Holds)>,
    roster: &mut Roster,
    reading: &mut Reading,
) -> Result<Vec<Column>> {
    let used: BTreeSet<usize> =
        rows.iter().chain([header]).flat_map(Row::cells).map(|(index, _)| index).collect();
    let top: Vec<&Row> = rows.iter().filter(|row| row.only_cell().is_none()).take(SAMPLE).collect();
    let candidate = |index: usize| {
        let filled = rows.iter().map(|row| row.cell(index));
        let sample = filled.filter(|cell| !cell.is_empty() && !cells::is_placeholder(cell)).take(SAMPLE);
        let is_full = top.iter().filter(|row| row.cell(index).is_empty()).count() * 10 <= top.len();
        let (written, sample) = (header.cell(index), Sample { cells: sample.collect(), is_full });
        Candidate { index, written, name: Name::read(written), sample, guess: None, chosen: None }
    };
    let mut candidates: Vec<Candidate> = used.into_iter().map(candidate).collect();
    for (key, holds) in choices {
        choose(&mut candidates, key, *holds)?;
    }
    if candidates.iter().any(|seen| seen.name.exported == Some(Holds::Id)) {
        accounts::read_our_export(&mut candidates, roster, reading);
    } else {
        for seen in &mut candidates {
            accounts::name_its_account(seen, roster, reading);
        }
        guess(&mut candidates);
        accounts::drop_those_that_are_off(&mut candidates, roster, reading);
        accounts::take_parts(&mut candidates, roster);
    }
    let settings = &roster.settings;
    if let Some(unknown) =
        candidates.iter().filter_map(|seen| seen.chosen?.account()).find(|key| !settings.has_account(*key))
    {
        return Err(no_such_account("account", unknown));
    }
    keep_the_best_of_each(&mut candidates, settings, reading);
    describe(&candidates, settings, reading);

    let column = |candidate: &Candidate| Column {
        index: candidate.index,
        name: shortened(candidate.written, 60).replace(char::is_control, " "),
        holds: candidate.holds().unwrap_or(Holds::Notes),
        is_spare: candidate.holds().is_none(),
        only_for: accounts::only_for(candidate, roster),
    };
    let columns: Vec<Column> = candidates.iter().map(column).collect();
    let shown = |(column, seen): (&Column, &Candidate)| {
        let (letter, name) = (names::letter(column.index), column.name.clone());
        Some(sheets::Column {
            letter,
            name,
            example: shortened(seen.sample.cells.first()?, 60),
            holds: column.holds,
            caption: caption(column.holds, settings),
        })
    };
    reading.layout.columns = columns.iter().zip(&candidates).filter_map(shown).collect();
    reading.layout.choices.columns =
        candidates.iter().filter_map(|seen| Some((names::letter(seen.index), seen.chosen?))).collect();
    Ok(columns)
}

fn caption(holds: Holds, settings: &Settings) -> String {
    holds.caption(|account| settings.caption(account))
}

/// `key` is a column's letter or, failing that, its name. A header "X" is rarely in column X.
fn choose(candidates: &mut [Candidate], key: &str, holds: Holds) -> Result<()> {
    let by_name =
        || candidates.iter().position(|seen| seen.written.to_lowercase() == key.trim().to_lowercase());
    let index = candidates.iter().position(|seen| names::letter(seen.index) == key).or_else(by_name);
    let index =
        index.ok_or_else(|| Error::invalid("columns", format!("There is no column {}.", quoted(key))))?;
    for other in candidates.iter_mut().filter(|other| other.chosen == Some(holds) && !holds.can_repeat()) {
        other.chosen = None;
    }
    candidates[index].chosen = Some(holds);
    Ok(())
}

/// Gives each column the kind that it scores best for, if that is enough.
fn guess(candidates: &mut [Candidate]) {
    let has_ticks = candidates.iter().any(|seen| seen.name.is_network() && seen.sample.is_ticks());
    for seen in candidates.iter_mut() {
        let best = seen.name.kinds().filter_map(|holds| seen.score(holds)).min_by_key(|(_, score)| -score);
        seen.guess = match best.filter(|(_, score)| *score >= ENOUGH) {
            Some((Holds::Copy(account), score)) if has_ticks && seen.sample.cells.is_empty() => {
                Some((Holds::Tick(account), score))
            }
            best => best,
        };
    }
    let benefits: Vec<i32> =
        (0..candidates.len()).map(|index| benefit_of_the_doubt(candidates, index)).collect();
    for (seen, benefit) in candidates.iter_mut().zip(benefits) {
        if seen.guess.is_none() && seen.sample.is_words() {
            seen.guess = seen.score(Holds::Text).filter(|(_, score)| score + benefit >= ENOUGH);
        }
    }
}

/// Copy needs fewer points in a table that is plainly one of posts, and has none yet.
fn benefit_of_the_doubt(candidates: &[Candidate], index: usize) -> i32 {
    let has = |test: fn(Holds) -> bool| {
        candidates.iter().any(|seen| seen.guess.is_some_and(|(holds, _)| test(holds)))
    };
    let kind_at = |index: Option<usize>| Some(candidates.get(index?)?.guess?.0);
    // Hootsuite's file has no header: a date, a text and a link.
    let is_hootsuites =
        (kind_at(index.checked_sub(1)), kind_at(Some(index + 1))) == (Some(Holds::Date), Some(Holds::Link));
    let is_the_last_left = candidates.iter().filter(|seen| seen.guess.is_none()).count() == 1;
    if has(Holds::is_copy) {
        0
    } else if is_hootsuites || (is_the_last_left && !has(|holds| holds == Holds::Title)) {
        4
    } else if has(|holds| matches!(holds, Holds::Networks | Holds::Tick(_))) {
        3
    } else {
        0
    }
}

/// Where the choice decides what goes out, when or where, a tie is put to the person.
fn keep_the_best_of_each(candidates: &mut [Candidate], settings: &Settings, reading: &mut Reading) {
    let mut kinds: Vec<Holds> = candidates.iter().filter_map(|seen| Some(seen.guess?.0)).collect();
    // Last, since a column that is not the copy may still be the title.
    kinds.retain(|holds| !holds.can_repeat() && *holds != Holds::Title);
    for holds in kinds.into_iter().chain([Holds::Title]) {
        let is_chosen = candidates.iter().any(|seen| seen.chosen == Some(holds));
        let mut rivals: Vec<&mut Candidate> =
            candidates.iter_mut().filter(|seen| seen.guess.is_some_and(|(kind, _)| kind == holds)).collect();
        rivals.sort_by_key(|seen| Reverse(seen.standing()));
        let Some((best, others)) = rivals.split_first_mut() else { continue };
        let is_weighty = holds.is_copy() || matches!(holds, Holds::Date | Holds::Time | Holds::Networks);
        let tied = others
            .iter()
            .filter(|other| other.standing() == best.standing() && other.sample.cells != best.sample.cells);
        let tied: Vec<&Candidate> = std::iter::once(&**best).chain(tied.map(|other| &**other)).collect();
        if is_chosen {
            best.guess = None;
        } else if is_weighty && tied.len() > 1 && best.chosen.is_none() {
            ask_which(&tied, holds, settings, reading);
        }
        for other in others {
            let is_likely = other.name.likeliest() == Some(holds) && other.chosen.is_none();
            let title =
                other.score(Holds::Title).filter(|(_, score)| holds == Holds::Text && *score >= ENOUGH);
            if holds.is_copy() && is_likely && !is_chosen && title.is_none() && !other.sample.cells.is_empty()
            {
                reading.note(format!(
                    "{} could be the copy too, but {} is taken.",
                    other.cited(),
                    best.cited()
                ));
            }
            if holds == Holds::Date && !is_chosen && other.chosen.is_none() && !other.sample.cells.is_empty()
            {
                reading.note(format!(
                    "{} could be the date too, but {} is taken.",
                    other.cited(),
                    best.cited()
                ));
            }
            other.guess = title;
        }
    }
}

fn ask_which(tied: &[&Candidate], holds: Holds, settings: &Settings, reading: &mut Reading) {
    if reading.layout.question.is_some() {
        return;
    }
    let cited = |seen: &&Candidate| match seen.written {
        "" => format!("column {}", seen.cited()),
        _ => format!("{} (column {})", seen.cited(), names::letter(seen.index)),
    };
    let what = match holds {
        Holds::Text => "copy".to_owned(),
        Holds::Copy(_) => caption(holds, settings),
        _ => caption(holds, settings).to_lowercase(),
    };
    let message =
        format!("These are equally likely to hold the {what}: {}.", first_few(tied.iter().map(cited)));
    reading.layout.question = Some(Error::invalid(format!("columns.{}", holds.key()), message));
    reading.layout.tie =
        Some(Tie { holds, letters: tied.iter().map(|seen| names::letter(seen.index)).collect() });
}

/// Says what was guessed and what is missing, or asks for the copy.
fn describe(candidates: &[Candidate], settings: &Settings, reading: &mut Reading) {
    let has = |test: fn(Holds) -> bool| candidates.iter().filter_map(Candidate::holds).any(test);
    let has_copy = has(|holds| holds.is_copy() || holds == Holds::Id);
    // Titles alone could as well be a list of books.
    let is_about_posts = has(|holds| matches!(holds, Holds::Networks | Holds::Tick(_) | Holds::Hashtags))
        || (has(|holds| holds == Holds::Date) && has(|holds| matches!(holds, Holds::Time | Holds::Status)))
        || candidates.iter().any(|seen| seen.chosen.is_some());
    if !(has_copy || (is_about_posts && has(|holds| holds == Holds::Title))) {
        let message = format!(
            "This does not look like a table of posts: no column seems to hold the copy, by its name or its cells. It has {}.",
            first_few(candidates.iter().map(Candidate::cited))
        );
        reading.layout.question.get_or_insert(Error::invalid("columns", message));
    }
    if reading.layout.question.is_some() {
        return;
    }
    if !has_copy {
        reading.note("No column holds copy, so the posts have only titles.");
    }
    let is_ours = has(|holds| holds == Holds::Id);
    // Only its name makes a column one of these.
    let is_part =
        |holds| matches!(holds, Holds::OwnTime(_) | Holds::FirstComment(_) | Holds::ContentWarning(_));
    let filled = || candidates.iter().filter(|seen| !seen.sample.cells.is_empty() && seen.chosen.is_none());
    for seen in filled().filter(|seen| {
        !seen.name.is_blank
            && exported::read(seen.written).is_none_or(|_| !is_ours)
            && seen.name.likeliest().is_none()
    }) {
        if let Some((holds, _)) = seen.guess.filter(|(holds, _)| !is_part(*holds)) {
            reading.note(format!(
                "Going by its cells, {} is taken as “{}”.",
                seen.cited(),
                caption(holds, settings)
            ));
        }
    }
    let spare = first_few(filled().filter(|seen| seen.guess.is_none()).map(Candidate::cited));
    if !spare.is_empty() {
        reading.note(format!("These columns go to the notes: {spare}."));
    }
}
