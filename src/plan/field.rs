//! The text fields of a post.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};

use crate::plan::{AccountKey, MediaId, Settings, limits, network::FirstComment};

/// A place where people type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Field {
    Title,
    Copy(AccountKey),
    FirstComment(AccountKey),
    ContentWarning(AccountKey),
    Notes,
    Alt(MediaId),
}

impl Field {
    /// Whether the networks get it, and so an approval covers it.
    pub fn goes_out(self) -> bool {
        !matches!(self, Self::Title | Self::Notes)
    }

    /// The account that it is written for.
    pub fn account(self) -> Option<AccountKey> {
        match self {
            Self::Copy(account) | Self::FirstComment(account) | Self::ContentWarning(account) => {
                Some(account)
            }
            Self::Title | Self::Notes | Self::Alt(_) => None,
        }
    }

    /// Those that the account's network has.
    pub fn of(account: AccountKey) -> impl Iterator<Item = Self> {
        let network = account.description();
        let warning = network.content_warning.then_some(Self::ContentWarning(account));
        let comment = (network.first_comment != FirstComment::None).then_some(Self::FirstComment(account));
        [warning, Some(Self::Copy(account)), comment].into_iter().flatten()
    }

    pub fn limit(self) -> usize {
        match self {
            Self::Title => limits::TITLE,
            Self::Copy(_) => limits::COPY,
            Self::FirstComment(_) | Self::ContentWarning(_) => limits::COMMENT,
            Self::Notes => limits::NOTES,
            Self::Alt(_) => limits::ALT_TEXT,
        }
    }

    /// How a sentence names it.
    pub fn caption(self) -> String {
        self.caption_with(AccountKey::name)
    }

    /// With the name that its account has today.
    pub fn caption_in(self, settings: &Settings) -> String {
        self.caption_with(|account| settings.caption(account))
    }

    fn caption_with(self, name: impl Fn(AccountKey) -> String) -> String {
        match self {
            Self::Title => "title".to_owned(),
            Self::Copy(account) => format!("{} copy", name(account)),
            Self::FirstComment(account) => format!("first comment on {}", name(account)),
            Self::ContentWarning(account) => format!("content warning on {}", name(account)),
            Self::Notes => "notes".to_owned(),
            Self::Alt(_) => "alt text".to_owned(),
        }
    }

    /// Text as typed, but with LF line ends and no byte-order mark. A title is one line.
    pub fn clean(self, typed: &str) -> String {
        let text = typed.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if self == Self::Title { text.replace('\n', " ") } else { text }
    }
}

pub(super) fn accounts_with_copy(texts: &BTreeMap<Field, String>) -> impl Iterator<Item = AccountKey> {
    texts.iter().filter_map(|(field, text)| match field {
        Field::Copy(account) if !text.trim().is_empty() => Some(*account),
        _ => None,
    })
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title => f.write_str("title"),
            Self::Copy(account) => write!(f, "copy.{account}"),
            Self::FirstComment(account) => write!(f, "first_comment.{account}"),
            Self::ContentWarning(account) => write!(f, "content_warning.{account}"),
            Self::Notes => f.write_str("notes"),
            Self::Alt(image) => write!(f, "alt.{image}"),
        }
    }
}

impl From<Field> for String {
    fn from(field: Field) -> Self {
        field.to_string()
    }
}

impl TryFrom<String> for Field {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let field = match name.split_once('.') {
            Some(("copy", key)) => AccountKey::parse(key).map(Self::Copy),
            Some(("first_comment", key)) => AccountKey::parse(key).map(Self::FirstComment),
            Some(("content_warning", key)) => AccountKey::parse(key).map(Self::ContentWarning),
            Some(("alt", id)) => id.parse().ok().map(Self::Alt),
            _ if name == "title" => Some(Self::Title),
            _ => (name == "notes").then_some(Self::Notes),
        };
        field.ok_or("not a text field")
    }
}
