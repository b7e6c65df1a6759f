//! The team's accounts: who it is on each network.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::plan::{
    AccountKey, Error, MediaId, Network, Result, Settings, UserId, labels, limits, network::OtherLimit,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Account {
    /// False once it is retired: it keeps its posts, and is offered for no more.
    pub on: bool,
    pub name: String,
    pub handle: String,
    pub limit: u32,
    pub server: String,
    /// A new post is not for it until somebody adds it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_occasional: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<MediaId>,
    /// Who posts for it by hand. May name somebody who has left the team.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub poster: Option<UserId>,
}

impl Account {
    fn unchanged(key: AccountKey) -> Self {
        let network = key.description();
        Self {
            on: network.on_by_default && key.is_first(),
            name: String::new(),
            handle: String::new(),
            limit: network.limit,
            server: network.server.unwrap_or_default().to_owned(),
            is_occasional: !key.is_first(),
            picture: None,
            poster: None,
        }
    }

    /// Its name, or else its handle.
    pub fn title(&self) -> Option<String> {
        match (self.name.as_str(), self.handle.as_str()) {
            ("", "") => None,
            ("", handle) => Some(format!("@{handle}")),
            (name, _) => Some(name.to_owned()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AccountChange {
    On(bool),
    Name(String),
    Handle(String),
    Limit(u32),
    Server(String),
    Occasional(bool),
    Picture(Option<MediaId>),
    Poster(Option<UserId>),
}

impl AccountChange {
    pub(super) fn opposite(&self, account: Account) -> Self {
        match self {
            Self::On(_) => Self::On(account.on),
            Self::Name(_) => Self::Name(account.name),
            Self::Handle(_) => Self::Handle(account.handle),
            Self::Limit(_) => Self::Limit(account.limit),
            Self::Server(_) => Self::Server(account.server),
            Self::Occasional(_) => Self::Occasional(account.is_occasional),
            Self::Picture(_) => Self::Picture(account.picture),
            Self::Poster(_) => Self::Poster(account.poster),
        }
    }
}

impl Settings {
    pub fn account(&self, key: AccountKey) -> Account {
        self.accounts.get(&key).cloned().unwrap_or_else(|| Account::unchanged(key))
    }

    pub fn limit(&self, key: AccountKey) -> u32 {
        self.accounts.get(&key).map_or(key.description().limit, |account| account.limit)
    }

    pub fn is_on(&self, key: AccountKey) -> bool {
        self.accounts.get(&key).map_or_else(|| Account::unchanged(key).on, |account| account.on)
    }

    /// The first on each network is always there, if only to be turned on.
    pub fn has_account(&self, key: AccountKey) -> bool {
        key.is_first() || self.accounts.contains_key(&key)
    }

    /// Every account that a post can have copy for, in order: the retired ones too, and the first on each network.
    pub fn all_accounts(&self) -> Vec<AccountKey> {
        let further = self.accounts.keys().copied().filter(|key| !key.is_first());
        let mut keys: Vec<_> = Network::ALL.into_iter().map(AccountKey::first).chain(further).collect();
        keys.sort();
        keys
    }

    /// Those that are on.
    pub fn accounts(&self) -> Vec<AccountKey> {
        self.all_accounts().into_iter().filter(|key| self.is_on(*key)).collect()
    }

    pub fn retired_accounts(&self) -> Vec<AccountKey> {
        self.accounts.iter().filter(|(_, account)| !account.on).map(|(key, _)| *key).collect()
    }

    /// Whether a new post is for it.
    pub fn is_usual(&self, key: AccountKey) -> bool {
        self.is_on(key) && !self.accounts.get(&key).is_some_and(|account| account.is_occasional)
    }

    pub fn has_further_accounts(&self) -> bool {
        self.accounts.keys().any(|key| !key.is_first())
    }

    /// Whether the team has, or has had, another account on its network.
    pub fn shares_network(&self, key: AccountKey) -> bool {
        self.accounts.keys().any(|other| other.network() == key.network() && !other.is_first())
    }

    /// "LinkedIn", or "LinkedIn (Maya)" where that alone would not say which.
    pub fn caption(&self, key: AccountKey) -> String {
        match self.accounts.get(&key).filter(|_| self.shares_network(key)).and_then(Account::title) {
            Some(title) => format!("{} ({title})", key.network().name()),
            None => key.name(),
        }
    }

    /// The account on `network` with that name or handle, whatever their case.
    pub fn account_named(&self, network: Network, name: &str) -> Option<AccountKey> {
        let name = name.trim();
        let is_named = |account: &Account| {
            labels::same(&account.name, name) || labels::same(&account.handle, name.trim_start_matches('@'))
        };
        let mut there = self.accounts.iter().filter(|(key, _)| key.network() == network && !name.is_empty());
        there.find(|(_, account)| is_named(account)).map(|(key, _)| *key)
    }

    /// Whether the team has never had an account there. A retired one has posts, which must not pass to another.
    pub fn is_vacant(&self, network: Network) -> bool {
        !network.description().on_by_default && !self.accounts.contains_key(&AccountKey::first(network))
    }

    /// The key that adding this account gives it. A retired one of that name comes back.
    pub fn key_for(&self, network: Network, name: &str) -> AccountKey {
        let first = AccountKey::first(network);
        if let Some(known) = self.account_named(network, name) {
            return known;
        }
        if self.is_vacant(network) || (name.trim().is_empty() && !self.is_on(first)) {
            return first;
        }
        AccountKey::candidates(network, name).find(|key| !self.accounts.contains_key(key)).unwrap_or(first)
    }

    pub(super) fn add_account(&mut self, network: Network, name: &str) -> Result<()> {
        let key = self.key_for(network, name);
        if !key.is_first() && name.trim().is_empty() {
            let message = format!("Give it a name, to tell it from the other {} account.", network.name());
            return Err(Error::invalid("name", message));
        }
        if self.is_on(key) {
            return Err(name_taken(network, name));
        }
        if !self.accounts.contains_key(&key) {
            limits::check_count("accounts", self.accounts.len() + 1, limits::ACCOUNTS, "accounts")?;
            let name = short("name", name)?;
            self.accounts.entry(key).or_insert_with(|| Account::unchanged(key)).name = name;
        }
        self.change_account(key, &AccountChange::On(true))
    }

    /// Adds the account under that very key, or turns it on. It takes the name and handle only if it has neither.
    pub fn adopt_account(&mut self, key: AccountKey, name: &str, handle: &str) -> Result<()> {
        if !self.has_account(key) {
            limits::check_count("accounts", self.accounts.len() + 1, limits::ACCOUNTS, "accounts")?;
            self.accounts.insert(key, Account::unchanged(key));
        }
        if self.account(key).title().is_none() {
            self.change_account(key, &AccountChange::Name(name.to_owned()))?;
            self.change_account(key, &AccountChange::Handle(handle.to_owned()))?;
        }
        self.change_account(key, &AccountChange::On(true))
    }

    pub(super) fn change_account(&mut self, key: AccountKey, change: &AccountChange) -> Result<()> {
        if !self.has_account(key) {
            return Err(no_such_account("account", key));
        }
        let mut account = self.account(key);
        let is_last_usual = || self.accounts().into_iter().filter(|other| self.is_usual(*other)).eq([key]);
        match change {
            AccountChange::On(false) if self.accounts() == [key] => {
                return Err(Error::invalid("networks", "Keep at least one account."));
            }
            AccountChange::On(false) | AccountChange::Occasional(true) if is_last_usual() => {
                let message = "New posts would be for no account. First choose another that they start with.";
                return Err(Error::invalid("networks", message));
            }
            AccountChange::Name(name) | AccountChange::Handle(name)
                if self.account_named(key.network(), name).is_some_and(|other| other != key) =>
            {
                return Err(name_taken(key.network(), name));
            }
            AccountChange::On(on) => account.on = *on,
            AccountChange::Name(name) => account.name = short("name", name)?,
            AccountChange::Handle(handle) => {
                account.handle = short("handle", bare_handle(handle))?;
            }
            AccountChange::Limit(limit) => account.limit = checked_limit(key.network(), *limit)?,
            AccountChange::Server(server) => account.server = short("server", &host_name(server)?)?,
            AccountChange::Occasional(is_occasional) => account.is_occasional = *is_occasional,
            AccountChange::Picture(picture) => account.picture = *picture,
            AccountChange::Poster(poster) => account.poster = *poster,
        }
        self.accounts.insert(key, account);
        Ok(())
    }
}

pub fn no_such_account(field: impl fmt::Display, key: AccountKey) -> Error {
    Error::invalid(field, format!("The team has no account {key}."))
}

fn name_taken(network: Network, name: &str) -> Error {
    Error::invalid("name", format!("There is already a {} account “{}”.", network.name(), name.trim()))
}

/// Also of a profile's address, which people paste.
fn bare_handle(typed: &str) -> &str {
    let typed = typed.trim();
    let address = typed.split(['?', '#']).next().unwrap_or_default().trim_end_matches('/');
    address.rsplit_once('/').map_or(typed, |(_, last)| last).trim_start_matches('@')
}

/// On one line.
fn short(field: &str, text: &str) -> Result<String> {
    limits::check_text(field, text.trim(), limits::NAME)?;
    Ok(text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn checked_limit(network: Network, limit: u32) -> Result<u32> {
    let usual = network.description();
    let possible = match usual.other_limit {
        OtherLimit::None => limit == usual.limit,
        OtherLimit::Paid(paid) => limit == usual.limit || limit == paid,
        OtherLimit::PerServer => (1..=limits::COPY).contains(&(limit as usize)),
    };
    let refusal = || Error::invalid("limit", format!("{} has no limit of {limit} characters.", usual.name));
    possible.then_some(limit).ok_or_else(refusal)
}

fn host_name(typed: &str) -> Result<String> {
    let host = typed.trim().to_ascii_lowercase();
    let host = host.trim_start_matches("https://").trim_end_matches('/');
    let is_part =
        |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'-');
    if host.contains('.') && host.split('.').all(is_part) {
        Ok(host.to_owned())
    } else {
        Err(Error::invalid("server", "Give the server’s name alone, such as mastodon.social."))
    }
}
