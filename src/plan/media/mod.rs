//! A file on a post: an image, a video or a PDF.

mod destinations;
mod gone_out;
mod placing;
mod problems;
mod remedy;
#[cfg(test)]
mod tests;
pub mod wording;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use self::{
    problems::{Fault, Problem},
    remedy::Remedy,
};
use super::{AccountKey, Content, Field, MediaId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Media {
    /// From the file's bytes.
    pub id: MediaId,
    /// As it is shown, in pixels; both 0 for a PDF.
    pub width: u32,
    pub height: u32,
    #[serde(default, skip_serializing_if = "Kind::is_image")]
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "Placement::is_everywhere")]
    pub placement: Placement,
}

/// What the server found in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Image,
    Video {
        container: Container,
        bytes: u32,
        milliseconds: u32,
    },
    /// Some PDFs do not show how many pages they have.
    Pdf {
        bytes: u32,
        pages: Option<u32>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Container {
    Mp4,
    Mov,
}

/// Where a file goes out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Placement {
    /// Empty for all of the post's accounts.
    pub accounts: BTreeSet<AccountKey>,
    /// Which part of a thread, from 0. Where the copy has fewer parts, the last.
    pub part: u8,
}

impl Kind {
    pub fn is_image(&self) -> bool {
        *self == Self::Image
    }

    pub fn is_pdf(&self) -> bool {
        matches!(self, Self::Pdf { .. })
    }

    pub fn is_video(&self) -> bool {
        matches!(self, Self::Video { .. })
    }
}

impl Placement {
    pub fn is_everywhere(&self) -> bool {
        *self == Self::default()
    }

    pub fn part_up_to(&self, last: usize) -> usize {
        usize::from(self.part).min(last)
    }

    pub fn includes(&self, account: AccountKey) -> bool {
        self.accounts.is_empty() || self.accounts.contains(&account)
    }
}

impl Media {
    /// For every account, and the first part of a thread.
    pub fn new(id: MediaId, width: u32, height: u32, kind: Kind) -> Self {
        Self { id, width, height, kind, placement: Placement::default() }
    }
}

impl Content {
    pub fn media_for(&self, account: AccountKey) -> impl Iterator<Item = &Media> {
        self.media.iter().filter(move |media| media.placement.includes(account))
    }

    /// The account's files for each part of its copy. There is always a first part.
    pub fn media_by_part(&self, account: AccountKey) -> Vec<Vec<&Media>> {
        let last = account.network().parts(self.text(Field::Copy(account))).len().saturating_sub(1);
        let mut parts = vec![Vec::new(); last + 1];
        for media in self.media_for(account) {
            parts[media.placement.part_up_to(last)].push(media);
        }
        parts
    }
}
