//! What single cells mean: ticks, statuses, links, hashtags, lists of labels and banners.

use super::{
    dates,
    names::{is_among, words_of},
};

pub fn tick(cell: &str) -> Option<bool> {
    let word = cell.get(..cell.len().min(12))?.trim_end_matches('\u{fe0f}').to_lowercase();
    let is_yes = is_among(&word, "true yes y x 1 ✓ ✔ ✅ ☑ wahr ja vrai oui sí verdadero");
    (is_yes || is_among(&word, "false no n 0 - ✗ ❌ ☐ falsch nein faux non falso")).then_some(is_yes)
}

/// What people type for "nothing here".
pub fn is_placeholder(cell: &str) -> bool {
    cell.len() < 8 && is_among(&cell.to_lowercase(), "- -- – — n/a #n/a n.a. null")
}

/// Whether a status says that the post has gone out. `None` if it does not say.
pub fn says_posted(column: &str, cell: &str) -> Option<bool> {
    const POSTED: &str =
        "posted published live sent done complete completed shared veroffentlicht gepostet publie publicado";
    match (tick(cell), words_of(column).concat().as_str()) {
        _ if cell.is_empty() => None,
        (Some(is_draft), "draft") => is_draft.then_some(false),
        (Some(is_ticked), _) => Some(is_ticked),
        (None, _) => Some(
            words_of(cell)
                .iter()
                .find(|word| word.contains(char::is_alphabetic))
                .is_some_and(|word| is_among(word, POSTED)),
        ),
    }
}

pub fn is_link(cell: &str) -> bool {
    let is_address = |word: &str| word.contains("://") || word.split('/').next().is_some_and(is_host);
    !cell.is_empty() && cell.split_whitespace().all(is_address)
}

fn is_host(host: &str) -> bool {
    host.rsplit_once('.').is_some_and(|(_, ending)| tld::exist(&ending.to_lowercase()))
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
