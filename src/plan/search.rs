//! Which posts a list holds, and in what order.

use std::{fmt, str::FromStr, sync::Arc};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{AccountKey, Instant, Need, Network, Post, Status, Team, UserId, labels};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Filter {
    pub status: Option<Status>,
    pub account: Option<AccountKey>,
    /// Any account on it.
    pub network: Option<Network>,
    pub label: Option<String>,
    pub needs: Option<Need>,
    pub owner: Option<UserId>,
    pub from: Option<NaiveDate>,
    pub to: Option<NaiveDate>,
    pub trashed: bool,
    /// Leaves out the posts that go out by themselves.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub left_to_people: bool,
}

impl Filter {
    /// For the posts that a page holds. The database answers the same question for the whole plan.
    pub fn matches(&self, post: &Post, team: &Team) -> bool {
        let content = &post.content;
        let date = || team.local_time(post).map(|local| local.date());
        content.trashed == self.trashed
            && self.status.is_none_or(|status| post.status() == status)
            && self.account.is_none_or(|wanted| content.accounts().any(|account| account == wanted))
            && self.network.is_none_or(|wanted| content.accounts().any(|account| account.network() == wanted))
            && self.label.as_ref().is_none_or(|name| content.labels.iter().any(|l| labels::same(l, name)))
            && self.needs.is_none_or(|need| post.needs(need, team))
            && !(self.left_to_people && post.goes_out_by_itself())
            && self.owner.is_none_or(|owner| content.owner == Some(owner))
            && self.from.is_none_or(|from| date().is_some_and(|date| date >= from))
            && self.to.is_none_or(|to| date().is_some_and(|date| date <= to))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Search {
    /// Posts that hold every word, or the start of it.
    pub query: String,
    #[serde(default)]
    pub in_titles_only: bool,
    pub filter: Filter,
    pub limit: usize,
    pub after: Option<Cursor>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub posts: Vec<Arc<Post>>,
    /// Stops at `limits::COUNTED_MATCHES`.
    pub total: usize,
    pub total_capped: bool,
    pub next: Option<Cursor>,
    /// If nothing matched, the words of the query that no post holds.
    pub unmatched: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Section {
    Upcoming,
    Drafts,
    Past,
}

impl Section {
    pub const ALL: [Self; 3] = [Self::Upcoming, Self::Drafts, Self::Past];
}

/// Sorts as a list does: upcoming posts in date order, drafts newest first, then the past, latest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub section: Section,
    pub at: Instant,
    pub number: u32,
}

impl Position {
    pub fn of(post: &Post, now: Instant) -> Self {
        let section = match post.at() {
            Some(at) if at >= now => Section::Upcoming,
            Some(_) => Section::Past,
            None => Section::Drafts,
        };
        Self { section, at: post.at().unwrap_or_default(), number: post.number }
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        let forwards = (self.at, self.number).cmp(&(other.at, other.number));
        let within = if self.section == Section::Upcoming { forwards } else { forwards.reverse() };
        self.section.cmp(&other.section).then(within)
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// Where a page ended. It keeps the first page's "now", so that no post is listed both as upcoming and as past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cursor {
    pub now: Instant,
    pub last: Position,
}

impl Cursor {
    /// Skips the sections before `section`.
    pub fn start_of(section: Section, now: Instant) -> Self {
        // No post has either number.
        let number = if section == Section::Drafts { u32::MAX } else { 0 };
        Self { now, last: Position { section, at: now, number } }
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Position { section, at, number } = self.last;
        write!(f, "{:x}.{}.{:x}.{number:x}", self.now.0, section as u8, at.0)
    }
}

impl FromStr for Cursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let mut parts = text.split('.');
        let mut next = || parts.next().and_then(|part| i64::from_str_radix(part, 16).ok()).ok_or(());
        let now = Instant(next()?);
        let section = *usize::try_from(next()?).ok().and_then(|index| Section::ALL.get(index)).ok_or(())?;
        let last = Position { section, at: Instant(next()?), number: next()?.try_into().map_err(drop)? };
        parts.next().map_or(Ok(Self { now, last }), |_| Err(()))
    }
}
