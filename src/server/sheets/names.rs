//! What people call networks and columns.

use super::words::{is_among, words_of};
use crate::plan::Network;

const NETWORKS: [(Network, &str); 8] = [
    (Network::Linkedin, "linkedin li"),
    (Network::X, "x twitter tweet tweets tw"),
    (Network::Bluesky, "bluesky bsky"),
    (Network::Mastodon, "mastodon"),
    (Network::Threads, "threads"),
    (Network::Instagram, "instagram insta ig"),
    (Network::Facebook, "facebook fb"),
    (Network::Tiktok, "tiktok"),
];

/// Those that Postboard does not plan for.
const OTHER_NETWORKS: &str = "youtube yt pinterest snapchat reddit telegram whatsapp gbp gmb";

/// Words that may stand beside a network's name without changing which one is meant.
const BESIDE_A_NETWORK: &str = "copy text post posts caption content message thread for on only formerly page \
    company profile personal account organic com feed carousel article poll video videos image story stories reel \
    reels short shorts newsletter calendar plan schedule beitrag";

pub fn network_word(word: &str) -> Option<Network> {
    NETWORKS.iter().find(|(_, names)| is_among(word, names)).map(|(network, _)| *network)
}

/// Of any network, ours or another.
pub fn is_network_word(word: &str) -> bool {
    network_word(word).is_some() || is_among(word, OTHER_NETWORKS)
}

pub fn is_about_networks(word: &str) -> bool {
    is_network_word(word) || is_beside_a_network(word)
}

/// Most sheets mention these somewhere. For a team that has them off they are networks like YouTube, so that
/// "LinkedIn/Facebook" is LinkedIn's column.
pub fn counts_only_when_on(network: Network) -> bool {
    matches!(network, Network::Instagram | Network::Facebook | Network::Tiktok)
}

/// The networks that "X (Twitter)", "LinkedIn carousel" or "Reels" names. `None` if it names something else as well.
pub fn networks(name: &str) -> Option<Vec<Network>> {
    let (words, mut named) = (words_of(name), Vec::new());
    for word in &words {
        match network_word(word) {
            Some(network) if !named.contains(&network) => named.push(network),
            None if !is_beside_a_network(word) => return None,
            _ => {}
        }
    }
    if named.is_empty() && words.iter().any(|word| is_among(word, "reel reels")) {
        named.push(Network::Instagram);
    }
    (!named.is_empty()).then_some(named)
}

pub fn is_beside_a_network(word: &str) -> bool {
    is_among(word, BESIDE_A_NETWORK) || word.parse::<u32>().is_ok()
}

/// "A" for 0, "AA" for 26.
pub fn letter(column: usize) -> String {
    let last = char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[column % 26]);
    if column < 26 { last.into() } else { format!("{}{last}", letter(column / 26 - 1)) }
}
