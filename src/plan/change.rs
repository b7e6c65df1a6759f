//! What the log keeps of a change: just the fields that differ, before and after.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    AccountKey, Actor, Content, Field, Media, Post, PostId, Review, Revision, Schedule, UserId,
    delivery::{Deliveries, State},
    limits::listed,
    post::{Posted, Stamp},
    review::Written,
    text,
};

/// Revision 1 is the post's making.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub post: PostId,
    pub revision: Revision,
    pub diffs: Vec<Diff>,
}

impl Change {
    pub fn alters_content(&self) -> bool {
        self.revision == 1
            || self.diffs.iter().any(|diff| !matches!(diff, Diff::Comment(_) | Diff::Delivery(..)))
    }

    pub fn comment(&self) -> Option<&str> {
        self.diffs.iter().find_map(|diff| match diff {
            Diff::Comment(text) => Some(text.as_str()),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Diff {
    Text(Field, Splice),
    Labels(Vec<String>, Vec<String>),
    #[serde(rename = "images")]
    Media(Vec<Media>, Vec<Media>),
    Chosen(Option<BTreeSet<AccountKey>>, Option<BTreeSet<AccountKey>>),
    Schedule(Option<Schedule>, Option<Schedule>),
    /// It is about the accounts whose marks differ, and no others.
    Posted(Marks, Marks),
    Emptied(BTreeSet<AccountKey>, BTreeSet<AccountKey>),
    Trashed(bool, bool),
    Review(Option<Review>, Option<Review>),
    Owner(Option<UserId>, Option<UserId>),
    /// These three change no content: they are what was said, and where the other differences came from.
    Comment(String),
    Restored(Revision),
    /// The editor had just been opened.
    Reopened,
    /// The state that an account's delivery came into. It is no content, and is never taken back.
    Delivery(AccountKey, State),
}

type Marks = BTreeMap<AccountKey, Posted>;

fn differing<'a>(before: &'a Marks, after: &'a Marks) -> impl Iterator<Item = AccountKey> + 'a {
    let marked: BTreeSet<AccountKey> = before.keys().chain(after.keys()).copied().collect();
    marked.into_iter().filter(|account| before.get(account) != after.get(account))
}

/// At byte `at`, `removed` became `added`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Splice {
    at: usize,
    removed: String,
    added: String,
}

impl Splice {
    fn between(before: &str, after: &str) -> Self {
        let (at, tail) = text::shared_bytes(before, after);
        Self {
            at,
            removed: before[at..before.len() - tail].into(),
            added: after[at..after.len() - tail].into(),
        }
    }

    pub fn removed_bytes(&self) -> usize {
        if self.removed.is_empty() { 0 } else { text::removed_bytes(&self.removed, &self.added) }
    }

    pub fn only_removes(&self) -> bool {
        self.added.is_empty()
    }

    fn before(&self, after: &str) -> Option<String> {
        let (head, rest) = after.split_at_checked(self.at)?;
        Some([head, &self.removed, rest.strip_prefix(&self.added)?].concat())
    }
}

impl Diff {
    pub fn between(before: &Content, after: &Content) -> Vec<Self> {
        fn pair<T: Clone + PartialEq>(before: &T, after: &T, diff: fn(T, T) -> Diff) -> Option<Diff> {
            (before != after).then(|| diff(before.clone(), after.clone()))
        }
        let fields: BTreeSet<Field> = before.texts().keys().chain(after.texts().keys()).copied().collect();
        let texts = fields
            .into_iter()
            .filter(|field| before.text(*field) != after.text(*field))
            .map(|field| Self::Text(field, Splice::between(before.text(field), after.text(field))));
        let others = [
            pair(&before.labels, &after.labels, Self::Labels),
            pair(&before.media, &after.media, Self::Media),
            pair(&before.chosen, &after.chosen, Self::Chosen),
            pair(&before.schedule, &after.schedule, Self::Schedule),
            pair(&before.emptied, &after.emptied, Self::Emptied),
            pair(&before.trashed, &after.trashed, Self::Trashed),
            pair(&before.review, &after.review, Self::Review),
            pair(&before.owner, &after.owner, Self::Owner),
        ];
        let marks = differing(&before.posted, &after.posted).map(|account| {
            let mark = |of: &Content| {
                of.posted.get(&account).map(|mark| (account, mark.clone())).into_iter().collect()
            };
            Self::Posted(mark(before), mark(after))
        });
        texts.chain(others.into_iter().flatten()).chain(marks).collect()
    }

    fn of_deliveries(before: &Deliveries, after: &Deliveries) -> Vec<Self> {
        let state = |of: &Deliveries, account| of.get(&account).map_or(State::NotQueued, |found| found.state);
        let accounts: BTreeSet<AccountKey> = before.keys().chain(after.keys()).copied().collect();
        let changed =
            accounts.into_iter().filter(|account| state(before, *account) != state(after, *account));
        changed.map(|account| Self::Delivery(account, state(after, account))).collect()
    }

    /// Makes the same change to `content`, if it is to the text or the images and fits.
    pub fn repeat(&self, content: &mut Content) {
        if matches!(self, Self::Text(..))
            || matches!(self, Self::Media(before, _) if *before == content.media)
        {
            self.apply(content);
        }
    }

    /// Turns the content before this difference into the content after it. `None` if it does not fit.
    pub fn apply(&self, content: &mut Content) -> Option<()> {
        let opposite = match self.clone() {
            Self::Text(field, Splice { at, removed, added }) => {
                Self::Text(field, Splice { at, removed: added, added: removed })
            }
            Self::Labels(before, after) => Self::Labels(after, before),
            Self::Media(before, after) => Self::Media(after, before),
            Self::Chosen(before, after) => Self::Chosen(after, before),
            Self::Schedule(before, after) => Self::Schedule(after, before),
            Self::Posted(before, after) => Self::Posted(after, before),
            Self::Emptied(before, after) => Self::Emptied(after, before),
            Self::Trashed(before, after) => Self::Trashed(after, before),
            Self::Review(before, after) => Self::Review(after, before),
            Self::Owner(before, after) => Self::Owner(after, before),
            Self::Comment(_) | Self::Restored(_) | Self::Reopened | Self::Delivery(..) => return Some(()),
        };
        opposite.revert(content)
    }

    /// Turns the content after this difference into the content before it. `None` if it does not fit.
    pub fn revert(&self, content: &mut Content) -> Option<()> {
        match self {
            Self::Text(field, splice) => content.set_text(*field, splice.before(content.text(*field))?),
            Self::Labels(before, _) => content.labels.clone_from(before),
            Self::Media(before, _) => content.media.clone_from(before),
            Self::Chosen(before, _) => content.chosen.clone_from(before),
            Self::Schedule(before, _) => content.schedule.clone_from(before),
            Self::Posted(before, after) => {
                for account in differing(before, after) {
                    content.posted.remove(&account);
                    content.posted.extend(before.get(&account).map(|mark| (account, mark.clone())));
                }
            }
            Self::Emptied(before, _) => content.emptied.clone_from(before),
            Self::Trashed(before, _) => content.trashed = *before,
            Self::Review(before, _) => content.review.clone_from(before),
            Self::Owner(before, _) => content.owner = *before,
            Self::Comment(_) | Self::Restored(_) | Self::Reopened | Self::Delivery(..) => {}
        }
        Some(())
    }

    pub fn same_field(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(one, _), Self::Text(other, _)) => one == other,
            (Self::Posted(..), Self::Posted(..)) => {
                self.accounts().iter().any(|one| other.accounts().contains(one))
            }
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }

    /// Those whose "posted" mark it changes.
    pub fn accounts(&self) -> Vec<AccountKey> {
        match self {
            Self::Posted(before, after) => differing(before, after).collect(),
            _ => Vec::new(),
        }
    }

    /// How a sentence names the field.
    pub fn caption(&self) -> String {
        match self {
            Self::Text(field, _) => field.caption(),
            Self::Labels(..) => "labels".to_owned(),
            Self::Media(before, after) if before.iter().chain(after).all(|file| file.kind.is_image()) => {
                "images".to_owned()
            }
            Self::Media(..) => "files".to_owned(),
            Self::Schedule(..) => "date".to_owned(),
            Self::Posted(..) => {
                format!("“posted” mark for {}", listed(self.accounts().into_iter().map(AccountKey::name)))
            }
            Self::Emptied(..) | Self::Chosen(..) => "accounts".to_owned(),
            Self::Trashed(..) | Self::Restored(_) | Self::Reopened => "state".to_owned(),
            Self::Review(..) => "review".to_owned(),
            Self::Owner(..) => "owner".to_owned(),
            Self::Comment(_) => "comments".to_owned(),
            Self::Delivery(..) => "delivery".to_owned(),
        }
    }
}

/// What comes with a new revision besides its content.
#[derive(Clone, Copy, Default)]
pub struct Extras<'a> {
    /// Clears an agent's mark even if nothing else changes.
    pub keep: bool,
    pub comment: Option<&'a str>,
    pub restored: Option<Revision>,
    pub reopened: bool,
    /// If they change too.
    pub deliveries: Option<&'a Deliveries>,
}

impl Post {
    /// Makes `content` the next revision, unless that would change nothing.
    pub fn revise(&mut self, mut content: Content, extras: Extras, by: &Actor) -> Option<Change> {
        content.settle_posting();
        content.settle_approval(by);
        let mut diffs = Diff::between(&self.content, &content);
        let is_changed = !diffs.is_empty() || self.revision == 0;
        let deliveries = extras.deliveries.filter(|deliveries| **deliveries != self.deliveries);
        if !(is_changed || deliveries.is_some() || extras.comment.is_some() || (extras.keep && self.marked)) {
            return None;
        }
        self.revision += 1;
        if is_changed {
            self.changed = self.revision;
            diffs.extend(extras.restored.map(Diff::Restored));
            diffs.extend(extras.reopened.then_some(Diff::Reopened));
        }
        if is_changed || extras.keep {
            self.marked = by.is_agent();
        }
        if self.revision == 1 || content.material() != self.content.material() {
            self.written = Written { revision: self.revision, by: by.user };
        }
        if let Some(text) = extras.comment {
            self.comments += 1;
            diffs.push(Diff::Comment(Field::Notes.clean(text.trim())));
        }
        if let Some(deliveries) = deliveries {
            diffs.extend(Diff::of_deliveries(&self.deliveries, deliveries));
            self.deliveries.clone_from(deliveries);
        }
        self.content = content;
        let stamp = Stamp { revision: self.revision, by: by.caption() };
        for diff in diffs.iter().filter(|_| stamp.revision > 1) {
            match diff {
                Diff::Text(field, _) => drop(self.edits.insert(*field, stamp.clone())),
                Diff::Labels(..) => self.labels_edit = Some(stamp.clone()),
                _ => {}
            }
        }
        Some(Change { post: self.id, revision: self.revision, diffs })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::plan::fixtures::seeded;

    #[test]
    fn a_keystroke_logs_a_keystroke() {
        let splice = Splice::between("naïve café, twice", "naïve cafés, twice");
        assert_eq!(splice, Splice { at: 12, removed: String::new(), added: "s".to_owned() });
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_splice_gives_back_the_earlier_text(before in "[aé🚀è\n]{0,12}", after in "[aé🚀è\n]{0,12}") {
            prop_assert_eq!(Splice::between(&before, &after).before(&after), Some(before));
        }
    }
}
