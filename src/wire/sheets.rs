//! What the page and the server say to each other about imports and exports.

use std::collections::BTreeMap;

use chrono::NaiveDateTime;
use serde::{Deserialize, Serialize};

use crate::plan::{AccountKey, Code, CommandId, Error, Instant, PostId, Status, limits::counted};

pub const FILE_BYTES: usize = 100 * 1024 * 1024;
pub const ROWS: usize = 100_000;

pub fn file_too_large() -> Error {
    Code::TooLarge.because("An import can be at most 100 MB. Split the file, and import each part.")
}

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Holds {
    Title,
    Date,
    Time,
    Zone,
    /// Copy for the networks that the row names, or else for all.
    Text,
    Copy(AccountKey),
    Networks,
    /// Whether the text goes to this network.
    Tick(AccountKey),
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
    pub fn choices(networks: &[AccountKey]) -> Vec<Self> {
        let each = |holds: fn(AccountKey) -> Self| networks.iter().copied().map(holds);
        let mut choices = vec![Self::Title, Self::Date, Self::Time, Self::Zone];
        choices.extend(each(Self::Copy).chain([Self::Text, Self::Networks]).chain(each(Self::Tick)));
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

    /// Its key and its caption.
    pub fn names(self) -> (String, String) {
        let of = |network: AccountKey, key: &str, caption: &str| {
            (format!("{network}{key}"), format!("{} {caption}", network.name()))
        };
        let (key, caption) = match self {
            Self::Copy(network) => return of(network, "", "copy"),
            Self::Tick(network) => return of(network, "-tick", "yes or no"),
            Self::Posted(network) => return of(network, "-posted", "posted"),
            Self::Continued(network) => return of(network, "-continued", "continued"),
            Self::Title => ("title", "Title"),
            Self::Date => ("date", "Date"),
            Self::Time => ("time", "Time"),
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
        };
        (key.to_owned(), caption.to_owned())
    }
}

impl From<Holds> for String {
    fn from(holds: Holds) -> Self {
        holds.names().0
    }
}

impl TryFrom<String> for Holds {
    type Error = String;

    fn try_from(key: String) -> Result<Self, String> {
        let choices = Self::choices(&AccountKey::FIRST);
        let ours = AccountKey::FIRST
            .into_iter()
            .flat_map(|network| [Self::Posted(network), Self::Continued(network)]);
        let mut all = choices.iter().copied().chain(ours).chain([Self::Id]);
        all.find(|holds| holds.names().0 == key).ok_or_else(|| {
            let keys: Vec<String> = choices.into_iter().map(String::from).collect();
            format!("a column holds one of: {}", keys.join(", "))
        })
    }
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
    /// What the file's unknown network names stand for.
    pub networks: BTreeMap<String, AccountKey>,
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
    /// That of the times which name none. It may be a bare offset, such as "UTC+02:00".
    pub zone: String,
    /// How many hidden rows would make posts.
    pub hidden_rows: usize,
    /// Those that apply: the person's, and those remembered. Columns are named by their letters.
    pub choices: Choices,
    pub is_remembered: bool,
    /// What the person must settle before any post can be read. Its field is `dates`, `columns` or, for a tie,
    /// `columns.` and a key.
    pub question: Option<Error>,
    pub tie: Option<Tie>,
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
    /// On the team's clocks.
    pub local: Option<NaiveDateTime>,
    pub status: Status,
    pub labels: Vec<String>,
    pub owner: Option<String>,
    pub notes: String,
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
