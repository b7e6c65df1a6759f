//! What a column's name says, word by word.

use super::vocabulary::{self, Effect, GENERAL, KINDS, LIKELY, PLAIN};
use crate::{
    plan::AccountKey,
    server::sheets::{
        dates, names,
        words::{is_among, words_of},
    },
    wire::sheets::Holds,
};

/// More words make a sentence, and no name.
const MOST_WORDS: usize = 8;
/// A longer remark explains the column, and its words say nothing about it.
const WORDS_IN_A_REMARK: usize = 2;

#[derive(Default)]
pub struct Name {
    /// "Title/Hook" has two, and the one that fits best counts.
    alternatives: Vec<Vec<String>>,
    /// In brackets, as in "Copy (final)".
    remark: Vec<String>,
    has_remark: bool,
    networks: Vec<AccountKey>,
    has_other_network: bool,
    /// One of the columns that only our own export has.
    pub exported: Option<Holds>,
    pub is_blank: bool,
}

/// What a name says for one kind of column.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Said {
    pub is_named: bool,
    pub points: i32,
}

impl Name {
    pub fn read(name: &str) -> Self {
        let name = &name[..name.floor_char_boundary(200)];
        let own = AccountKey::FIRST
            .into_iter()
            .flat_map(|network| [Holds::Posted(network), Holds::Continued(network)]);
        let exported =
            own.chain([Holds::Id]).find(|holds| names::exported(*holds).eq_ignore_ascii_case(name));
        // Publer's "Label(s) - Separated by comma".
        let is_explained = |(_, tail): &(&str, &str)| tail.split_whitespace().count() > WORDS_IN_A_REMARK;
        let name = name.split_once(" - ").filter(is_explained).map_or(name, |(head, _)| head);
        let (main, remark) = name.split_once(['(', '[']).unwrap_or((name, ""));
        let main = main.replace(" and ", "/").replace(" or ", "/");
        let mut alternatives: Vec<_> = main.split(['/', '&', '+', '|', ',']).map(split_words).collect();
        alternatives.retain(|words| !words.is_empty());
        if alternatives.iter().flatten().count() > MOST_WORDS {
            return Self { exported, ..Self::default() };
        }
        let mut remark = split_words(remark);
        let words = || alternatives.iter().flatten().chain(&remark);
        let is_named = |network: &AccountKey| words().any(|word| names::network_word(word) == Some(*network));
        let networks = AccountKey::FIRST.into_iter().filter(is_named).collect();
        let has_other_network = words().any(|word| names::is_other_network_word(word));
        let has_remark = !remark.is_empty();
        if remark.len() > WORDS_IN_A_REMARK {
            remark.clear();
        }
        Self {
            alternatives,
            remark,
            has_remark,
            networks,
            has_other_network,
            exported,
            is_blank: name.is_empty(),
        }
    }

    /// Every kind of column that this could be.
    pub fn kinds(&self) -> impl Iterator<Item = Holds> {
        let own =
            self.only_network().into_iter().flat_map(|network| [Holds::Tick(network), Holds::Copy(network)]);
        own.chain(KINDS.iter().copied())
    }

    /// What it would be taken for without a look at its cells.
    pub fn likeliest(&self) -> Option<Holds> {
        let kinds = self.kinds().filter(|holds| !matches!(holds, Holds::Tick(_)));
        let scored =
            kinds.filter_map(|holds| Some((holds, self.says(holds).filter(|said| said.is_named)?.points)));
        let best = scored.filter(|(_, points)| *points >= LIKELY - 1).min_by_key(|(_, points)| -points);
        self.exported.or(best.map(|(holds, _)| holds))
    }

    /// Whether it is a network's name and no more, as above a column of copy or of ticks.
    pub fn is_network(&self) -> bool {
        let is_idle = |word: &String| {
            is_network(word) || effects(word, Holds::Text).any(|effect| matches!(effect, Effect::Shifts(_)))
        };
        (self.has_other_network || !self.networks.is_empty())
            && self.alternatives.iter().flatten().all(is_idle)
    }

    pub fn is_one_word(&self) -> bool {
        self.alternatives.iter().flatten().count() == 1 && !self.has_remark
    }

    /// Whether none of its words names any kind of column.
    pub fn is_unknown(&self) -> bool {
        !self.alternatives.iter().flatten().any(|word| strongest_sense(word) > 0)
    }

    /// `None` if the name rules it out.
    pub fn says(&self, holds: Holds) -> Option<Said> {
        let has_network = self.has_other_network || !self.networks.is_empty();
        match holds {
            Holds::Copy(_) => self.says_of_a_networks_copy(),
            Holds::Tick(_) => self.is_network().then_some(Said { is_named: true, points: PLAIN }),
            Holds::Text if self.networks.len() > 1 => self.says_of_a_networks_copy(),
            _ if !has_network => self.best_alternative(holds),
            Holds::Networks | Holds::LiveLink | Holds::Notes => self.best_alternative(holds),
            Holds::Date | Holds::Time => {
                self.best_alternative(holds).map(|said| Said { points: said.points - 4, ..said })
            }
            // "Instagram hashtags" are not for every network.
            _ => None,
        }
    }

    fn only_network(&self) -> Option<AccountKey> {
        self.networks.first().copied().filter(|_| self.networks.len() == 1)
    }

    /// "LinkedIn" and "Caption for LinkedIn", but not "LinkedIn poll question".
    fn says_of_a_networks_copy(&self) -> Option<Said> {
        let is_other_kind = |word: &String| {
            !is_network(word) && self.weigh(std::slice::from_ref(word), Holds::Text).is_none()
        };
        let said = self.best_alternative(Holds::Text)?;
        if self.alternatives.iter().flatten().any(is_other_kind) && !said.is_named {
            return None;
        }
        let named =
            self.alternatives.iter().flatten().map(|word| named_points(word, Holds::Text)).max().unwrap_or(0);
        let is_general = said.is_named && named < LIKELY;
        let base = if is_general { LIKELY } else { named };
        (said.is_named || self.is_network())
            .then_some(Said { is_named: true, points: said.points - base + PLAIN })
    }

    fn best_alternative(&self, holds: Holds) -> Option<Said> {
        if self.alternatives.is_empty() {
            return Some(Said::default());
        }
        let each: Vec<_> = self.alternatives.iter().map(|words| self.weigh(words, holds)).collect();
        let best = each.iter().copied().flatten().max()?;
        // In "Image/GIF", a word that says nothing must not get around one that rules it out.
        (best.is_named || each.iter().all(Option::is_some)).then_some(best)
    }

    fn weigh(&self, words: &[String], holds: Holds) -> Option<Said> {
        let mut shift = -i32::from(holds == Holds::Text && self.has_remark);
        for effect in words.iter().chain(&self.remark).flat_map(|word| effects(word, holds)) {
            match effect {
                Effect::RulesOut => return None,
                Effect::Shifts(points) => shift += points,
                Effect::Names(_) => {}
            }
        }
        let is_general = matches!(holds, Holds::Text | Holds::Title)
            && words.iter().any(|word| is_among(word, GENERAL))
            && words.iter().all(|word| strongest_sense(word) < LIKELY - 1 || is_shift(word, holds));
        let named =
            words.iter().map(|word| named_points(word, holds)).chain(is_general.then_some(LIKELY)).max();
        let Some(named) = named.filter(|points| *points > 0) else {
            return Some(Said { is_named: false, points: shift.min(0) });
        };
        let is_strange = |word: &&String| {
            effects(word, holds).next().is_none()
                && !is_network(word)
                && word.parse::<u32>().is_err()
                && dates::zone(word).is_none()
        };
        // A link is added to the copy, so "Trello link" must not pass for one.
        let cost = if holds == Holds::Link { 4 } else { 1 };
        let strangeness = words.iter().filter(is_strange).take(2).map(|_| cost).sum::<i32>();
        Some(Said { is_named: true, points: named + shift - strangeness })
    }
}

fn effects(word: &str, holds: Holds) -> impl Iterator<Item = Effect> {
    vocabulary::effects(word).iter().filter(move |(kind, _)| *kind == holds).map(|(_, effect)| *effect)
}

fn named_points(word: &str, holds: Holds) -> i32 {
    effects(word, holds)
        .map(|effect| if let Effect::Names(points) = effect { points } else { 0 })
        .max()
        .unwrap_or(0)
}

fn strongest_sense(word: &str) -> i32 {
    vocabulary::effects(word).iter().map(|(holds, _)| named_points(word, *holds)).max().unwrap_or(0)
}

/// As "draft" in "Draft post", which alone would name a status.
fn is_shift(word: &str, holds: Holds) -> bool {
    effects(word, holds).any(|effect| matches!(effect, Effect::Shifts(_)))
}

fn is_network(word: &str) -> bool {
    names::network_word(word).is_some() || names::is_other_network_word(word)
}

/// Also parts "postDate", "posttitle" and "Beitragstext".
fn split_words(name: &str) -> Vec<String> {
    let is_known = |word: &str| !vocabulary::effects(word).is_empty() || is_network(word);
    let mut parted = Vec::new();
    for word in words_of(name).join(" ").replace("time zone", "timezone").split_whitespace() {
        let is_seam = |at: &usize| {
            let (head, tail) = word.split_at(*at);
            is_known(tail) && (tail.len() > 3 || (tail.len() > 1 && is_known(head)))
        };
        match word.char_indices().skip(1).map(|(at, _)| at).find(is_seam).filter(|_| !is_known(word)) {
            Some(at) => parted.extend([word[..at].to_owned(), word[at..].to_owned()]),
            None => parted.push(word.to_owned()),
        }
    }
    parted
}
