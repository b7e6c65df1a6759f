//! The networks. Everything that Postboard knows about one is in its description.

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::{
    length::{self, Counting, Mentions},
    markup::{Links, Markup},
    media_rules::MediaRules,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Network {
    Linkedin,
    X,
    Bluesky,
    Mastodon,
    Threads,
    Instagram,
    Facebook,
    Tiktok,
}

pub struct Description {
    /// The variant's name in lowercase.
    pub key: &'static str,
    pub name: &'static str,
    /// The letters on its mark, and the colour behind them.
    pub mark: (&'static str, &'static str),
    pub on_by_default: bool,
    pub counting: Counting,
    pub limit: u32,
    pub other_limit: OtherLimit,
    pub threads: bool,
    pub first_comment: FirstComment,
    pub content_warning: bool,
    pub markup: Markup,
    pub media: MediaRules,
    pub alt_text: usize,
    /// After how many lines its feed folds a post behind "…more".
    pub fold: Option<u8>,
    /// The address that opens its composer, with `{text}` where it takes the copy. `{server}` is the account's server.
    pub composer: &'static str,
    /// For a network of many servers, the one assumed until the team names its own.
    pub server: Option<&'static str>,
}

/// How an account's limit can differ from the usual one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OtherLimit {
    None,
    Paid(u32),
    PerServer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstComment {
    None,
    /// With a limit of its own.
    UpTo(u32),
    /// A reply to the last part, with the account's limit.
    Reply,
}

impl Network {
    pub const ALL: [Self; 8] = [
        Self::Linkedin,
        Self::X,
        Self::Bluesky,
        Self::Mastodon,
        Self::Threads,
        Self::Instagram,
        Self::Facebook,
        Self::Tiktok,
    ];

    pub fn description(self) -> &'static Description {
        match self {
            Self::Linkedin => &Description {
                key: "linkedin",
                name: "LinkedIn",
                mark: ("in", "#0a66c2"),
                on_by_default: true,
                counting: Counting::Utf16,
                limit: 3_000,
                other_limit: OtherLimit::None,
                threads: false,
                first_comment: FirstComment::UpTo(1_250),
                content_warning: false,
                markup: Markup { links: Links::Linkedin, mentions: Mentions::Never, has_one_topic: false },
                media: MediaRules::LINKEDIN,
                alt_text: 4_086,
                fold: Some(3),
                composer: "https://www.linkedin.com/feed/?shareActive=true&text={text}",
                server: None,
            },
            Self::X => &Description {
                key: "x",
                name: "X",
                mark: ("X", "light-dark(#1c1b1a, #4a4a52)"),
                on_by_default: true,
                counting: Counting::Weighted,
                limit: 280,
                other_limit: OtherLimit::Paid(25_000),
                threads: true,
                first_comment: FirstComment::Reply,
                content_warning: false,
                markup: Markup { links: Links::X, mentions: Mentions::Word, has_one_topic: false },
                media: MediaRules::X,
                alt_text: 1_000,
                fold: None,
                composer: "https://x.com/intent/tweet?text={text}",
                server: None,
            },
            Self::Bluesky => &Description {
                key: "bluesky",
                name: "Bluesky",
                mark: ("B", "#0b6fe0"),
                on_by_default: false,
                counting: Counting::Bluesky,
                limit: 300,
                other_limit: OtherLimit::None,
                threads: true,
                first_comment: FirstComment::Reply,
                content_warning: false,
                markup: Markup { links: Links::Bluesky, mentions: Mentions::Domain, has_one_topic: false },
                media: MediaRules::BLUESKY,
                alt_text: 2_000,
                fold: None,
                composer: "https://bsky.app/intent/compose?text={text}",
                server: None,
            },
            Self::Mastodon => &Description {
                key: "mastodon",
                name: "Mastodon",
                mark: ("m", "#563acc"),
                on_by_default: false,
                counting: Counting::Mastodon,
                limit: 500,
                other_limit: OtherLimit::PerServer,
                threads: true,
                first_comment: FirstComment::Reply,
                content_warning: true,
                markup: Markup {
                    links: Links::Mastodon,
                    mentions: Mentions::Fediverse,
                    has_one_topic: false,
                },
                media: MediaRules::MASTODON,
                // Older servers take 1,500.
                alt_text: 10_000,
                fold: None,
                composer: "https://{server}/share?text={text}",
                server: Some("mastodon.social"),
            },
            Self::Threads => &Description {
                key: "threads",
                name: "Threads",
                mark: ("@", "light-dark(#1c1b1a, #4a4a52)"),
                on_by_default: false,
                counting: Counting::Threads,
                limit: 500,
                other_limit: OtherLimit::None,
                threads: true,
                first_comment: FirstComment::Reply,
                content_warning: false,
                markup: Markup { links: Links::Threads, mentions: Mentions::Dotted, has_one_topic: true },
                media: MediaRules::THREADS,
                alt_text: 1_000,
                fold: None,
                composer: "https://www.threads.com/intent/post?text={text}",
                server: None,
            },
            Self::Instagram => &Description {
                key: "instagram",
                name: "Instagram",
                mark: ("ig", "#c1277c"),
                on_by_default: false,
                counting: Counting::Instagram,
                limit: 2_200,
                other_limit: OtherLimit::None,
                threads: false,
                first_comment: FirstComment::UpTo(2_200),
                content_warning: false,
                markup: Markup { links: Links::Never, mentions: Mentions::Dotted, has_one_topic: false },
                media: MediaRules::INSTAGRAM,
                alt_text: 1_000,
                fold: Some(2),
                composer: "https://www.instagram.com/",
                server: None,
            },
            Self::Facebook => &Description {
                key: "facebook",
                name: "Facebook",
                mark: ("f", "#0866ff"),
                on_by_default: false,
                counting: Counting::Utf16,
                // Postboard's own limit. Facebook is said to take 63,206.
                limit: 25_000,
                other_limit: OtherLimit::None,
                threads: false,
                first_comment: FirstComment::UpTo(8_000),
                content_warning: false,
                markup: Markup { links: Links::AsTyped, mentions: Mentions::Never, has_one_topic: false },
                media: MediaRules::FACEBOOK,
                // Facebook documents no limit.
                alt_text: usize::MAX,
                fold: Some(5),
                composer: "https://www.facebook.com/",
                server: None,
            },
            Self::Tiktok => &Description {
                key: "tiktok",
                name: "TikTok",
                mark: ("T", "light-dark(#1c1b1a, #4a4a52)"),
                on_by_default: false,
                counting: Counting::Utf16,
                limit: 2_200,
                other_limit: OtherLimit::None,
                threads: false,
                first_comment: FirstComment::None,
                content_warning: false,
                markup: Markup { links: Links::Never, mentions: Mentions::Dotted, has_one_topic: false },
                media: MediaRules::TIKTOK,
                // TikTok documents no limit.
                alt_text: usize::MAX,
                fold: Some(2),
                composer: "https://www.tiktok.com/upload",
                server: None,
            },
        }
    }

    pub fn key(self) -> &'static str {
        self.description().key
    }

    pub fn name(self) -> &'static str {
        self.description().name
    }

    pub fn from_key(key: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|network| network.key() == key)
    }

    /// Where in `copy` each post lies that goes out, without the white space around it.
    pub fn parts(self, copy: &str) -> Vec<std::ops::Range<usize>> {
        if self.description().threads {
            return length::thread_parts(copy);
        }
        let whole = copy.len() - copy.trim_start().len()..copy.trim_end().len();
        if whole.is_empty() { Vec::new() } else { vec![whole] }
    }

    pub fn composer(self, server: &str, text: &str) -> String {
        let address = self.description().composer.replace("{server}", server);
        address.replace("{text}", &utf8_percent_encode(text, NON_ALPHANUMERIC).to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_the_stored_name() {
        for network in Network::ALL {
            assert_eq!(serde_json::json!(network), network.key());
        }
    }

    #[test]
    fn copy_stays_text_in_a_composer_address() {
        assert_eq!(
            Network::Mastodon.composer("social.example", "Q&A #1 +\né"),
            "https://social.example/share?text=Q%26A%20%231%20%2B%0A%C3%A9"
        );
    }
}
