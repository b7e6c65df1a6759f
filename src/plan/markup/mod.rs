//! What a network makes of the links, hashtags and mentions in copy.

#[cfg(test)]
mod tests;

use std::ops::Range;

use super::length::{self, Mentions, strip_scheme};

const LONGEST_ON_LINKEDIN: usize = 26;
const LONGEST_ON_MASTODON: usize = 30;
/// On X, Threads and Bluesky, which then shows two characters fewer.
const LONGEST_PATH: usize = 15;

#[derive(Clone, Copy)]
pub struct Markup {
    pub links: Links,
    pub mentions: Mentions,
    /// Only the first hashtag counts, and it loses its `#`.
    pub has_one_topic: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Links {
    /// They stay plain text.
    Never,
    AsTyped,
    Linkedin,
    X,
    Bluesky,
    Mastodon,
    Threads,
}

/// Copy as a feed shows it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shown {
    pub text: String,
    /// What in `text` can be clicked, in order.
    pub coloured: Vec<Range<usize>>,
    /// Where each of those stands in the copy.
    pub typed: Vec<Range<usize>>,
    /// The host of the link that gets a card, if the post has no files.
    pub card: Option<String>,
}

impl Markup {
    pub fn show(self, copy: &str) -> Shown {
        let links = length::links(copy).into_iter();
        let mut links =
            links.filter_map(|link| Some((link.clone(), self.links.show(&copy[link])?))).peekable();
        let most_tags = if self.has_one_topic { 1 } else { usize::MAX };
        let mut tags = length::hashtags(copy).take(most_tags).peekable();
        let mut mentions = length::mentions(copy, self.mentions).peekable();
        let (mut shown, mut plain_from) = (Shown::default(), 0);
        for (at, _) in copy.char_indices() {
            let (range, text, is_link) =
                if let Some((link, text)) = links.next_if(|(link, _)| link.start == at) {
                    (link, text, true)
                } else if let Some(tag) = tags.next_if(|tag| tag.start == at) {
                    (tag.clone(), copy[tag][usize::from(self.has_one_topic)..].to_owned(), false)
                } else if let Some(mention) = mentions.next_if(|mention| mention.start == at) {
                    // Mastodon hides the server.
                    let user = copy[mention.clone()].split('@').nth(1).unwrap_or_default();
                    (mention, format!("@{user}"), false)
                } else {
                    continue;
                };
            if at < plain_from {
                continue;
            }
            if is_link && (shown.card.is_none() || self.links == Links::X) {
                shown.card = Some(without_www(host_and_path(&copy[range.clone()]).0).to_lowercase());
            }
            shown.text += &copy[plain_from..at];
            shown.coloured.push(shown.text.len()..shown.text.len() + text.len());
            shown.text += &text;
            plain_from = range.end;
            shown.typed.push(range);
        }
        shown.text += &copy[plain_from..];
        shown
    }
}

impl Links {
    /// `None` if it does not become a link.
    fn show(self, link: &str) -> Option<String> {
        let ((host, path), has_scheme) = (host_and_path(link), strip_scheme(link).is_some());
        let path = if path == "/" { "" } else { path };
        Some(match self {
            Self::Never => return None,
            Self::Mastodon if !has_scheme => return None,
            // The code is made when it is posted.
            Self::Linkedin if link.chars().count() > LONGEST_ON_LINKEDIN => "https://lnkd.in/…".to_owned(),
            Self::X | Self::Threads => format!("{}{}", without_www(host), cut(path, LONGEST_PATH, "…")),
            Self::Bluesky if has_scheme && path.chars().count() > LONGEST_PATH => {
                format!("{host}{}", cut(path, LONGEST_PATH - 2, "..."))
            }
            Self::Bluesky if has_scheme => format!("{host}{path}"),
            Self::Mastodon => cut(without_www(strip_scheme(link)?), LONGEST_ON_MASTODON, "…"),
            Self::AsTyped | Self::Linkedin | Self::Bluesky => link.to_owned(),
        })
    }
}

fn host_and_path(link: &str) -> (&str, &str) {
    let address = strip_scheme(link).unwrap_or(link);
    address.split_at(address.find(['/', '?', '#']).unwrap_or(address.len()))
}

fn without_www(address: &str) -> &str {
    address.strip_prefix("www.").unwrap_or(address)
}

fn cut(text: &str, most: usize, ellipsis: &str) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.to_owned(), |(end, _)| [&text[..end], ellipsis].concat())
}
