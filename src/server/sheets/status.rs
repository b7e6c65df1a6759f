//! What a status cell says of a post.

use super::{
    cells::tick,
    names,
    words::{is_among, words_of},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Posted,
    /// "Done" may be said of the writing, so it means posted only once the date has passed.
    Finished,
    Open,
    /// It is not to go out on its date.
    OnHold,
    Cancelled,
}

const POSTED: &str = "posted published veroffentlicht gepostet publie publiee publicado publicada postado pubblicato \
    gepubliceerd";
const FINISHED: &str = "live sent done complete completed shared erledigt feito concluido fatto hecho";
const ON_HOLD: &str =
    "hold paused postponed verschoben parked shelved pausiert pausado adiado aplazado sospeso";
const CANCELLED: &str = "cancelled canceled cancel dropped scrapped killed abandoned rejected declined deleted \
    discarded pulled archived duplicate entfallt skipped skip abgesagt storniert gestrichen verworfen annule annulee cancelado cancelada descartado \
    annullato geannuleerd";
const OPEN: &str = "draft drafted drafting idea planned scheduled queued pending ready approved review progress todo needs writing waiting awaiting backlog new \
    started entwurf geplant brouillon planifie borrador programado rascunho agendado planejado bozza programmato";

/// `None` for an empty tick under "Draft", which leaves it to the date. Unknown words mean that it is open.
pub fn of(column: &str, cell: &str) -> Option<Status> {
    let is_named = |list| words_of(column).iter().any(|word| is_among(word, list));
    match tick(cell) {
        Some(is_draft) if is_named("draft") => is_draft.then_some(Status::Open),
        Some(false) => Some(Status::Open),
        Some(true) => Some(if is_named(POSTED) { Status::Posted } else { Status::Finished }),
        None => Some(in_words(cell)),
    }
}

/// Under a name such as "Cancelled?", what a tick says.
pub fn ticked(column: &str, cell: &str) -> Option<Status> {
    tick(cell)
        .filter(|is_ticked| *is_ticked)
        .map(|_| in_words(&column.replace('?', "")))
        .filter(|status| matches!(status, Status::Cancelled | Status::OnHold))
}

/// Whether none of its words is one that we know.
pub fn is_unknown(cell: &str) -> bool {
    (cell == "❌" || tick(cell).is_none())
        && (!telling_words(cell).iter().any(|word| is_known(word)) && in_words(cell) == Status::Open)
}

pub fn is_known(word: &str) -> bool {
    [POSTED, FINISHED, ON_HOLD, CANCELLED, OPEN].iter().any(|list| is_among(word, list))
}

/// Whether it could only be a status, whatever its column is called.
pub fn is_status(cell: &str) -> bool {
    cell.len() < 40 && {
        let words = telling_words(cell);
        words.iter().filter(|word| is_known(word)).count() * 3 > words.len() * 2
    }
}

fn telling_words(cell: &str) -> Vec<String> {
    let idle = "already has been was is now went gone out all and on to in for bereits schon deja ya";
    let mut words = words_of(cell);
    words.retain(|word| {
        word.contains(char::is_alphabetic)
            && !is_among(word, idle)
            && names::network_word(word).is_none_or(names::counts_only_when_on)
    });
    words
}

/// The first word that is a status decides, so that a reason may follow, as in "Cancelled - no budget".
fn in_words(cell: &str) -> Status {
    let words = telling_words(cell);
    let start = words.concat();
    let refusals = ["donot", "dont", "wont", "willnot", "notposting", "notgoingahead", "nogo"];
    if refusals.iter().any(|refusal| start.starts_with(refusal)) {
        let is_for_now = words.iter().any(|word| is_among(word, "yet before until"));
        return if is_for_now { Status::Open } else { Status::Cancelled };
    }
    let is_wish = cell.contains('?') || cell.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("to "));
    let first = words
        .iter()
        .position(|word| [POSTED, ON_HOLD, CANCELLED, OPEN].iter().any(|list| is_among(word, list)));
    let before = &words[..first.unwrap_or(words.len())];
    let is_finished = before.iter().all(|word| is_among(word, FINISHED));
    match first.map(|first| &words[first]) {
        _ if is_wish
            || words.is_empty()
            || before.iter().any(|word| is_among(word, "not no nicht non nao")) =>
        {
            Status::Open
        }
        // Not "Will be posted" or "Published soon".
        Some(word) if is_among(word, POSTED) && is_finished && !words.iter().any(|word| word == "soon") => {
            Status::Posted
        }
        Some(word) if is_among(word, CANCELLED) => Status::Cancelled,
        Some(word) if is_among(word, ON_HOLD) => Status::OnHold,
        None if is_finished => Status::Finished,
        _ => Status::Open,
    }
}
