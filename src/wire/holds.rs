//! What a sheet's column holds.

use serde::{Deserialize, Serialize};

use crate::plan::{AccountKey, Field, Network};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Holds {
    Title,
    Date,
    Time,
    Zone,
    /// Copy for the accounts that the row names, or else for the usual ones.
    Text,
    Copy(AccountKey),
    Networks,
    /// Whether the text goes to this account.
    Tick(AccountKey),
    OwnTime(AccountKey),
    /// These two are for one account, or else for each of the row's whose network has one.
    FirstComment(Option<AccountKey>),
    ContentWarning(Option<AccountKey>),
    Hashtags,
    /// To be added to the copy.
    Link,
    /// Where the post can be seen once it is out.
    LiveLink,
    Labels,
    Status,
    Owner,
    Notes,
    Nothing,
    /// In our own export: when the copy went out, and its link.
    Posted(AccountKey),
    /// In our own export: the rest of copy that one cell cannot hold.
    Continued(AccountKey),
    /// In our own export.
    Id,
}

impl Holds {
    /// What a person can choose.
    pub fn choices(accounts: &[AccountKey]) -> Vec<Self> {
        let each = |holds: fn(AccountKey) -> Self| accounts.iter().copied().map(holds);
        let is_possible = |holds: &Self| !holds.fields_beside_copy(accounts.iter().copied()).is_empty();
        let owners = || std::iter::once(None).chain(accounts.iter().copied().map(Some));
        let beside_copy = owners().map(Self::FirstComment).chain(owners().map(Self::ContentWarning));
        let mut choices = vec![Self::Title, Self::Date, Self::Time, Self::Zone];
        choices.extend(each(Self::Copy).chain([Self::Text, Self::Networks]).chain(each(Self::Tick)));
        choices.extend(each(Self::OwnTime).chain(beside_copy.filter(is_possible)));
        choices.extend([Self::Hashtags, Self::Link, Self::LiveLink, Self::Labels, Self::Status]);
        choices.extend([Self::Owner, Self::Notes, Self::Nothing]);
        choices
    }

    /// Whether several columns can hold it.
    pub fn can_repeat(self) -> bool {
        matches!(
            self,
            Self::Hashtags | Self::Link | Self::LiveLink | Self::Labels | Self::Notes | Self::Nothing
        )
    }

    pub fn is_copy(self) -> bool {
        matches!(self, Self::Text | Self::Copy(_))
    }

    /// The one account that it is about.
    pub fn account(self) -> Option<AccountKey> {
        match self {
            Self::Copy(account)
            | Self::Tick(account)
            | Self::OwnTime(account)
            | Self::Posted(account)
            | Self::Continued(account) => Some(account),
            Self::FirstComment(account) | Self::ContentWarning(account) => account,
            _ => None,
        }
    }

    /// The first comments or content warnings that it fills, in a row for `accounts`.
    pub fn fields_beside_copy(self, accounts: impl Iterator<Item = AccountKey>) -> Vec<Field> {
        let (own, field): (_, fn(AccountKey) -> Field) = match self {
            Self::FirstComment(own) => (own, Field::FirstComment),
            Self::ContentWarning(own) => (own, Field::ContentWarning),
            _ => return Vec::new(),
        };
        let accounts = own.map_or_else(|| accounts.collect(), |account| vec![account]);
        accounts
            .into_iter()
            .filter_map(|account| Field::of(account).find(|had| *had == field(account)))
            .collect()
    }

    /// "title", "x" or "linkedin_maya-time".
    pub fn key(self) -> String {
        match (self.account(), self.names().0) {
            (Some(account), "") => account.to_string(),
            (Some(account), key) => format!("{account}-{key}"),
            (None, key) => key.to_owned(),
        }
    }

    /// `name` gives an account's.
    pub fn caption(self, name: impl Fn(AccountKey) -> String) -> String {
        match self.account() {
            Some(account) => format!("{} {}", name(account), self.names().1.to_lowercase()),
            None => self.names().1.to_owned(),
        }
    }

    /// Its key and its caption, without the account.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Copy(_) => ("", "Copy"),
            Self::Tick(_) => ("tick", "Yes or no"),
            Self::Posted(_) => ("posted", "Posted"),
            Self::Continued(_) => ("continued", "Continued"),
            Self::FirstComment(_) => ("first-comment", "First comment"),
            Self::ContentWarning(_) => ("content-warning", "Content warning"),
            Self::Title => ("title", "Title"),
            Self::Date => ("date", "Date"),
            Self::Time | Self::OwnTime(_) => ("time", "Time"),
            Self::Zone => ("zone", "Time zone"),
            Self::Text => ("text", "Copy, any network"),
            Self::Networks => ("networks", "Network names"),
            Self::Hashtags => ("hashtags", "Hashtags"),
            Self::Link => ("link", "Link"),
            Self::LiveLink => ("live-link", "Link as posted"),
            Self::Owner => ("owner", "Owner"),
            Self::Labels => ("labels", "Labels"),
            Self::Status => ("status", "Status"),
            Self::Notes => ("notes", "Notes"),
            Self::Nothing => ("nothing", "Leave out"),
            Self::Id => ("id", "Postboard ID"),
        }
    }
}

impl From<Holds> for String {
    fn from(holds: Holds) -> Self {
        holds.key()
    }
}

impl TryFrom<String> for Holds {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        // With Mastodon, which has both a first comment and a content warning, every kind is among the choices.
        let account =
            key.split('-').next().and_then(AccountKey::parse).unwrap_or(AccountKey::first(Network::Mastodon));
        let ours = [Self::Posted(account), Self::Continued(account), Self::Id];
        Self::choices(&[account]).into_iter().chain(ours).find(|holds| holds.key() == key).ok_or_else(|| {
            let keys: Vec<String> =
                Self::choices(&[AccountKey::LINKEDIN, AccountKey::X]).into_iter().map(Self::key).collect();
            format!("a column holds one of: {}, or the same for another account’s key", keys.join(", "))
        })
    }
}
