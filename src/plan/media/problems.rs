//! What a network would refuse of a post's files, found while the post is planned.

use std::fmt;

use super::{Container, Kind, Media, wording::spell_length};
use crate::plan::{AccountKey, Content, MediaId, Settings, network::OtherLimit};

/// Shows as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub account: AccountKey,
    /// From 0, if the account's copy is a thread.
    pub part: Option<usize>,
    pub fault: Fault,
    /// The files that it is about.
    pub files: Vec<MediaId>,
    caption: String,
}

/// Each number is the network's limit, in bytes, milliseconds, pages or files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Missing,
    Pdf,
    Mov,
    TooSmall(u32),
    TooLarge(u32),
    TooShort(u32),
    TooLong(u32),
    TooManyPages(u32),
    /// A file of this kind has others beside it.
    NotAlone(Kind),
    /// Only the first ones go out.
    ExtraImages(usize),
    ExtraFiles(usize),
}

impl Problem {
    /// Whether the post cannot go out like this.
    pub fn is_refusal(&self) -> bool {
        !matches!(self.fault, Fault::ExtraImages(_))
    }
}

impl Content {
    /// For the accounts on which it has yet to go out.
    pub fn media_problems(&self, settings: &Settings) -> Vec<Problem> {
        let mut problems = Vec::new();
        for account in self.unposted() {
            if self.media.is_empty() && !account.description().media.is_needed {
                continue;
            }
            let parts = self.media_by_part(account);
            for (index, files) in parts.iter().enumerate() {
                for (fault, files) in faults(files, account, settings) {
                    let part = (parts.len() > 1).then_some(index);
                    problems.push(Problem {
                        account,
                        part,
                        fault,
                        files,
                        caption: settings.caption(account),
                    });
                }
            }
        }
        problems
    }
}

/// Of one post, or one part of a thread.
fn faults(files: &[&Media], account: AccountKey, settings: &Settings) -> Vec<(Fault, Vec<MediaId>)> {
    let rules = &account.description().media;
    if files.is_empty() && rules.is_needed {
        return vec![(Fault::Missing, Vec::new())];
    }
    let (mut faults, mut taken) = (Vec::new(), Vec::new());
    for file in files {
        match Fault::of(file.kind, account, settings) {
            Some(fault) => faults.push((fault, vec![file.id])),
            None => taken.push(*file),
        }
    }
    let ids = |files: &[&Media]| files.iter().map(|file| file.id).collect();
    let loner = taken.iter().find(|file| !(file.kind.is_image() || file.kind.is_video() && rules.mixes));
    if let Some(loner) = loner.filter(|_| taken.len() > 1) {
        faults.push((Fault::NotAlone(loner.kind), ids(&taken)));
    } else if taken.len() > rules.most {
        let are_images = taken.iter().all(|file| file.kind.is_image());
        let fault = if are_images { Fault::ExtraImages(rules.most) } else { Fault::ExtraFiles(rules.most) };
        faults.push((fault, ids(&taken[rules.most..])));
    }
    faults
}

impl Fault {
    /// What is wrong with one file, whatever is beside it.
    pub fn of(kind: Kind, account: AccountKey, settings: &Settings) -> Option<Self> {
        let network = account.description();
        let (rules, video) = (&network.media, &network.media.video);
        let is_paid = network.other_limit == OtherLimit::Paid(settings.limit(account));
        let longest = video.longest_paid.filter(|_| is_paid).unwrap_or(video.longest);
        Some(match kind {
            Kind::Pdf { pages, .. } => match rules.pdf_pages {
                None => Self::Pdf,
                Some(most) if pages > Some(most) => Self::TooManyPages(most),
                Some(_) => return None,
            },
            Kind::Video { container: Container::Mov, .. } if !video.takes_mov => Self::Mov,
            Kind::Video { milliseconds, .. } if milliseconds < video.shortest => {
                Self::TooShort(video.shortest)
            }
            Kind::Video { milliseconds, .. } if milliseconds > longest => Self::TooLong(longest),
            Kind::Video { bytes, .. } if bytes < video.smallest => Self::TooSmall(video.smallest),
            Kind::Video { bytes, .. } if bytes > video.largest => Self::TooLarge(video.largest),
            Kind::Video { .. } | Kind::Image => return None,
        })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.caption, self.fault)?;
        match self.part {
            Some(part) => write!(f, " (part {}).", part + 1),
            None => f.write_str("."),
        }
    }
}

/// What follows the network's name.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MEBIBYTE: u32 = 1024 * 1024;
        match *self {
            Self::Missing => f.write_str("needs an image or a video"),
            Self::Pdf => f.write_str("takes no PDFs"),
            Self::Mov => f.write_str("takes video as MP4, not as MOV"),
            Self::TooSmall(bytes) => write!(f, "takes no video under {} KB", bytes / 1_000),
            Self::TooLarge(bytes) => {
                // The networks differ on what a megabyte is.
                let megabytes = if bytes % MEBIBYTE == 0 { bytes / MEBIBYTE } else { bytes / 1_000_000 };
                write!(f, "takes no video over {megabytes} MB")
            }
            Self::TooShort(length) if length < 1_000 => {
                write!(f, "takes no video under 0.{} seconds", length / 100)
            }
            Self::TooShort(length) => write!(f, "takes no video under {} seconds", length / 1_000),
            Self::TooLong(length) => write!(f, "takes no video longer than {}", spell_length(length)),
            Self::TooManyPages(pages) => write!(f, "takes no PDF of over {pages} pages"),
            Self::NotAlone(kind) => write!(f, "takes a {} only by itself", kind.noun()),
            Self::ExtraImages(most) => write!(f, "takes only the first {most} images"),
            Self::ExtraFiles(most) => write!(f, "takes at most {most} files"),
        }
    }
}
