//! What a file speaks about. An update leaves the rest of a post alone.

use std::collections::{BTreeSet, HashSet};

use crate::{plan::AccountKey, server::sheets::table::Table, wire::sheets::Holds};

pub struct Scope {
    /// A sheet for one network says nothing of another, unless it once did.
    pub(super) networks: BTreeSet<AccountKey>,
    pub(super) has_dates: bool,
    pub(super) has_labels: bool,
    pub(super) has_notes: bool,
    /// The earlier imports of this very sheet.
    pub(super) imports: HashSet<i64>,
}

impl Scope {
    /// `written` are the networks that the file has any copy for.
    pub(in crate::server::sheets) fn of(table: Table, written: &BTreeSet<AccountKey>) -> Self {
        let has_column =
            |network: &AccountKey| table.has(Holds::Copy(*network)) || table.has(Holds::Tick(*network));
        // Sheets that only their names tell apart may have the very same rows.
        let once = table.recalled.networks.iter().filter(|_| table.has(Holds::Networks));
        let networks =
            AccountKey::FIRST.into_iter().filter(has_column).chain(written.iter().chain(once).copied());
        Self {
            networks: networks.collect(),
            has_dates: table.has(Holds::Date) || table.has(Holds::Time),
            has_labels: table.has(Holds::Labels),
            // A status or an unreadable date goes to the notes too.
            has_notes: table.has(Holds::Notes) || !table.recalled.imports.is_empty(),
            imports: table.recalled.imports,
        }
    }
}
