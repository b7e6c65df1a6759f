//! A post, as it is stored and as the page holds it.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use crate::plan::{
    AccountKey, Field, Instant, Media, PostId, Review, Settings, UserId, Zone,
    delivery::Deliveries,
    field::accounts_with_copy,
    length::{self, Excess},
    limits,
    network::FirstComment,
    posting::Planned,
    review::Written,
};

pub type Revision = u32;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Post {
    pub id: PostId,
    /// Rises in the order that posts were made.
    pub number: u32,
    pub revision: Revision,
    /// The last revision that changed the content. A comment, or clearing the mark, does not.
    pub changed: Revision,
    pub written: Written,
    pub content: Content,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub comments: u32,
    /// An agent changed it, and no person has opened or kept it since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub marked: bool,
    /// The last edit of each text field, and of the labels, since the post was made.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub edits: BTreeMap<Field, Stamp>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub labels_edit: Option<Stamp>,
    /// Counted when the copy is saved, so that a calendar counts nothing.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub lengths: BTreeMap<AccountKey, Length>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub deliveries: Deliveries,
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// What commands change and the log records.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Content {
    /// Holds no empty text.
    text: BTreeMap<Field, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<String>,
    #[serde(rename = "images", skip_serializing_if = "Vec::is_empty")]
    pub media: Vec<Media>,
    /// The accounts that somebody chose for it, instead of the team's usual ones. It goes out on those with copy.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chosen: Option<BTreeSet<AccountKey>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub schedule: Option<Schedule>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub posted: BTreeMap<AccountKey, Posted>,
    /// Accounts whose copy was emptied after the post went out elsewhere. They are still to be written, or left out.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub emptied: BTreeSet<AccountKey>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub trashed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<Review>,
    /// May name somebody who has left the team.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owner: Option<UserId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    pub revision: Revision,
    pub by: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Schedule {
    pub at: Instant,
    /// The wall-clock time that was chosen, and the zone that it was chosen in.
    pub chosen: NaiveDateTime,
    pub zone: String,
    /// Present if this is not the plan, but the record of when the post went out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instead_of: Option<Planned>,
    /// The accounts that go out at another time of that day.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub own: BTreeMap<AccountKey, Instant>,
}

impl Schedule {
    pub fn new(at: Instant, zone: &Zone) -> Self {
        Self { at, chosen: zone.local(at), zone: zone.name.clone(), instead_of: None, own: BTreeMap::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Posted {
    pub at: Instant,
    /// An http(s) address, or empty.
    pub link: String,
}

/// Of a thread, its longest part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Length {
    pub used: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub excess: Option<Excess>,
    /// Of a first comment that has the same limit.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub reply: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Draft,
    Scheduled,
    Posted,
}

impl Status {
    pub const ALL: [Self; 3] = [Self::Draft, Self::Scheduled, Self::Posted];

    pub fn key(self) -> &'static str {
        ["draft", "scheduled", "posted"][self as usize]
    }
}

impl Content {
    pub fn text(&self, field: Field) -> &str {
        self.text.get(&field).map_or("", String::as_str)
    }

    pub fn texts(&self) -> &BTreeMap<Field, String> {
        &self.text
    }

    pub fn set_text(&mut self, field: Field, text: String) {
        if text.is_empty() {
            self.text.remove(&field);
        } else {
            self.text.insert(field, text);
        }
    }

    /// Sets text as a writer does: emptying the last unposted copy must not make the post count as posted.
    pub fn rewrite(&mut self, field: Field, text: String) {
        if let Field::Copy(account) = field {
            if !text.trim().is_empty() {
                self.emptied.remove(&account);
                if let Some(chosen) = &mut self.chosen {
                    chosen.insert(account);
                }
            } else if !self.posted.is_empty() && self.unposted().any(|waiting| waiting == account) {
                self.emptied.insert(account);
            }
        }
        self.set_text(field, text);
    }

    /// Whether it holds nothing that a person wrote or chose, apart from its date.
    pub fn is_blank(&self) -> bool {
        self.text.values().all(|text| text.trim().is_empty())
            && self.labels.is_empty()
            && self.media.is_empty()
    }

    /// The accounts that it has copy for.
    pub fn accounts(&self) -> impl Iterator<Item = AccountKey> {
        accounts_with_copy(&self.text)
    }

    /// The accounts on which it has yet to go out.
    pub fn unposted(&self) -> impl Iterator<Item = AccountKey> {
        self.accounts()
            .chain(self.emptied.iter().copied())
            .filter(|account| !self.posted.contains_key(account))
    }

    pub fn status(&self) -> Status {
        if self.schedule.is_none() {
            Status::Draft
        } else if !self.posted.is_empty() && self.unposted().next().is_none() {
            Status::Posted
        } else {
            Status::Scheduled
        }
    }

    /// What has gone out can no longer be changed.
    pub fn is_history(&self, field: Field) -> bool {
        field.account().is_some_and(|account| self.posted.contains_key(&account))
            || (field.goes_out() && self.status() == Status::Posted)
    }
}

impl Post {
    /// A post that the server has not seen yet.
    pub fn blank(id: PostId) -> Self {
        Self {
            id,
            number: u32::MAX,
            revision: 0,
            changed: 0,
            written: Written::default(),
            comments: 0,
            content: Content::default(),
            marked: false,
            edits: BTreeMap::new(),
            labels_edit: None,
            lengths: BTreeMap::new(),
            deliveries: Deliveries::new(),
        }
    }

    pub fn at(&self) -> Option<Instant> {
        self.content.schedule.as_ref().map(|schedule| schedule.at)
    }

    pub fn status(&self) -> Status {
        self.content.status()
    }

    /// The title or, without one, the start of the copy.
    pub fn heading(&self) -> String {
        let title = self.content.text(Field::Title).trim();
        let heading = if title.is_empty() { self.preview(60) } else { title.to_owned() };
        if heading.is_empty() { "Untitled".to_owned() } else { heading }
    }

    /// The start of the copy, on one line of about `bytes` at most.
    pub fn preview(&self, bytes: usize) -> String {
        let copy =
            self.content.accounts().next().map_or("", |account| self.content.text(Field::Copy(account)));
        let mut preview = String::new();
        for word in copy.split_whitespace().filter(|word| *word != "---") {
            let gap = if preview.is_empty() { "" } else { " " };
            let room = bytes.saturating_sub(preview.len() + gap.len());
            if word.len() > room {
                // A word is cut only where there are few spaces to stop at.
                if room > bytes / 2 {
                    preview.extend([gap, &word[..word.floor_char_boundary(room)]]);
                }
                return preview + "…";
            }
            preview.extend([gap, word]);
        }
        preview
    }

    pub fn count_lengths(&mut self) {
        self.lengths =
            self.content.accounts().map(|account| (account, Length::of(account, &self.content))).collect();
    }

    /// Only copy that has yet to go out can be too long.
    pub fn unposted_lengths(&self) -> impl Iterator<Item = (AccountKey, Length)> {
        let lengths = self.lengths.iter().map(|(account, length)| (*account, *length));
        lengths.filter(|(account, _)| !self.content.posted.contains_key(account))
    }

    pub fn too_long(&self, settings: &Settings) -> impl Iterator<Item = (AccountKey, Length)> {
        self.unposted_lengths().filter(|(account, length)| length.is_over(settings.limit(*account)))
    }
}

impl Length {
    /// A content warning counts towards every part.
    fn of(account: AccountKey, content: &Content) -> Self {
        let (network, copy) = (account.description(), content.text(Field::Copy(account)));
        let measure = |text: &str| length::measure(network.counting, text.trim(), u32::MAX);
        let comment = measure(content.text(Field::FirstComment(account)));
        let warning = measure(content.text(Field::ContentWarning(account))).used;
        let mut length = Self::default();
        for part in account.network().parts(copy).into_iter().map(|part| measure(&copy[part])) {
            length.used = length.used.max(part.used + warning);
            length.excess = length.excess.or(part.excess);
        }
        let is_too_long = match network.first_comment {
            FirstComment::Reply if comment.used > 0 => {
                length.reply = comment.used + warning;
                comment.excess.is_some()
            }
            FirstComment::UpTo(limit) => comment.used > limit,
            _ => false,
        };
        Self { excess: length.excess.or(is_too_long.then_some(Excess::FirstComment)), ..length }
    }

    /// The most that any of its posts uses of the account's limit.
    pub fn most(self) -> u32 {
        self.used.max(self.reply)
    }

    pub fn is_over(self, limit: u32) -> bool {
        self.most() > limit || self.excess.is_some()
    }

    /// "is 12 over the limit of 280".
    pub fn complaint(self, limit: u32) -> String {
        match self.excess {
            Some(excess) if self.used <= limit => format!("has {excess}"),
            None if self.used <= limit => format!("has {}", Excess::FirstComment),
            _ => {
                let over = limits::grouped(self.used.saturating_sub(limit) as usize);
                format!("is {over} over the limit of {}", limits::grouped(limit as usize))
            }
        }
    }
}
