//! Which networks a row's one text is for.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    cells,
    files::Row,
    names::{self, MOST_NAMES, names_in},
    reading::quoted,
    table::Table,
};
use crate::{
    plan::{AccountKey, Settings, limits::listed},
    wire::sheets::{Choices, Holds},
};

pub struct Targets<'a> {
    table: &'a Table,
    on: Vec<AccountKey>,
    chosen: BTreeMap<String, AccountKey>,
    /// As first spelled, by their lowercase.
    pub unknown: BTreeMap<String, String>,
}

impl<'a> Targets<'a> {
    pub fn new(table: &'a Table, choices: &Choices, settings: &Settings) -> Self {
        let chosen = choices.networks.iter().map(|(name, network)| (name.trim().to_lowercase(), *network));
        Self { table, on: settings.accounts(), chosen: chosen.collect(), unknown: BTreeMap::new() }
    }

    /// `names` is the row's cell of networks, or its block's.
    /// `has_own` is whether the row has copy in a network's own column. `Err` leaves the row out.
    pub fn of(
        &mut self,
        row: &Row,
        names: &str,
        has_own: bool,
        warnings: &mut Vec<String>,
    ) -> Result<BTreeSet<AccountKey>, String> {
        let table = self.table;
        let (mut named, mut unknown) = (BTreeSet::new(), Vec::new());
        for name in names_in(names) {
            match self.meaning(&name) {
                Some(networks) => named.extend(networks),
                None => unknown.push(quoted(&name)),
            }
        }
        let is_ticked =
            |network: &AccountKey| cells::remarked_tick(table.cell(row, Holds::Tick(*network))) == Some(true);
        named.extend(AccountKey::FIRST.into_iter().filter(is_ticked));
        let (on, off): (BTreeSet<_>, BTreeSet<_>) =
            named.into_iter().partition(|network| self.on.contains(network));
        let are_not = if unknown.len() == 1 { "is not a network" } else { "are not networks" };
        let mut others = Vec::from_iter(
            (!unknown.is_empty()).then(|| format!("{} {are_not} that Postboard plans for", listed(unknown))),
        );
        others.extend(off.iter().map(|network| format!("{} is turned off in the settings", network.name())));

        let has_ticks = table.columns.iter().any(|column| matches!(column.holds, Holds::Tick(_)));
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
                // Beside copy for one network, another's empty cell means that it is not to have any.
                let is_wanted = |network: &AccountKey| !has_own || !table.has(Holds::Copy(*network));
                Ok(self.on.iter().copied().filter(is_wanted).collect())
            }
        }
    }

    fn meaning(&mut self, name: &str) -> Option<Vec<AccountKey>> {
        let key = name.to_lowercase();
        let is_all = [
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
        ]
        .contains(&&*key);
        let known = if is_all { Some(self.on.clone()) } else { names::networks(name) };
        let chosen = self.chosen.get(&key).map(|network| vec![*network]);
        if known.is_none() && self.unknown.len() < MOST_NAMES {
            self.unknown.entry(key).or_insert_with(|| name.to_owned());
        }
        chosen.or(known)
    }
}
