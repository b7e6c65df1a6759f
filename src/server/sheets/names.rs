//! What people call networks, and what our own export calls its columns.

use super::{
    reading::shortened,
    words::{is_among, words_of},
};
use crate::{
    plan::{AccountKey, Network},
    wire::sheets::Holds,
};

/// How many names are read from one cell.
pub const MOST_NAMES: usize = 30;

const NETWORKS: [(AccountKey, &str); 5] = [
    (AccountKey::LINKEDIN, "linkedin li"),
    (AccountKey::X, "x twitter tweet tweets tw"),
    (AccountKey::first(Network::Bluesky), "bluesky bsky"),
    (AccountKey::first(Network::Mastodon), "mastodon"),
    (AccountKey::first(Network::Threads), "threads"),
];

/// Those that Postboard does not plan for.
const OTHER_NETWORKS: &str = "facebook fb instagram insta ig tiktok youtube yt pinterest snapchat reddit telegram \
    whatsapp gbp gmb";

/// Words that may stand beside a network's name without changing which one is meant.
const BESIDE_A_NETWORK: &str = "copy text post posts caption content message thread for on only formerly page \
    company profile personal account organic com feed carousel article poll video videos image story stories reel \
    reels short shorts newsletter calendar plan schedule beitrag";

pub fn network_word(word: &str) -> Option<AccountKey> {
    NETWORKS.iter().find(|(_, names)| is_among(word, names)).map(|(network, _)| *network)
}

pub fn is_other_network_word(word: &str) -> bool {
    is_among(word, OTHER_NETWORKS)
}

/// The networks that "X (Twitter)" or "LinkedIn carousel" names. `None` if it names something else as well.
pub fn networks(name: &str) -> Option<Vec<AccountKey>> {
    let mut named = Vec::new();
    for word in words_of(name) {
        match network_word(&word) {
            Some(network) if !named.contains(&network) => named.push(network),
            None if !is_beside_a_network(&word) => return None,
            _ => {}
        }
    }
    (!named.is_empty()).then_some(named)
}

fn is_beside_a_network(word: &str) -> bool {
    is_among(word, BESIDE_A_NETWORK) || word.parse::<u32>().is_ok()
}

/// The names in "LinkedIn, X & Instagram".
pub fn names_in(cell: &str) -> Vec<String> {
    let cell = shortened(cell, 500);
    let joiners = [" and ", " And ", " AND ", " und ", " et ", " e ", " y "];
    let cell = joiners.into_iter().fold(cell, |cell, word| cell.replace(word, ","));
    let names =
        cell.split([',', ';', '/', '|', '&', '+', '\n']).map(str::trim).filter(|name| !name.is_empty());
    names.take(MOST_NAMES).map(|name| shortened(name, 60)).collect()
}

/// Whether it is mostly the names of networks, ours or others.
pub fn is_networks(cell: &str) -> bool {
    if cell.len() > 200 {
        return false;
    }
    let is_network = |name: &&String| {
        let mut words = words_of(name);
        words.retain(|word| !is_beside_a_network(word));
        !words.is_empty()
            && words.iter().all(|word| network_word(word).is_some() || is_other_network_word(word))
    };
    let names = names_in(cell);
    !names.is_empty() && names.iter().filter(is_network).count() * 2 >= names.len()
}

/// A column's name in our own export.
pub fn exported(holds: Holds) -> String {
    match holds {
        Holds::Copy(network) => network.name().to_owned(),
        Holds::Posted(network) => format!("{} posted (UTC, link)", network.name()),
        _ => holds.names().1,
    }
}

/// "A" for 0, "AA" for 26.
pub fn letter(column: usize) -> String {
    let last = char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[column % 26]);
    if column < 26 { last.into() } else { format!("{}{last}", letter(column / 26 - 1)) }
}
