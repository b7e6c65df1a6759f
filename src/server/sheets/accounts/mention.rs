//! An account named in a header or a cell, as in "LinkedIn (Maya) copy" or "Maya’s LinkedIn".

use unicode_normalization::UnicodeNormalization;

use super::remarks;
use crate::{
    plan::{AccountKey, Network, Settings},
    server::sheets::{names, words::words_of},
};

const LONGEST: usize = 200;

/// How plainly the name is set apart from the network's.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// By brackets, "’s" or "@".
    Marked,
    /// By a dash, a colon or an underscore, as a topic might be.
    Parted,
    /// Not at all, so that it counts only if the team has such an account.
    Bare,
}

pub struct Mention {
    pub network: Network,
    /// A handle has its "@".
    pub name: String,
    /// The text without the name.
    pub rest: String,
    pub form: Form,
}

impl Mention {
    /// Going by its spelling alone.
    pub fn read(text: &str) -> Option<Self> {
        let is_lowercase = !text.contains(char::is_uppercase);
        let mut set_apart = Self::candidates(text).into_iter().filter(|mention| mention.form != Form::Bare);
        set_apart.find_map(|mention| {
            Some(Self { name: remarks::name_in(&mention.name, is_lowercase)?, ..mention })
        })
    }

    /// Of an account that the team has or has had, whatever it is called.
    pub fn of_known(text: &str, settings: &Settings) -> Option<(Self, AccountKey)> {
        let is_remark = |mention: &Self| mention.form == Form::Bare && remarks::has_remark(&mention.name);
        let mut candidates = Self::candidates(text).into_iter().filter(|mention| !is_remark(mention));
        candidates.find_map(|mention| mention.account(settings).map(|account| (mention, account)))
    }

    /// The same however it was spelled: "LinkedIn (Maya)".
    pub fn label(&self) -> String {
        format!("{} ({})", self.network.name(), self.name)
    }

    /// By its name, its handle, its key, or the start of a name that no other shares.
    fn account(&self, settings: &Settings) -> Option<AccountKey> {
        let find = |name: &str| {
            let key = || AccountKey::parse(&format!("{}_{}", self.network.key(), words_of(name).join("_")));
            settings
                .account_named(self.network, name)
                .or_else(|| key().filter(|key| settings.has_account(*key)))
        };
        find(&self.name)
            .or_else(|| find(&remarks::own_words(&self.name).join(" ")))
            .or_else(|| self.account_starting_so(settings))
    }

    /// "Maya" for Maya Okafor.
    fn account_starting_so(&self, settings: &Settings) -> Option<AccountKey> {
        let words = words_of(&self.name);
        let mut accounts = settings.accounts();
        accounts.retain(|key| {
            key.network() == self.network && words_of(&settings.account(*key).name).starts_with(&words)
        });
        if let [only] = accounts[..]
            && !words.is_empty()
        {
            Some(only)
        } else {
            None
        }
    }

    /// Every way to take a name out of `text` that leaves one network.
    fn candidates(text: &str) -> Vec<Self> {
        if text.len() > LONGEST {
            return Vec::new();
        }
        // Full-width brackets, no-break spaces and accents stored apart become the plain ones.
        let text: String = text.nfkc().collect();
        if !text.contains([' ', '_', '(', '[', ':', '–', '—']) || networks_in(&text).is_empty() {
            return Vec::new();
        }
        let each = splits(text.trim()).into_iter().filter_map(|(name, rest, form)| {
            let [network] = networks_in(&rest)[..] else { return None };
            let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
            (!name.is_empty()).then(|| Self { network, name, rest: rest.trim().to_owned(), form })
        });
        each.collect()
    }
}

fn networks_in(text: &str) -> Vec<Network> {
    let mut networks: Vec<Network> =
        words_of(text).iter().filter_map(|word| names::network_word(word)).collect();
    networks.dedup();
    networks
}

/// Each is a possible name and what is left, the likelier first.
fn splits(text: &str) -> Vec<(String, String, Form)> {
    let mut splits = Vec::new();
    for (start, _) in text.match_indices(['(', '[']) {
        let Some((inside, after)) = text[start + 1..].split_once([')', ']']) else { continue };
        splits.push((inside.to_owned(), format!("{}{after}", text[..start].trim_end()), Form::Marked));
        splits.push((text[..start].to_owned(), format!("{inside}{after}"), Form::Bare));
    }
    if let Some((owner, rest)) = ["'s ", "’s ", "'S ", "’S "].iter().find_map(|mark| text.split_once(mark))
    {
        splits.push((owner.to_owned(), rest.to_owned(), Form::Marked));
    }
    if let Some(handle) = text.split([' ', ':']).find(|word| word.starts_with('@')) {
        splits.push((handle.to_owned(), text.replace(handle, ""), Form::Marked));
    }
    // The name may be followed by what the column holds, as in "LinkedIn – Maya copy".
    let mut name_first = |head: &str, tail: &str, form: Form| {
        let words: Vec<&str> = tail.split_whitespace().collect();
        for end in (1..=words.len()).rev() {
            splits.push((words[..end].join(" "), format!("{head} {}", words[end..].join(" ")), form));
        }
    };
    let parted = [" - ", "–", "—", ":", " · "].iter().find_map(|mark| text.split_once(mark));
    if let Some((head, tail)) = parted {
        name_first(head, tail, Form::Parted);
    }
    let lowercase = text.to_lowercase();
    if let Some((head, tail)) =
        lowercase.split_once('_').filter(|(head, _)| Network::from_key(head).is_some())
    {
        name_first(head, &tail.replace('_', " "), Form::Parted);
    }
    if let Some((head, tail)) = text.split_once(' ') {
        name_first(head, tail, Form::Bare);
    }
    let name_then_network = parted.or_else(|| text.rsplit_once(' '));
    splits.extend(name_then_network.map(|(head, tail)| (head.to_owned(), tail.to_owned(), Form::Bare)));
    splits
}
