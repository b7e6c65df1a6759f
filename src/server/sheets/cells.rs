//! What single cells mean: ticks, statuses, links, hashtags, lists of labels and banners.

use super::{
    dates,
    names::{self, is_among, words_of},
};

pub fn tick(cell: &str) -> Option<bool> {
    let word = cell.get(..cell.len().min(12))?.trim_end_matches('\u{fe0f}').to_lowercase();
    let is_yes = is_among(&word, "true yes y x 1 ✓ ✔ ✅ ☑ wahr ja vrai oui sí verdadero");
    (is_yes || is_among(&word, "false no n 0 - ✗ ❌ ☐ falsch nein faux non falso")).then_some(is_yes)
}

/// Also "Yes (thread)".
pub fn remarked_tick(cell: &str) -> Option<bool> {
    tick(cell.strip_suffix(')').and_then(|cell| cell.split('(').next()).unwrap_or(cell).trim_end())
}

/// What a broken formula shows.
pub fn is_error(cell: &str) -> bool {
    cell.starts_with('#')
        && is_among(cell, "#REF! #VALUE! #NAME? #DIV/0! #NUM! #NULL! #ERROR! #SPILL! #CALC! #BEZUG! #WERT!")
}

/// "11", "11/280" or "4%".
pub fn is_number(cell: &str) -> bool {
    cell.chars().all(|letter| letter.is_ascii_digit() || "#.,/%- ".contains(letter))
}

/// What people type for "nothing here".
pub fn is_placeholder(cell: &str) -> bool {
    cell.len() < 8 && is_among(&cell.to_lowercase(), "- -- – — n/a #n/a n.a. null")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Posted,
    /// "Done" may be said of the writing, so it means posted only once the date has passed.
    Finished,
    Open,
}

const POSTED: &str = "posted published veroffentlicht gepostet publie publicado";

/// `None` if the cell does not say whether the post has gone out.
pub fn status(column: &str, cell: &str) -> Option<Status> {
    match (tick(cell), words_of(column).concat().as_str()) {
        (Some(is_draft), "draft") => is_draft.then_some(Status::Open),
        (Some(false), _) => Some(Status::Open),
        (Some(true), name) => Some(if is_among(name, POSTED) { Status::Posted } else { Status::Finished }),
        (None, _) => Some(status_in_words(cell)),
    }
}

fn status_in_words(cell: &str) -> Status {
    let mut words = words_of(cell);
    words.retain(|word| {
        word.contains(char::is_alphabetic)
            && !is_among(
                word,
                "already has been was is now went gone out all and on to bereits schon deja ya",
            )
            && names::network(word).is_none()
    });
    let is_denied = words.iter().any(|word| is_among(word, "not no yet nicht non soon"));
    let is_wish = cell.contains('?') || cell.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("to "));
    let is_finished = |word: &String| is_among(word, "live sent done complete completed shared");
    match words.iter().find(|word| !is_finished(word)) {
        _ if is_denied || is_wish || words.is_empty() => Status::Open,
        Some(word) if is_among(word, POSTED) => Status::Posted,
        Some(_) => Status::Open,
        None => Status::Finished,
    }
}

pub fn is_link(cell: &str) -> bool {
    // These endings are domains too, but in a plan they are files.
    let is_file = |word: &str| {
        !word.contains('/')
            && word.rsplit('.').next().is_some_and(|end| is_among(&end.to_lowercase(), "mov zip md"))
    };
    let is_address =
        |word: &str| word.contains("://") || (word.split('/').next().is_some_and(is_host) && !is_file(word));
    !cell.is_empty() && cell.split_whitespace().all(is_address)
}

fn is_host(host: &str) -> bool {
    host.rsplit_once('.').is_some_and(|(_, ending)| tld::exist(&ending.to_lowercase()))
}

/// A link, hashtag or mention without what varies between two spellings of it.
pub fn bare(word: &str) -> String {
    let word = word.split_once("://").map_or(word, |(_, rest)| rest);
    let word = word.trim_matches(|c: char| !c.is_alphanumeric() && !"#@_".contains(c));
    match word.split_once('/') {
        Some((host, path)) => format!("{}/{path}", host.to_lowercase()),
        None => word.to_lowercase(),
    }
}

/// Not "none" or "TBD", which are remarks.
pub fn is_hashtags(cell: &str) -> bool {
    let remarks = "none no nil na tbd tba tbc todo pending later nohashtags notags same sameasabove keine";
    let words = words_of(cell).concat();
    !words.is_empty() && !is_error(cell) && (cell.contains('#') || !is_among(&words, remarks))
}

/// "launch, product" as "#launch #product".
pub fn hashtags(cell: &str) -> String {
    let tags = cell.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|tag| !tag.is_empty());
    let marked =
        |tag: &str| if tag.starts_with(['#', '@', '＃']) { tag.to_owned() } else { format!("#{tag}") };
    tags.map(marked).collect::<Vec<_>>().join(" ")
}

const LIST_MARKS: [char; 4] = [',', ';', '|', '\n'];

pub fn label_list(labels: &[String]) -> String {
    let item = |label: &String| match label.contains(LIST_MARKS) || label.contains('"') {
        true => format!("\"{}\"", label.replace('"', "\"\"")),
        false => label.clone(),
    };
    labels.iter().map(item).collect::<Vec<_>>().join(", ")
}

/// The reverse of `label_list`.
pub fn labels(cell: &str) -> Vec<String> {
    let mut is_in_quotes = false;
    let items = cell.split(|letter| {
        is_in_quotes ^= letter == '"';
        !is_in_quotes && LIST_MARKS.contains(&letter)
    });
    let unquoted = |item: &str| match item.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inner) => inner.replace("\"\"", "\""),
        None => item.to_owned(),
    };
    items.map(str::trim).filter(|item| !item.is_empty()).map(unquoted).collect()
}

/// "Week 2", "Week of 5 March", "APRIL 2029" or "-----", but not "Week 2 was wild".
pub fn is_banner(cell: &str) -> bool {
    let words = words_of(cell);
    let is_period = |word: &String| {
        is_among(word, "week wk woche kw cw semaine semana q1 q2 q3 q4") || dates::month(word).is_some()
    };
    let is_filler = |word: &String| {
        word.starts_with(|c: char| c.is_ascii_digit()) || is_among(word, "of to commencing starting")
    };
    let is_rule = cell.chars().all(|letter| letter.is_ascii_punctuation());
    is_rule || (words.iter().any(is_period) && words.iter().all(|word| is_period(word) || is_filler(word)))
}

/// "Legend", "Key: green is posted", "Total".
pub fn is_legend(cell: &str) -> bool {
    let start = cell.split(':').next().unwrap_or(cell);
    start.len() < 16
        && is_among(&words_of(start).concat(), "legend legende key colourkey colorkey statuskey total totals")
}
