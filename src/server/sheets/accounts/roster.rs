//! The team's accounts as they will be after the import: those that it has, and those that the sheet brings.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::{
    lists::{self, MOST_NAMES},
    mention::Mention,
};
use crate::{
    plan::{AccountKey, Network, Result, Role, Settings, account::no_such_account},
    server::sheets::{files::Row, names},
    wire::sheets::{Addition, Choices, NamedAccount},
};

pub struct Roster {
    pub settings: Settings,
    /// What makes `settings` of the team's.
    pub additions: BTreeMap<AccountKey, Addition>,
    /// Those that the sheet names and the team lacks.
    pub named: Vec<NamedAccount>,
    /// Those that the sheet has something for, but that are turned off.
    pub off: BTreeSet<AccountKey>,
    /// Whom a row is for that names nobody.
    pub usual: Vec<AccountKey>,
    may_add: bool,
    /// These two hold names in lowercase.
    chosen: BTreeMap<String, AccountKey>,
    left_out: BTreeSet<String>,
    /// Networks that are only now turned on, and whose first account is free to take a name.
    vacant: BTreeSet<Network>,
}

impl Roster {
    pub fn new<'a>(
        settings: &Settings,
        choices: &Choices,
        role: Role,
        rows: impl Iterator<Item = &'a Row>,
    ) -> Result<Self> {
        let lowercase = |name: &String| name.trim().to_lowercase();
        let mut roster = Self {
            settings: settings.clone(),
            additions: BTreeMap::new(),
            named: Vec::new(),
            off: BTreeSet::new(),
            usual: Vec::new(),
            may_add: role.require(Role::Admin).is_ok(),
            chosen: choices.networks.iter().map(|(name, account)| (lowercase(name), *account)).collect(),
            left_out: choices.left_out.iter().map(lowercase).collect(),
            vacant: BTreeSet::new(),
        };
        let mut wanted = choices.networks.values().chain(&choices.turn_on);
        if let Some(unknown) = wanted.find(|account| !settings.has_account(**account)) {
            return Err(no_such_account("account", *unknown));
        }
        for &key in choices.turn_on.iter().filter(|account| !settings.is_on(**account)) {
            role.require(Role::Admin)?;
            roster.add(Addition::of(key))?;
            if key.is_first() && settings.is_vacant(key.network()) {
                roster.vacant.insert(key.network());
            }
        }
        if !roster.vacant.is_empty() {
            roster.vacant = &roster.vacant - &named_alone(rows);
        }
        roster.usual = roster.settings.accounts();
        roster.usual.retain(|account| roster.settings.is_usual(*account));
        Ok(roster)
    }

    /// What the person has said that a name stands for.
    pub fn chosen(&self, name: &str) -> Option<AccountKey> {
        self.chosen.get(&name.to_lowercase()).copied()
    }

    /// With the account, if the team has it.
    pub fn find(&self, text: &str) -> Option<(Mention, Option<AccountKey>)> {
        match Mention::of_known(text, &self.settings) {
            Some((mention, account)) => Some((mention, Some(account))),
            None => Some((Mention::read(text)?, None)),
        }
    }

    /// The account that `find` gave, or a new one. `Err` says why there is none, as part of a sentence.
    pub fn admit(&mut self, mention: &Mention, known: Option<AccountKey>) -> Result<AccountKey, String> {
        let (label, network) = (mention.label(), mention.network);
        if let Some(account) = known.filter(|account| self.settings.is_on(*account) || account.is_first()) {
            return Ok(self.chosen(&label).unwrap_or(account));
        }
        let is_network_on = self.settings.accounts().iter().any(|account| account.network() == network);
        let can_add = self.may_add && is_network_on;
        if let Some(account) = self.settle(&label, can_add)? {
            return Ok(account);
        }
        if !is_network_on {
            return Err(self.turned_off(AccountKey::first(network)));
        }
        if !self.may_add {
            return Err(only_an_admin(&label));
        }
        if self.additions.len() >= MOST_NAMES {
            return Err(format!("{label} is not added, since a sheet can add at most {MOST_NAMES} accounts"));
        }
        let name = mention.name.trim_start_matches('@').to_owned();
        let handle = if mention.name.starts_with('@') { name.clone() } else { String::new() };
        let key = match known {
            Some(retired) => retired,
            None if self.vacant.remove(&network) => AccountKey::first(network),
            None => self.further_key(network, &name),
        };
        self.add(Addition { key, name, handle }).map_err(|error| not_added(&label, &error.message))
    }

    /// An account of our own export. `Ok(None)` if the person leaves it out, and `Err` if they have yet to say.
    pub fn admit_exported(&mut self, mut exported: Addition) -> Result<Option<AccountKey>, String> {
        let (network, settings) = (exported.key.network(), &self.settings);
        let title = exported.title();
        let named = [&exported.name, &exported.handle]
            .into_iter()
            .find_map(|name| settings.account_named(network, name));
        // Every team has a first account, so under another name it is another account.
        let is_another =
            title.is_some() && exported.key.is_first() && settings.account(exported.key).title().is_some();
        exported.key = match named {
            Some(account) => account,
            None if is_another => self.further_key(network, title.as_deref().unwrap_or_default()),
            None => exported.key,
        };
        let label =
            title.map_or_else(|| exported.key.name(), |title| format!("{} ({title})", network.name()));
        let is_known = self.settings.has_account(exported.key);
        let is_new = self.named.iter().any(|named| named.label == label);
        if !is_known || is_new {
            match self.settle(&label, self.may_add) {
                Ok(None) => {}
                Ok(chosen) => return Ok(chosen),
                Err(_) => return Ok(None),
            }
        }
        match (self.may_add, is_known) {
            (true, _) => self.add(exported).map(Some).map_err(|error| not_added(&label, &error.message)),
            (false, true) => Ok(Some(exported.key)),
            (false, false) => Err(only_an_admin(&label)),
        }
    }

    /// Offers to turn it on, and says that it is off.
    pub fn turned_off(&mut self, account: AccountKey) -> String {
        self.off.insert(account);
        format!("{} is turned off in the settings", self.settings.caption(account))
    }

    /// Lists an account that the team lacks, and gives what the person has chosen for it.
    fn settle(&mut self, label: &str, can_add: bool) -> Result<Option<AccountKey>, String> {
        let lowercase = label.to_lowercase();
        let is_listed = self.named.iter().any(|named| named.label.to_lowercase() == lowercase);
        if !is_listed && self.named.len() < 2 * MOST_NAMES {
            self.named.push(NamedAccount { label: label.to_owned(), can_add });
        }
        match self.left_out.contains(&lowercase) {
            true => Err(format!("{label} is left out, as you chose")),
            false => Ok(self.chosen(label)),
        }
    }

    /// Never the network's own key, which a row that names only the network means.
    fn further_key(&self, network: Network, name: &str) -> AccountKey {
        let mut settings = self.settings.clone();
        match settings.adopt_account(AccountKey::first(network), "", "") {
            Ok(()) => settings.key_for(network, name),
            Err(_) => self.settings.key_for(network, name),
        }
    }

    fn add(&mut self, addition: Addition) -> Result<AccountKey> {
        let (key, mut settings) = (addition.key, self.settings.clone());
        settings.adopt_account(key, &addition.name, &addition.handle)?;
        if settings.account(key) != self.settings.account(key) {
            self.settings = settings;
            self.additions.insert(key, addition);
        }
        Ok(key)
    }
}

fn only_an_admin(label: &str) -> String {
    format!("{label} is not one of the team’s accounts, and only an admin can add it")
}

fn not_added(label: &str, cause: &str) -> String {
    format!("{label} cannot be added ({})", cause.trim_end_matches('.'))
}

/// The networks that some cell names without an account.
fn named_alone<'a>(rows: impl Iterator<Item = &'a Row>) -> BTreeSet<Network> {
    let cells: HashSet<&str> =
        rows.flat_map(Row::cells).map(|(_, cell)| cell).filter(|cell| cell.len() < 60).collect();
    cells.into_iter().flat_map(lists::names_in).filter_map(|name| names::networks(&name)).flatten().collect()
}
