//! The signs that a file's post is one that was imported before, from the surest to the weakest.

use super::traits::{Traits, key};
use crate::plan::{Content, Instant, Post, PostId, Team};

/// A post that an import made, as its rows last described it.
pub struct Known {
    pub(super) id: PostId,
    /// The import that made it.
    pub(super) import: i64,
    pub(super) traits: Traits,
    /// Whether it is still to go out, so that its row may yet be rewritten.
    pub(super) is_ahead: bool,
}

impl Known {
    pub fn new(post: &Post, imported: &Content, import: i64, team: &Team, now: Instant) -> Self {
        let mut traits = Traits::of(imported, team);
        traits.is_posted |= !post.content.posted.is_empty();
        let is_ahead =
            !post.content.trashed && !traits.is_posted && traits.day.is_none_or(|day| day >= team.today(now));
        Self { id: post.id, import, traits, is_ahead }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Sure,
    /// Next month's sheet may repeat a post, so this counts only where the file is much like the earlier one.
    Likely,
    /// The same, and only for a post that is still ahead. It says nothing itself about how alike the files are.
    Weak,
}

pub struct Rule {
    pub sign: Sign,
    /// Posts that share one are candidates.
    pub keys: fn(&Traits) -> Vec<u64>,
    pub accepts: fn(&Traits, &Known) -> bool,
}

pub fn with_texts(traits: &Traits, more: impl std::hash::Hash + Copy) -> Vec<u64> {
    traits.texts().into_iter().map(|text| key((text, more))).collect()
}

fn one(value: Option<impl std::hash::Hash>) -> Vec<u64> {
    value.map(key).into_iter().collect()
}

/// What has gone out is not moved: the same words on a later day are another post.
fn may_move(new: &Traits, known: &Known) -> bool {
    !known.traits.is_posted || new.is_posted
}

pub const RULES: [Rule; 11] = {
    use Sign::{Likely, Sure, Weak};
    [
        Rule { sign: Sure, keys: |post| with_texts(post, (post.title, post.at)), accepts: |_, _| true },
        Rule { sign: Sure, keys: |post| with_texts(post, post.at), accepts: |_, _| true },
        Rule {
            sign: Sure,
            keys: |post| one(post.title.zip(post.at)),
            accepts: |new, known| {
                // When a series slips by a week, each post takes the title and time of the next.
                let has_moved = new.is_copy_on_both_sides || known.traits.is_copy_on_both_sides;
                (!has_moved && new.reads_like(&known.traits)) || !new.shares_an_account(&known.traits)
            },
        },
        Rule { sign: Likely, keys: |post| with_texts(post, post.day), accepts: |_, _| true },
        Rule { sign: Likely, keys: |post| with_texts(post, post.title), accepts: may_move },
        Rule { sign: Likely, keys: Traits::texts, accepts: may_move },
        Rule {
            sign: Likely,
            keys: |post| one(post.day),
            accepts: |new, known| new.reads_like(&known.traits) && new.shares_an_account(&known.traits),
        },
        Rule {
            sign: Likely,
            keys: |post| one(post.title),
            accepts: |new, known| {
                let is_near =
                    new.day == known.traits.day || (known.is_ahead && new.reads_like(&known.traits));
                is_near && new.shares_an_account(&known.traits)
            },
        },
        Rule {
            sign: Weak,
            keys: |post| one(post.title.filter(|_| !post.title_recurs)),
            accepts: |new, known| new.shares_an_account(&known.traits),
        },
        Rule {
            sign: Weak,
            keys: |post| one(post.at),
            accepts: |new, known| new.shares_an_account(&known.traits),
        },
        Rule {
            sign: Weak,
            keys: |_| vec![0],
            accepts: |new, known| new.reads_like(&known.traits) && new.shares_an_account(&known.traits),
        },
    ]
};
