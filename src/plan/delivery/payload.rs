//! Exactly what goes out on one account. A go-ahead freezes it.

use serde::{Deserialize, Serialize};

use crate::plan::{AccountKey, Content, Field, Media, MediaId, media::Kind};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payload {
    /// The post, the rest of its thread, and then any first comment.
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub text: String,
    pub files: Vec<File>,
    /// Empty if there is none.
    pub content_warning: String,
    pub is_comment: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    pub id: MediaId,
    pub kind: Kind,
    pub width: u32,
    pub height: u32,
    /// Of a PDF, its title.
    pub alt: String,
}

impl Content {
    pub fn payload(&self, account: AccountKey) -> Payload {
        let copy = self.text(Field::Copy(account));
        let part = |text: &str| Part {
            text: text.to_owned(),
            content_warning: self.text(Field::ContentWarning(account)).trim().to_owned(),
            ..Part::default()
        };
        let file = |media: &&Media| File {
            id: media.id,
            kind: media.kind,
            width: media.width,
            height: media.height,
            alt: self.text(Field::Alt(media.id)).trim().to_owned(),
        };
        let mut parts = Vec::new();
        for (range, media) in account.network().parts(copy).into_iter().zip(self.media_by_part(account)) {
            let files = media.iter().take(account.description().media.most).map(file).collect();
            parts.push(Part { files, ..part(&copy[range]) });
        }
        let comment = self.text(Field::FirstComment(account)).trim();
        if !comment.is_empty() && !parts.is_empty() {
            parts.push(Part { is_comment: true, ..part(comment) });
        }
        Payload { parts }
    }
}

impl Payload {
    /// "the post", "part 2" or "the first comment".
    pub fn name_of(&self, index: usize) -> String {
        match self.parts.get(index) {
            Some(part) if part.is_comment => "the first comment".to_owned(),
            _ if index == 0 => "the post".to_owned(),
            _ => format!("part {}", index + 1),
        }
    }
}

/// A part that a network has taken.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sent {
    /// The network's own.
    pub id: String,
    pub link: Option<String>,
    /// Whatever else a reply has to name it by, such as Bluesky's CID.
    pub version: Option<String>,
}
