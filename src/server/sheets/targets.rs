//! Which networks a row's one text is for.

use std::collections::{BTreeMap, BTreeSet};

use super::{cells, files::Row, names, quoted, shortened, table::Table};
use crate::plan::{
    Network, Settings,
    sheets::{Choices, Holds},
};

/// How many unknown names are offered for mapping, and how many names are read from one cell.
const MOST_NAMES: usize = 30;

pub struct Targets<'a> {
    table: &'a Table,
    on: Vec<Network>,
    chosen: BTreeMap<String, Network>,
    /// As first spelled, by their lowercase.
    pub unknown: BTreeMap<String, String>,
}

impl<'a> Targets<'a> {
    pub fn new(table: &'a Table, choices: &Choices, settings: &Settings) -> Self {
        let chosen = choices.networks.iter().map(|(name, network)| (name.trim().to_lowercase(), *network));
        Self { table, on: settings.networks(), chosen: chosen.collect(), unknown: BTreeMap::new() }
    }

    /// `has_own` is whether the row has copy in a network's own column. `Err` leaves the row out.
    pub fn of(
        &mut self,
        row: &Row,
        has_own: bool,
        warnings: &mut Vec<String>,
    ) -> Result<BTreeSet<Network>, String> {
        let table = self.table;
        let has = |holds| table.holding(holds).next().is_some();
        let (mut named, mut others) = (BTreeSet::new(), Vec::new());
        for name in names_in(table.cell(row, Holds::Networks)) {
            match self.meaning(&name) {
                Some(networks) => named.extend(networks),
                None => others.push(format!("{} is not a network that Postboard plans for", quoted(&name))),
            }
        }
        let is_ticked =
            |network: &Network| cells::remarked_tick(table.cell(row, Holds::Tick(*network))) == Some(true);
        named.extend(Network::ALL.into_iter().filter(is_ticked));
        let (on, off): (BTreeSet<_>, BTreeSet<_>) =
            named.into_iter().partition(|network| self.on.contains(network));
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
            // Beside copy for one network, another's empty cell means that it is not to have any.
            _ => Ok(self
                .on
                .iter()
                .copied()
                .filter(|network| !has_own || !has(Holds::Copy(*network)))
                .collect()),
        }
    }

    fn meaning(&mut self, name: &str) -> Option<Vec<Network>> {
        let key = name.to_lowercase();
        let is_all = ["all", "both", "all networks", "all platforms", "all channels", "everywhere", "alle"]
            .contains(&&*key);
        let known = if is_all { Some(self.on.clone()) } else { names::networks(name) };
        let chosen = self.chosen.get(&key).map(|network| vec![*network]);
        if known.is_none() && self.unknown.len() < MOST_NAMES {
            self.unknown.entry(key).or_insert_with(|| name.to_owned());
        }
        chosen.or(known)
    }
}

fn names_in(cell: &str) -> Vec<String> {
    let cell = shortened(cell, 500);
    let cell =
        [" and ", " And ", " AND ", " und "].into_iter().fold(cell, |cell, word| cell.replace(word, ","));
    let names =
        cell.split([',', ';', '/', '|', '&', '+', '\n']).map(str::trim).filter(|name| !name.is_empty());
    names.take(MOST_NAMES).map(|name| shortened(name, 60)).collect()
}
