//! What people and other planners call columns and networks.

use crate::{
    plan::{Network, sheets::Holds},
    server::words,
};

pub const ID: &str = "Postboard ID";

/// Without case, accents or spaces. Where several columns fit, the earlier name wins.
const COLUMNS: [(Holds, &str); 12] = [
    (Holds::Id, "postboardid"),
    (
        Holds::Title,
        "title posttitle contenttitle titel titre titulo headline topic posttopic contenttopic thema sujet tema \
         subject postname name idea postidea contentidea",
    ),
    (
        Holds::Date,
        "publishdate publishingdate publicationdate postdate postingdate scheduleddate scheduledate golivedate \
         livedate date datetime dateandtime datum fecha data scheduledat scheduledfor publishat publishon \
         publishedat publisheddate datepublished dateposted datescheduled planneddate senddate releasedate when \
         schedule scheduled golive duedate timestamp day tag jour",
    ),
    (
        Holds::Time,
        "time publishtime publishingtime posttime postingtime scheduledtime scheduletime timeofday sendtime \
         timeslot uhrzeit zeit heure hora hour slot",
    ),
    (Holds::Zone, "timezone tz zeitzone zone"),
    (
        Holds::Text,
        "copy postcopy finalcopy socialcopy copytext caption postcaption captiontext captioncopy copycaption text \
         posttext message postmessage postcontent body postbody content post texte texto inhalt beitrag contenu \
         contenido description beschreibung",
    ),
    (
        Holds::Networks,
        "network networks socialnetwork socialnetworks platform platforms socialplatform socialmediaplatform \
         channel channels socialchannel socialmedia plattform kanal netzwerk reseau plateforme plataforma canal",
    ),
    (Holds::Hashtags, "hashtags hashtag"),
    (Holds::Link, "link links url urls linkurl ctalink ctaurl landingpage destinationurl lien enlace"),
    (
        Holds::Labels,
        "labels label tags tag category categories campaign pillar contentpillar kategorie kampagne etiquettes",
    ),
    (Holds::Status, "status poststatus state stage statut estado posted published done draft"),
    (Holds::Notes, "notes note internalnotes remarks notizen"),
];

const NETWORKS: [(Network, &str); 5] = [
    (Network::Linkedin, "linkedin li"),
    (Network::X, "x twitter tweet tweets tw"),
    (Network::Bluesky, "bluesky bsky"),
    (Network::Mastodon, "mastodon"),
    (Network::Threads, "threads"),
];

/// Words that may stand beside a network's name without changing what is meant.
const FILLER: &str = "copy text post posts caption content message body thread draft final version for on max limit \
    chars characters character formerly page company profile personal account com beitrag texte texto";

pub fn is_among(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|known| known == word)
}

/// Without case, accents, punctuation or emoji.
pub fn words_of(name: &str) -> Vec<String> {
    let tokens = words::tokens(&name[..name.floor_char_boundary(200)]).replace("linked in", "linkedin");
    tokens.split(' ').filter(|word| word.contains(char::is_alphanumeric)).map(str::to_owned).collect()
}

/// What a column of this name holds, and how far down the list of names for that it is.
pub fn column(name: &str) -> Option<(Holds, usize)> {
    if let Some(network) = Network::ALL.into_iter().find(|network| name == posted(*network)) {
        return Some((Holds::Posted(network), 0));
    }
    // "Date (DD/MM/YYYY)", and Publer's "Label(s) - Separated by comma".
    let bare = name.split(" - ").next().and_then(|name| name.split(['(', '[', '\n']).next()).unwrap_or(name);
    let zoneless = name.rsplit_once(' ').filter(|(_, last)| super::dates::zone(last).is_some());
    let spellings = [name, bare, zoneless.map_or(name, |(rest, _)| rest)];
    let (holds, rank) = spellings.into_iter().find_map(|name| {
        let joined = words_of(name).concat();
        let listed = |(holds, names): &(Holds, &str)| {
            Some((*holds, names.split_whitespace().position(|known| known == joined)?))
        };
        network(name).map(|network| (Holds::Copy(network), 0)).or_else(|| COLUMNS.iter().find_map(listed))
    })?;
    let is_copy = matches!(holds, Holds::Text | Holds::Copy(_));
    Some((holds, if is_copy { 100 * version(name) + rank } else { rank }))
}

/// Final copy comes before plain copy, that before copy with a remark, and drafts last.
fn version(name: &str) -> usize {
    let has = |list| words_of(name).iter().any(|word| is_among(word, list));
    if has("draft old original") {
        3
    } else if has("final approved") {
        0
    } else {
        1 + usize::from(name.contains(['(', '[']))
    }
}

/// The one network that "X / Twitter", "LinkedIn copy" or "Tweet (280)" names.
pub fn network(name: &str) -> Option<Network> {
    match networks(name)?.as_slice() {
        [only] => Some(*only),
        _ => None,
    }
}

/// `None` if it names something else as well.
pub fn networks(name: &str) -> Option<Vec<Network>> {
    let mut named = Vec::new();
    for word in words_of(name) {
        // "LinkedInCopy" has lost its capitals by now.
        let stem =
            ["copy", "text", "post"].into_iter().find_map(|end| word.strip_suffix(end)).unwrap_or(&word);
        match NETWORKS.iter().find(|(_, names)| is_among(stem, names)) {
            Some((network, _)) if !named.contains(network) => named.push(*network),
            None if !is_among(&word, FILLER) && word.parse::<u32>().is_err() => return None,
            _ => {}
        }
    }
    (!named.is_empty()).then_some(named)
}

/// One that Postboard does not plan for.
pub fn is_other_network(name: &str) -> bool {
    is_among(&words_of(name).concat(), "facebook instagram tiktok youtube pinterest gbp gmb fb ig")
}

pub fn posted(network: Network) -> String {
    format!("{} posted (UTC, link)", network.name())
}

/// "A" for 0, "AA" for 26.
pub fn letter(column: usize) -> String {
    let last = char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZ"[column % 26]);
    if column < 26 { last.into() } else { format!("{}{last}", letter(column / 26 - 1)) }
}

/// Whether a column's cells go to the notes as they are, without its name before them.
pub fn is_notes(name: &str) -> bool {
    COLUMNS.iter().any(|(holds, names)| *holds == Holds::Notes && is_among(&name.to_lowercase(), names))
}
