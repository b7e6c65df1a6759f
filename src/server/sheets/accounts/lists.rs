//! A cell that lists networks and accounts.

use super::mention::{Form, Mention};
use crate::server::sheets::{
    names::{is_beside_a_network, is_network_word, networks},
    reading::shortened,
    words::words_of,
};

/// How many names are read from one cell.
pub const MOST_NAMES: usize = 30;

/// The names in "LinkedIn, X & Instagram".
pub fn names_in(cell: &str) -> Vec<String> {
    names_around(cell, |name| Mention::read(name).is_some())
}

/// The same, but an account's name in brackets stays whole, as in "LinkedIn (Smith & Sons), X".
pub fn names_around(cell: &str, is_account: impl Fn(&str) -> bool) -> Vec<String> {
    let cell = shortened(cell, 500);
    let whole = cell.match_indices('(').find_map(|(start, _)| {
        let end = start + cell[start..].find(')')? + 1;
        let mut before = (parted(&cell[start..end]).len() > 1).then(|| parted(&cell[..start]))?;
        let account = format!("{} {}", before.pop()?, &cell[start..end]);
        is_account(&account).then_some((before, account, end))
    });
    let Some((before, account, end)) = whole else { return parted(&cell) };
    before
        .into_iter()
        .chain([account])
        .chain(names_around(&cell[end..], is_account))
        .take(MOST_NAMES)
        .collect()
}

fn parted(cell: &str) -> Vec<String> {
    let joiners = [" and ", " And ", " AND ", " und ", " et ", " e ", " y "];
    let cell = joiners.into_iter().fold(cell.to_owned(), |cell, word| cell.replace(word, ","));
    let names =
        cell.split([',', ';', '/', '|', '&', '+', '\n']).map(str::trim).filter(|name| !name.is_empty());
    names.take(MOST_NAMES).map(|name| shortened(name, 60)).collect()
}

/// Whether it is mostly the names of networks, ours or others, or of accounts on them.
pub fn is_networks(cell: &str) -> bool {
    if cell.len() > 200 {
        return false;
    }
    let is_network = |name: &&String| {
        let mut words = words_of(name);
        words.retain(|word| !is_beside_a_network(word));
        let is_account = |mention: Mention| mention.form == Form::Marked && networks(&mention.rest).is_some();
        (!words.is_empty() && words.iter().all(|word| is_network_word(word)))
            || Mention::read(name).is_some_and(is_account)
    };
    let names = names_in(cell);
    !names.is_empty() && names.iter().filter(is_network).count() * 2 >= names.len()
}
