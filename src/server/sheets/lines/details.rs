//! A row's other cells. Whatever finds no place goes to the notes, so that nothing typed is lost.

use chrono::NaiveDateTime;

use super::line::{Line, Standing};
use crate::{
    plan::{Field, Instant, Person, Settings, Team, UserId, post::Posted, posting},
    server::sheets::{
        cells,
        columns::Column,
        files::Row,
        names,
        reading::quoted,
        table::Table,
        words::{is_among, words_of},
    },
    wire::sheets::Holds,
};

/// `settings` are the team's, with the accounts that the sheet brings.
pub fn add(table: &Table, row: &Row, column: &Column, team: &Team, settings: &Settings, line: &mut Line) {
    let cell =
        if line.is_exact && !column.is_spare { row.exact(column.index) } else { row.cell(column.index) };
    if cell.is_empty() || (!line.is_exact && cells::is_placeholder(cell)) {
        return;
    }
    let is_noted = match column.holds {
        holds
            if !line.is_exact && cells::is_error(cell) && !matches!(holds, Holds::Notes | Holds::Nothing) =>
        {
            let letter = names::letter(column.index);
            line.is_broken = true;
            line.warnings
                .push(format!("{cell} in column {letter} is a formula error, and goes to the notes."));
            true
        }
        Holds::Tick(account) if cells::tick(cell).is_none() => {
            let taken = if cells::remarked_tick(cell) == Some(true) { "yes" } else { "no" };
            line.warnings.push(format!(
                "{} is not a plain yes or no for {}, and is taken as {taken}.",
                quoted(cell),
                settings.caption(account)
            ));
            true
        }
        Holds::Tick(_) => line.copy.is_empty() && cells::tick(cell) == Some(true),
        Holds::Notes
            if !column.is_spare
                && is_among(&column.name.to_lowercase(), "notes note remarks notizen notas") =>
        {
            return line.notes.insert(0, Field::Notes.clean(cell));
        }
        Holds::Notes => {
            if column.name.is_empty() && table.is_past_header(column) {
                line.warnings.push(format!("{} is under no header, and goes to the notes. If it belongs to the cell before, that cell needs quotation marks.", quoted(cell)));
            }
            // Metricool's file has dozens of switches that are off.
            !(cell.eq_ignore_ascii_case("false") && table.columns.len() > 9)
        }
        Holds::FirstComment(_) | Holds::ContentWarning(_) => !add_beside_copy(column.holds, cell, line),
        Holds::Labels => return line.labels.extend(cells::labels(cell)),
        Holds::Owner => {
            line.owner = teammate(cell, &team.people);
            line.owner.is_none()
        }
        Holds::Status => !line.is_exact && !is_status_shown(cell, line),
        Holds::Posted(account) => posted(cell).map(|posted| line.posted.insert(account, posted)).is_none(),
        Holds::Date | Holds::Time => line.wish.as_ref().is_none_or(|wish| wish.doubted == Some(column.holds)),
        Holds::Networks => line.copy.is_empty(),
        _ => false,
    };
    if is_noted {
        line.note(column, cell);
    }
}

/// Returns whether it found a place. Outside our own export, that takes copy for its account.
fn add_beside_copy(holds: Holds, cell: &str, line: &mut Line) -> bool {
    let mut fields = holds.fields_beside_copy(line.accounts());
    fields.retain(|field| {
        let has_copy = line.accounts().any(|account| field.account() == Some(account));
        (line.is_exact || has_copy) && cell.chars().count() <= field.limit()
    });
    line.beside_copy.extend(fields.iter().map(|field| (*field, field.clean(cell))));
    !fields.is_empty()
}

/// Whether the post itself will say all that the cell does.
fn is_status_shown(cell: &str, line: &Line) -> bool {
    let words = words_of(cell);
    match line.standing {
        Standing::Posted => line.wish.is_some() && words.len() < 3,
        _ => {
            is_among(&words.concat(), "scheduled planned false")
                || (line.wish.is_none() && words == ["draft"])
        }
    }
}

/// The one person with that email address, name or first name.
fn teammate(cell: &str, people: &[Person]) -> Option<UserId> {
    let named = words_of(cell);
    let only = |test: &dyn Fn(&Person) -> bool| {
        let mut found = people.iter().filter(|person| test(person));
        found.next().filter(|_| found.next().is_none() && !named.is_empty()).map(|person| person.id)
    };
    only(&|person| person.email.eq_ignore_ascii_case(cell))
        .or_else(|| only(&|person| words_of(&person.name) == named))
        .or_else(|| only(&|person| words_of(&person.name).starts_with(&named)))
}

/// "2027-01-05T13:00:00Z https://…"
fn posted(cell: &str) -> Option<Posted> {
    let (at, link) = cell.trim().split_once(' ').unwrap_or((cell.trim(), ""));
    let at: NaiveDateTime = at.strip_suffix('Z')?.parse().ok()?;
    Some(Posted { at: Instant(at.and_utc().timestamp()), link: posting::checked_link(link).ok()? })
}
