//! What a file speaks about. An update leaves the rest of a post alone.

use std::collections::{BTreeSet, HashSet};

use crate::{
    plan::{AccountKey, Content, Field},
    server::sheets::{posts::Incoming, table::Table},
    wire::sheets::Holds,
};

pub struct Scope {
    /// A sheet for one account says nothing of another, unless it once did.
    pub(super) accounts: BTreeSet<AccountKey>,
    /// Their copy, and the first comments and content warnings that it has a column for.
    pub(super) fields: BTreeSet<Field>,
    /// The accounts whose own times it has a column for.
    timed: BTreeSet<AccountKey>,
    pub(super) has_dates: bool,
    pub(super) has_labels: bool,
    pub(super) has_notes: bool,
    /// The earlier imports of this very sheet.
    pub(super) imports: HashSet<i64>,
}

impl Scope {
    /// `written` are the accounts that the file has any copy for.
    pub(in crate::server::sheets) fn of(table: Table, written: &BTreeSet<AccountKey>) -> Self {
        let (mut accounts, mut timed) = (written.clone(), BTreeSet::new());
        for column in &table.columns {
            match column.holds {
                Holds::Copy(account) | Holds::Tick(account) => accounts.extend([account]),
                Holds::OwnTime(account) => timed.extend([account]),
                _ => {}
            }
        }
        // Sheets that only their names tell apart may have the very same rows.
        accounts.extend(table.recalled.accounts.iter().filter(|_| table.has(Holds::Networks)));
        let beside =
            table.columns.iter().flat_map(|column| column.holds.fields_beside_copy(accounts.iter().copied()));
        Self {
            fields: accounts.iter().copied().map(Field::Copy).chain(beside).collect(),
            accounts,
            timed,
            has_dates: table.has(Holds::Date) || table.has(Holds::Time),
            has_labels: table.has(Holds::Labels),
            // A status or an unreadable date goes to the notes too.
            has_notes: table.has(Holds::Notes) || !table.recalled.imports.is_empty(),
            imports: table.recalled.imports,
        }
    }

    /// The accounts whose own times a post's rows decide: by a column, or by giving one now or when last imported.
    pub(super) fn timed(&self, new: &Incoming, imported: &Content) -> BTreeSet<AccountKey> {
        let own = |content: &Content| -> Vec<AccountKey> {
            content.schedule.iter().flat_map(|schedule| schedule.own.keys().copied()).collect()
        };
        let could_have_times =
            new.rows.len() > 1 && new.post.content.accounts().any(|account| !account.is_first());
        let before =
            own(imported).into_iter().filter(|account| could_have_times && self.accounts.contains(account));
        self.timed.iter().copied().chain(own(&new.post.content)).chain(before).collect()
    }
}
