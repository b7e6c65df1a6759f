//! Which accounts a row's one text is for.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{
    accounts::{
        Roster,
        lists::{self, MOST_NAMES},
    },
    cells,
    files::Row,
    names,
    reading::quoted,
    table::Table,
};
use crate::{
    plan::{AccountKey, limits::listed},
    wire::sheets::Holds,
};

const ALL: [&str; 11] = [
    "all",
    "both",
    "all networks",
    "all platforms",
    "all channels",
    "everywhere",
    "alle",
    "todas",
    "todos",
    "tutti",
    "tous",
];
/// How many different cells' meanings are kept. A column of networks has far fewer.
const MOST_KEPT: usize = 1_000;

pub struct Targets<'a> {
    table: &'a Table,
    pub roster: &'a mut Roster,
    meanings: HashMap<String, Meaning>,
    /// The names that stand for no account that is on. As first spelled, by their lowercase.
    pub unknown: BTreeMap<String, String>,
}

/// Of a cell in the column of networks.
#[derive(Clone, Default)]
struct Meaning {
    accounts: BTreeSet<AccountKey>,
    /// In quotation marks.
    unknown: Vec<String>,
    /// Why an account that it names gets nothing.
    refusals: Vec<String>,
}

impl<'a> Targets<'a> {
    pub fn new(table: &'a Table, roster: &'a mut Roster) -> Self {
        Self { table, roster, meanings: HashMap::new(), unknown: BTreeMap::new() }
    }

    /// `names` is the row's cell of networks, or its block's.
    /// `has_own` is whether the row has copy in an account's own column. `Err` leaves the row out.
    pub fn of(
        &mut self,
        row: &Row,
        names: &str,
        has_own: bool,
        warnings: &mut Vec<String>,
    ) -> Result<BTreeSet<AccountKey>, String> {
        let table = self.table;
        let Meaning { accounts: mut named, unknown, refusals } = self.meaning(names);
        let mut has_ticks = false;
        for column in &table.columns {
            let Holds::Tick(account) = column.holds else { continue };
            has_ticks = true;
            named.extend(
                (cells::remarked_tick(table.cell(row, column.holds)) == Some(true)).then_some(account),
            );
        }
        let (on, off): (BTreeSet<_>, BTreeSet<_>) =
            named.into_iter().partition(|account| self.roster.settings.is_on(*account));
        let are_not = if unknown.len() == 1 { "is not a network" } else { "are not networks" };
        let mut others = Vec::from_iter(
            (!unknown.is_empty()).then(|| format!("{} {are_not} that Postboard plans for", listed(unknown))),
        );
        others.extend(off.into_iter().map(|account| self.roster.turned_off(account)).chain(refusals));

        match others.join(", and ") {
            others if !others.is_empty() && on.is_empty() && !has_own => Err(format!("{others}.")),
            others if !others.is_empty() => {
                warnings.push(format!("{others}; the post is made without it."));
                Ok(on)
            }
            _ if has_ticks && on.is_empty() && !has_own => {
                Err("None of the team’s networks is ticked.".to_owned())
            }
            _ if has_ticks || !on.is_empty() => Ok(on),
            _ => {
                if !has_own && table.has(Holds::Networks) && !table.cell(row, Holds::Text).is_empty() {
                    warnings.push("It names no network, so it is for all of the team’s.".to_owned());
                }
                let only_for =
                    table.holding(Holds::Text).map(|column| &column.only_for).find(|only| !only.is_empty());
                // Beside copy for one account, another's empty cell means that it is not to have any.
                let is_wanted = |account: &AccountKey| {
                    self.roster.settings.is_on(*account) && (!has_own || !table.has(Holds::Copy(*account)))
                };
                Ok(only_for.unwrap_or(&self.roster.usual).iter().copied().filter(is_wanted).collect())
            }
        }
    }

    fn meaning(&mut self, cell: &str) -> Meaning {
        if let Some(meaning) = self.meanings.get(cell) {
            return meaning.clone();
        }
        let mut meaning = Meaning::default();
        for name in lists::names_around(cell, |name| self.roster.find(name).is_some()) {
            match self.account_in(&name) {
                Some(Ok(account)) => meaning.accounts.extend([account]),
                Some(Err(refusal)) => meaning.refusals.push(refusal),
                None => match self.networks_in(&name) {
                    Some(accounts) => meaning.accounts.extend(accounts),
                    None => meaning.unknown.push(quoted(&name)),
                },
            }
        }
        if self.meanings.len() < MOST_KEPT {
            self.meanings.insert(cell.to_owned(), meaning.clone());
        }
        meaning
    }

    /// `None` unless it names one account of a network.
    fn account_in(&mut self, name: &str) -> Option<Result<AccountKey, String>> {
        let (mention, known) =
            self.roster.find(name).filter(|(mention, _)| names::networks(&mention.rest).is_some())?;
        let as_spelled = self.roster.chosen(name).filter(|_| !name.eq_ignore_ascii_case(&mention.label()));
        Some(as_spelled.map_or_else(|| self.roster.admit(&mention, known), Ok))
    }

    /// A network's name means its first account.
    fn networks_in(&mut self, name: &str) -> Option<Vec<AccountKey>> {
        let key = name.to_lowercase();
        let named =
            names::networks(name).map(|networks| networks.into_iter().map(AccountKey::first).collect());
        let known: Option<Vec<_>> =
            if ALL.contains(&&*key) { Some(self.roster.usual.clone()) } else { named };
        let is_foreign = |account: &AccountKey| {
            names::counts_only_when_on(account.network()) && !self.roster.settings.is_on(*account)
        };
        let has_foreign = known.iter().flatten().any(is_foreign);
        if (known.is_none() || has_foreign) && self.unknown.len() < MOST_NAMES {
            self.unknown.entry(key).or_insert_with(|| name.to_owned());
        }
        // In "LinkedIn Facebook", one may as well be a remark about the other.
        let known = known.filter(|accounts| !has_foreign || accounts.len() == 1);
        self.roster.chosen(name).map(|account| vec![account]).or(known)
    }
}
