//! What a post is recognised by, small enough to hold for every post that was ever imported.

use std::{
    collections::HashSet,
    hash::{DefaultHasher, Hash, Hasher},
};

use chrono::NaiveDate;

use crate::{
    plan::{AccountKey, Content, Field, Instant, Team},
    server::sheets::words::without_white_space,
};

/// Of the copy, from its start.
const WORDS_COMPARED: usize = 40;

pub struct Traits {
    pub title: Option<u64>,
    /// Like "Tip Tuesday", which then names a series and not a post.
    pub title_recurs: bool,
    pub copy: Vec<(AccountKey, u64)>,
    /// Whether some copy of it is both in the file and in a post imported before.
    pub is_copy_on_both_sides: bool,
    pub at: Option<Instant>,
    pub day: Option<NaiveDate>,
    pub is_posted: bool,
    /// Sorted, and each once.
    words: Vec<u64>,
}

impl Traits {
    pub fn of(content: &Content, team: &Team) -> Self {
        let copy = |account| content.text(Field::Copy(account));
        let title = content.text(Field::Title).to_lowercase();
        let words =
            content.accounts().next().map_or(title.as_str(), copy).split_whitespace().take(WORDS_COMPARED);
        let mut words: Vec<u64> =
            words.map(|word| key(word.trim_matches(|c: char| c.is_ascii_punctuation()))).collect();
        words.sort_unstable();
        words.dedup();
        let at = content.schedule.as_ref().map(|schedule| schedule.at);
        Self {
            title: (!title.trim().is_empty()).then(|| text_key(&title)),
            title_recurs: false,
            is_copy_on_both_sides: false,
            copy: content.accounts().map(|account| (account, text_key(copy(account)))).collect(),
            at,
            day: at.map(|at| team.zone.local(at).date()),
            is_posted: !content.posted.is_empty(),
            words,
        }
    }

    /// One for each account's copy or, where there is none, for the title.
    pub fn texts(&self) -> Vec<u64> {
        if self.copy.is_empty() {
            self.title.into_iter().collect()
        } else {
            self.copy.iter().map(key).collect()
        }
    }

    /// Whether more than half of the longer one's words are in the other.
    pub fn reads_like(&self, other: &Self) -> bool {
        let shared = self.words.iter().filter(|word| other.words.binary_search(word).is_ok()).count();
        shared * 2 > self.words.len().max(other.words.len())
    }

    /// Or one of them has no copy yet.
    pub fn shares_an_account(&self, other: &Self) -> bool {
        let is_shared = |(ours, _): &(AccountKey, u64)| other.copy.iter().any(|(theirs, _)| ours == theirs);
        self.copy.is_empty() || other.copy.is_empty() || self.copy.iter().any(is_shared)
    }
}

pub fn mark_recurring_titles<'a>(posts: impl Iterator<Item = &'a mut Traits>) {
    let mut posts: Vec<&mut Traits> = posts.collect();
    posts.sort_unstable_by_key(|post| post.title);
    for series in posts.chunk_by_mut(|one, next| one.title == next.title).filter(|series| series.len() > 1) {
        for post in series.iter_mut() {
            post.title_recurs = true;
        }
    }
}

pub fn mark_copy_on_both_sides<'a>(in_file: &mut [Traits], earlier: impl Iterator<Item = &'a mut Traits>) {
    let (ours, mut shared): (HashSet<_>, _) =
        (in_file.iter().flat_map(|post| post.copy.clone()).collect(), HashSet::new());
    for post in earlier {
        for copy in post.copy.iter().filter(|copy| ours.contains(copy)) {
            post.is_copy_on_both_sides = true;
            shared.insert(*copy);
        }
    }
    in_file
        .iter_mut()
        .for_each(|post| post.is_copy_on_both_sides = post.copy.iter().any(|copy| shared.contains(copy)));
}

pub fn key(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn text_key(text: &str) -> u64 {
    key(without_white_space(text))
}
