//! What a column's name says, word by word.

use crate::{
    plan::{AccountKey, Network, Settings},
    server::sheets::{
        dates, exported,
        names::{self, is_network_word},
        vocabulary::{self, Effect, GENERAL, KINDS, LIKELY, PLAIN},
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
    accounts: Vec<AccountKey>,
    has_other_network: bool,
    /// One of the columns that only our own export has.
    pub exported: Option<Holds>,
    pub is_blank: bool,
    /// It is for an account that gets nothing.
    is_refused: bool,
}

/// What a name says for one kind of column.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Said {
    pub is_named: bool,
    pub points: i32,
}

impl Name {
    /// Without the team's settings.
    pub fn read(name: &str) -> Self {
        Self::with_accounts(name, |network| {
            (!names::counts_only_when_on(network)).then(|| AccountKey::first(network))
        })
    }

    pub fn for_team(name: &str, settings: &Settings) -> Self {
        Self::with_accounts(name, |network| {
            Some(AccountKey::first(network))
                .filter(|first| !names::counts_only_when_on(network) || settings.is_on(*first))
        })
    }

    /// `rest` is the name without the account's own. It has the network, which may be another than the account's.
    pub fn of_account(rest: &str, account: AccountKey) -> Self {
        Self::with_accounts(rest, |_| Some(account))
    }

    pub fn of_nothing() -> Self {
        Self { is_refused: true, ..Self::default() }
    }

    fn with_accounts(name: &str, account_on: impl Fn(Network) -> Option<AccountKey>) -> Self {
        let own = exported::read(name).map(|(account, part)| part(account.key));
        let own = own.filter(|holds| matches!(holds, Holds::Posted(_) | Holds::Continued(_)));
        let exported =
            own.or(Holds::Id.caption(AccountKey::name).eq_ignore_ascii_case(name).then_some(Holds::Id));
        let name = &name[..name.floor_char_boundary(200)];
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
        let account_in = |word: &String| names::network_word(word).and_then(&account_on);
        let mut accounts: Vec<AccountKey> = words().filter_map(account_in).collect();
        accounts.sort();
        accounts.dedup();
        let has_other_network = words().any(|word| is_network_word(word) && account_in(word).is_none());
        if accounts.iter().any(|account| names::counts_only_when_on(account.network())) {
            // "IG Reels" is the copy for Instagram.
            let is_format = |word: &String| is_among(word, "reel reels story stories feed carousel");
            alternatives.iter_mut().for_each(|words| words.retain(|word| !is_format(word)));
        }
        let has_remark = !remark.is_empty();
        if remark.len() > WORDS_IN_A_REMARK {
            remark.clear();
        }
        Self {
            alternatives,
            remark,
            has_remark,
            accounts,
            has_other_network,
            exported,
            is_blank: name.is_empty(),
            is_refused: false,
        }
    }

    /// Every kind of column that this could be.
    pub fn kinds(&self) -> impl Iterator<Item = Holds> {
        let own =
            self.only_account().into_iter().flat_map(|account| [Holds::Tick(account), Holds::Copy(account)]);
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
            is_network_word(word)
                || effects(word, Holds::Text).any(|effect| matches!(effect, Effect::Shifts(_)))
        };
        (self.has_other_network || !self.accounts.is_empty())
            && self.alternatives.iter().flatten().all(is_idle)
    }

    pub fn accounts(&self) -> &[AccountKey] {
        &self.accounts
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
        let has_network = self.has_other_network || !self.accounts.is_empty();
        match holds {
            _ if self.is_refused => None,
            Holds::Copy(_) => self.says_of_a_networks_copy(),
            Holds::Tick(_) => self.is_network().then_some(Said { is_named: true, points: PLAIN }),
            Holds::Text if self.accounts.len() > 1 => self.says_of_a_networks_copy(),
            _ if !has_network => self.best_alternative(holds),
            Holds::Networks | Holds::LiveLink | Holds::Notes => self.best_alternative(holds),
            Holds::Date | Holds::Time => {
                self.best_alternative(holds).map(|said| Said { points: said.points - 4, ..said })
            }
            // "Instagram hashtags" are not for every network.
            _ => None,
        }
    }

    fn only_account(&self) -> Option<AccountKey> {
        self.accounts.first().copied().filter(|_| self.accounts.len() == 1)
    }

    /// "LinkedIn" and "Caption for LinkedIn", but not "LinkedIn poll question".
    fn says_of_a_networks_copy(&self) -> Option<Said> {
        let is_other_kind = |word: &String| {
            !is_network_word(word) && self.weigh(std::slice::from_ref(word), Holds::Text).is_none()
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
                && !is_network_word(word)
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

/// Also parts "postDate", "posttitle" and "Beitragstext".
fn split_words(name: &str) -> Vec<String> {
    let is_known = |word: &str| !vocabulary::effects(word).is_empty() || is_network_word(word);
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
