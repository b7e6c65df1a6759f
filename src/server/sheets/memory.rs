//! The choices made for an import, kept for the next file with those headers.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::{columns::Name, files::Row, names::letter};
use crate::{
    plan::AccountKey,
    wire::sheets::{Choices, Holds},
};

const ROWS_KEPT: usize = 20;

/// Stored with each import.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Memory {
    /// In lowercase, by their letters.
    headers: BTreeMap<String, String>,
    /// The digests of the last rows, by which the same sheet is told from another of its layout.
    rows: Vec<String>,
    /// Its columns are named by their letters.
    pub(super) choices: Choices,
    /// Those that it had copy for.
    #[serde(rename = "networks")]
    pub(super) accounts: BTreeSet<AccountKey>,
}

/// What earlier imports have to say about a file.
#[derive(Default)]
pub struct Recalled {
    pub choices: Choices,
    /// The imports of this very sheet, and the accounts that it had copy for then.
    pub imports: HashSet<i64>,
    pub accounts: BTreeSet<AccountKey>,
}

impl Memory {
    pub(super) fn of(header: &Row, rows: &[Row]) -> Self {
        let headers = header.cells().map(|(index, name)| {
            (letter(index), name.chars().take(60).flat_map(char::to_lowercase).collect())
        });
        let rows = rows.iter().rev().filter(|row| row.only_cell().is_none()).take(ROWS_KEPT);
        Self { headers: headers.collect(), rows: rows.map(|row| row.digest([])).collect(), ..Self::default() }
    }

    /// The choices are those of the latest of `earlier` that had nearly these headers. A zone and a date order say
    /// something about one sheet and not about its layout, so they come only from an import of the same sheet.
    pub(super) fn recall(&self, rows: &[Row], earlier: &[(i64, Self)]) -> Recalled {
        let alike: Vec<_> = earlier.iter().filter(|(_, other)| self.has_headers_like(other)).collect();
        if alike.is_empty() {
            return Recalled::default();
        }
        let digests: HashSet<String> = rows.iter().map(|row| row.digest([])).collect();
        let mut same = alike.clone();
        same.retain(|(_, other)| other.rows.iter().any(|digest| digests.contains(digest)));
        let mut choices = Choices::default();
        if let Some((_, last)) = if self.headers.is_empty() { same.first() } else { alike.first() } {
            // Once a column names each row's networks, one text is no longer for one network.
            let has_gained_networks = self.names_networks() && !last.names_networks();
            let columns = last
                .choices
                .columns
                .iter()
                .filter(|(_, holds)| !(has_gained_networks && matches!(holds, Holds::Copy(_))));
            choices.columns = columns
                .filter_map(|(then, holds)| Some((self.letter_now(last, then, rows)?, *holds)))
                .collect();
            choices.networks.clone_from(&last.choices.networks);
            choices.left_out.clone_from(&last.choices.left_out);
        }
        if let Some((_, last)) = same.first().filter(|(_, last)| last.headers == self.headers) {
            (choices.zone, choices.dates) = (last.choices.zone.clone(), last.choices.dates);
        }
        Recalled {
            choices,
            imports: same.iter().map(|(import, _)| *import).collect(),
            accounts: same.iter().flat_map(|(_, memory)| &memory.accounts).copied().collect(),
        }
    }

    fn names_networks(&self) -> bool {
        self.headers.values().any(|name| Name::read(name).likeliest() == Some(Holds::Networks))
    }

    /// A team may have added, dropped or moved a column.
    fn has_headers_like(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|memory| memory.headers.values().collect::<HashSet<_>>());
        ours.intersection(&theirs).count() * 4 >= ours.len().max(theirs.len()) * 3
    }

    fn letter_now(&self, earlier: &Self, then: &String, rows: &[Row]) -> Option<String> {
        match earlier.headers.get(then) {
            name if name.is_some() && name == self.headers.get(then) => Some(then.clone()),
            Some(name) => self.headers.iter().find(|(_, ours)| *ours == name).map(|(now, _)| now.clone()),
            None => {
                let is_used = || rows.iter().flat_map(Row::cells).any(|(index, _)| letter(index) == *then);
                (self.headers == earlier.headers && is_used()).then(|| then.clone())
            }
        }
    }
}
