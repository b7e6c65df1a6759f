//! Review. An approval belongs to the copy and files that were approved.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Actor, Code, Content, Error, Field, Post, Result, Revision, Settings, Status, Team, UserId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Review {
    Requested {
        by: String,
        /// Nobody asked: `by` changed what had been approved.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        again: bool,
    },
    ChangesRequested {
        by: String,
    },
    Approved {
        by: String,
        /// Given by somebody other than the person who last changed the copy or files.
        is_second: bool,
        /// A hash of what was approved, filled in when the approval is saved.
        of: Option<String>,
    },
}

/// The last change to the copy or files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Written {
    pub revision: Revision,
    pub by: Option<UserId>,
}

/// What a post is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    Review,
    Changes,
    Shortening,
    /// A person’s go-ahead, for an account that is connected.
    Queueing,
    /// A delivery failed, is unknown or is held.
    Attention,
}

impl Need {
    pub const ALL: [Self; 5] =
        [Self::Review, Self::Changes, Self::Shortening, Self::Queueing, Self::Attention];

    pub fn key(self) -> &'static str {
        ["review", "changes", "shortening", "queueing", "attention"][self as usize]
    }
}

impl Review {
    pub const KEYS: [&str; 4] = ["none", "requested", "changes_requested", "approved"];

    pub fn key(review: Option<&Self>) -> &'static str {
        Self::KEYS[match review {
            None => 0,
            Some(Self::Requested { .. }) => 1,
            Some(Self::ChangesRequested { .. }) => 2,
            Some(Self::Approved { .. }) => 3,
        }]
    }

    pub fn awaits(&self) -> Option<Need> {
        match self {
            Self::Requested { .. } => Some(Need::Review),
            Self::ChangesRequested { .. } => Some(Need::Changes),
            Self::Approved { .. } => None,
        }
    }
}

impl Content {
    pub fn is_approved(&self) -> bool {
        matches!(self.review, Some(Review::Approved { .. }))
    }

    /// Whether the team's rules let it be handed to a network.
    pub fn may_go_out(&self, settings: &Settings) -> bool {
        !settings.require_approval || matches!(self.review, Some(Review::Approved { is_second: true, .. }))
    }

    pub(super) fn check_may_go_out(&self, settings: &Settings) -> Result<()> {
        let refusal = || {
            Code::Forbidden.because("In this team, a second person must approve a post before it goes out.")
        };
        self.may_go_out(settings).then_some(()).ok_or_else(refusal)
    }

    /// Everything that goes out. Stored approvals hold a hash of this, so its form must not change.
    pub fn material(&self) -> Vec<(String, &str)> {
        let copy = self.texts().keys().copied().filter(|field| field.account().is_some());
        let images = self.media.iter().map(|image| Field::Alt(image.id));
        let texts = copy.chain(images).map(|field| (field.to_string(), self.text(field)));
        let placed = self.media.iter().filter(|media| !media.placement.is_everywhere());
        texts
            .chain(placed.map(|media| (format!("placement.{}.{}", media.id, media.placement.key()), "")))
            .collect()
    }

    pub(super) fn material_hash(&self) -> String {
        let hash = self.material().into_iter().fold(Sha256::new(), |hash, (field, text)| {
            hash.chain_update(format!("{field}:{}:", text.len())).chain_update(text)
        });
        hex::encode(&hash.finalize()[..16])
    }

    /// Binds a new approval to the material, and sends one that was given for other material back for review.
    pub(super) fn settle_approval(&mut self, writer: &Actor) {
        if !self.is_approved() {
            return;
        }
        let hash = self.material_hash();
        if let Some(Review::Approved { of, .. }) = &mut self.review
            && *of.get_or_insert_with(|| hash.clone()) != hash
        {
            self.review = Some(Review::Requested { by: writer.caption(), again: true });
        }
    }
}

impl Post {
    pub fn needs(&self, need: Need, team: &Team) -> bool {
        match need {
            Need::Review | Need::Changes => self.awaits(self.review(&team.settings).as_ref()) == Some(need),
            Need::Shortening => self.too_long(&team.settings).next().is_some(),
            Need::Queueing => self.awaits_go_ahead(team),
            Need::Attention => self.troubles().next().is_some(),
        }
    }

    /// What it waits for with that review. A posted post waits for nothing.
    pub fn awaits(&self, review: Option<&Review>) -> Option<Need> {
        review?.awaits().filter(|_| self.status() != Status::Posted)
    }

    /// Its review as it counts: where a second person must approve, the writer's own approval is only a request.
    pub fn review(&self, settings: &Settings) -> Option<Review> {
        match &self.content.review {
            Some(Review::Approved { by, .. }) if settings.require_approval && self.is_self_approved() => {
                Some(Review::Requested { by: by.clone(), again: false })
            }
            review => review.clone(),
        }
    }

    pub fn counts_as_approved(&self, settings: &Settings) -> bool {
        matches!(self.review(settings), Some(Review::Approved { .. }))
    }

    /// And has yet to go out.
    pub fn is_self_approved(&self) -> bool {
        matches!(self.content.review, Some(Review::Approved { is_second: false, .. }))
            && self.status() != Status::Posted
    }

    /// The approval that `by` would give after reading revision `seen`, or why they cannot.
    pub fn approval(&self, by: &Actor, seen: Revision, settings: &Settings) -> Result<Review> {
        if self.written.revision > seen {
            return Err(
                Code::Conflict.because("The copy or files changed while you were reading. Look again.")
            );
        }
        if self.content.accounts().next().is_none() {
            return Err(Error::invalid("copy", "There is no copy to approve yet."));
        }
        if let Some((account, length)) = self.too_long(settings).next() {
            let (field, complaint) = (Field::Copy(account), length.complaint(settings.limit(account)));
            return Err(Error::invalid(
                field,
                format!("The {} {complaint}. Shorten it first.", field.caption_in(settings)),
            ));
        }
        if let Some(problem) =
            self.content.media_problems(settings).iter().find(|problem| problem.is_refusal())
        {
            return Err(Error::invalid("images", problem.to_string()));
        }
        let is_second = by.user != self.written.by;
        if settings.require_approval && !is_second {
            return Err(
                Code::Forbidden.because("You changed the copy or files last, so somebody else must approve.")
            );
        }
        Ok(Review::Approved { by: by.name.clone(), is_second, of: None })
    }
}
