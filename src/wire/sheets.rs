//! What the page and the server say to each other about imports and exports.

use std::collections::{BTreeMap, BTreeSet};

use chrono::{NaiveDateTime, NaiveTime};
use serde::{Deserialize, Serialize};

pub use super::holds::Holds;
use crate::plan::{AccountKey, Code, CommandId, Error, Instant, PostId, Status, limits::counted};

pub const FILE_BYTES: usize = 100 * 1024 * 1024;
pub const ROWS: usize = 100_000;

pub fn file_too_large() -> Error {
    Code::TooLarge.because("An import can be at most 100 MB. Split the file, and import each part.")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// What becomes of a row that has changed since it was imported.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OnChange {
    #[default]
    Leave,
    Update,
    Add,
}

/// What the person has decided. The reader works out the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub sheet: Option<String>,
    /// By a column's letter or its name.
    pub columns: BTreeMap<String, Holds>,
    pub zone: Option<String>,
    pub dates: Option<DateOrder>,
    /// The account that each of the file's names for a network or an account stands for.
    pub networks: BTreeMap<String, AccountKey>,
    /// The labels of the [`NamedAccount`]s that are not to be added.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub left_out: BTreeSet<String>,
    /// Accounts that are off, and are to be turned on if the import has posts for them.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub turn_on: BTreeSet<AccountKey>,
    /// Whether to import the rows that the sheet hides.
    pub hidden_rows: bool,
    pub on_change: OnChange,
    /// Whether to do without what was chosen for these headers before.
    pub fresh: bool,
}

/// How a file was understood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// Empty for a text file.
    pub sheets: Vec<String>,
    pub sheet: String,
    pub columns: Vec<Column>,
    /// A date whose meaning depends on the order of day and month, if there is one.
    pub doubtful_date: Option<String>,
    pub dates: Option<DateOrder>,
    pub unknown_networks: Vec<String>,
    pub named_accounts: Vec<NamedAccount>,
    /// The accounts that the file has something for, but that are turned off.
    pub off: BTreeSet<AccountKey>,
    /// That of the times which name none. It may be a bare offset, such as "UTC+02:00".
    pub zone: String,
    /// How many hidden rows would make posts.
    pub hidden_rows: usize,
    /// Those that apply: the person's, and those remembered. Columns are named by their letters.
    pub choices: Choices,
    pub is_remembered: bool,
    /// What the person must settle before any post can be read. Its field is `dates`, `accounts`, `columns` or,
    /// for a tie, `columns.` and a key.
    pub question: Option<Error>,
    pub tie: Option<Tie>,
}

/// An account that the file names and the team lacks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedAccount {
    /// Such as "LinkedIn (Maya)".
    pub label: String,
    /// Only an admin can, and only on a network that is on.
    pub can_add: bool,
}

/// An account that an import adds or turns on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Addition {
    pub key: AccountKey,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub handle: String,
}

impl Addition {
    pub fn of(key: AccountKey) -> Self {
        Self { key, name: String::new(), handle: String::new() }
    }

    /// Its name, or else its handle.
    pub fn title(&self) -> Option<String> {
        [&self.name, &self.handle].into_iter().find(|title| !title.is_empty()).cloned()
    }
}

/// Columns that are equally likely to hold one thing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tie {
    pub holds: Holds,
    pub letters: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub letter: String,
    pub name: String,
    pub example: String,
    pub holds: Holds,
    /// Of `holds`, whose account the team may not have yet.
    pub caption: String,
}

/// About one row, numbered as a spreadsheet shows it, or about the whole file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remark {
    pub row: Option<u32>,
    pub message: String,
}

/// The start of a list that may be too long to send.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Excerpt<T> {
    pub first: Vec<T>,
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub layout: Layout,
    /// The captions of the accounts that it adds or turns on.
    pub added_accounts: Vec<String>,
    pub posts: Excerpt<PreviewPost>,
    pub changed: Excerpt<ChangedPost>,
    /// How many of `changed` will be updated.
    pub updates: usize,
    pub skipped: Excerpt<Remark>,
    pub warnings: Excerpt<Remark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewPost {
    pub row: u32,
    pub title: String,
    pub copy: BTreeMap<AccountKey, String>,
    pub beside_copy: BTreeMap<AccountKey, BesideCopy>,
    /// On the team's clocks.
    pub local: Option<NaiveDateTime>,
    pub status: Status,
    pub labels: Vec<String>,
    pub owner: Option<String>,
    pub notes: String,
}

/// What else a post has for one account.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BesideCopy {
    /// Only where the network alone would not say which account it is.
    pub caption: Option<String>,
    pub own_time: Option<NaiveTime>,
    pub first_comment: String,
    pub content_warning: String,
}

/// A post whose row has changed since it was imported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChangedPost {
    pub row: u32,
    pub id: PostId,
    pub is_cancelled: bool,
    pub title: String,
    /// Where an update puts it, on the team's clocks.
    pub local: Option<NaiveDateTime>,
    pub is_edited_here: bool,
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Difference {
    pub field: String,
    pub before: String,
    pub after: String,
}

/// An import that has been committed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Import {
    pub command: CommandId,
    pub file: String,
    /// How many it added.
    pub posts: usize,
    pub updated: usize,
    pub at: Instant,
    pub by: String,
    pub undone: bool,
}

/// "3 posts", "2 updates" or "3 posts and 2 updates".
pub fn extent(added: usize, updated: usize) -> String {
    match (added, updated) {
        (_, 0) => counted(added, "post"),
        (0, _) => counted(updated, "update"),
        _ => format!("{} and {}", counted(added, "post"), counted(updated, "update")),
    }
}

/// In posts. Both are 0 while the file is being read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Csv,
    Xlsx,
    Json,
    Ics,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Csv, Self::Xlsx, Self::Json, Self::Ics];

    /// Also the file's extension.
    pub fn key(self) -> &'static str {
        ["csv", "xlsx", "json", "ics"][self as usize]
    }
}
