//! Our own JSON export, as the sheet that the other exports write.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    fmt,
};

use chrono::{DateTime, NaiveDate, Utc};
use serde::{
    Deserialize, Deserializer,
    de::{SeqAccess, Visitor},
};

use super::grid::{Budget, Sheet};
use crate::{
    plan::{AccountKey, Instant, Result, calendar::spell_time},
    server::{
        sheets::{
            cells::label_list,
            dates::spell_offset,
            exported::{self, PARTS},
            reading::{refusal, shortened},
        },
        zones,
    },
    wire::sheets::{Addition, Holds, ROWS},
};

#[derive(Deserialize)]
struct Export {
    #[serde(default)]
    timezone: String,
    #[serde(default)]
    accounts: Vec<Listed>,
    #[serde(deserialize_with = "within_the_limit")]
    posts: Vec<Exported>,
}

#[derive(Deserialize)]
struct Listed {
    #[serde(flatten)]
    account: Addition,
    #[serde(default)]
    on: bool,
}

/// Keeps one post more than an import can have, which is enough to be refused.
fn within_the_limit<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Exported>, D::Error> {
    struct Posts;
    impl<'de> Visitor<'de> for Posts {
        type Value = Vec<Exported>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("a list of posts")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut posts = Vec::new();
            while let Some(post) = list.next_element()? {
                if posts.len() <= ROWS {
                    posts.push(post);
                }
            }
            Ok(posts)
        }
    }
    json.deserialize_seq(Posts)
}

#[derive(Deserialize)]
struct Exported {
    #[serde(default)]
    title: String,
    copy: BTreeMap<AccountKey, String>,
    #[serde(default)]
    first_comment: BTreeMap<AccountKey, String>,
    #[serde(default)]
    content_warning: BTreeMap<AccountKey, String>,
    #[serde(default)]
    times: BTreeMap<AccountKey, String>,
    date: Option<NaiveDate>,
    time: Option<String>,
    utc: Option<DateTime<Utc>>,
    status: Option<String>,
    #[serde(default)]
    labels: Vec<String>,
    notes: Option<String>,
    #[serde(default)]
    posted: BTreeMap<AccountKey, Mark>,
    id: Option<String>,
}

#[derive(Deserialize)]
struct Mark {
    utc: String,
    link: String,
}

/// A sheet's first cell may start with a bracket too, as in "[Draft] Launch".
pub fn is_json(text: &str) -> bool {
    let start: String = text.chars().filter(|letter| !letter.is_whitespace()).take(2).collect();
    ["{\"", "{}", "[{", "[\"", "[]"].contains(&start.as_str())
}

/// The first post is row 2, as it is line 2 of the export.
pub fn read(text: &str) -> Result<Sheet> {
    let Export { timezone, accounts, posts } = serde_json::from_str(text).map_err(|error| {
        let cause = shortened(&error.to_string(), 120).replace(char::is_control, " ");
        refusal(format!(
            "This is JSON, but not as Postboard exports it ({cause}). Give a CSV or XLSX file instead."
        ))
    })?;
    let on = accounts.iter().filter(|listed| listed.on).map(|listed| Holds::Copy(listed.account.key));
    let needed: HashSet<Holds> = posts.iter().flat_map(Exported::columns).chain(on).collect();
    let keys: BTreeSet<AccountKey> = needed.iter().filter_map(|holds| holds.account()).collect();
    let own = keys
        .into_iter()
        .flat_map(|key| PARTS.map(|(part, _)| part(key)))
        .filter(|holds| needed.contains(holds));
    let describe = |key| {
        let listed = accounts.iter().find(|listed| listed.account.key == key);
        listed.map_or(Addition::of(key), |listed| listed.account.clone())
    };
    let columns = [
        Holds::Title,
        Holds::Date,
        Holds::Time,
        Holds::Zone,
        Holds::Status,
        Holds::Labels,
        Holds::Notes,
        Holds::Id,
    ];
    let columns: Vec<Holds> = columns.into_iter().chain(own).collect();
    let (mut sheet, mut budget) = (Sheet::default(), Budget::default());
    for (column, holds) in columns.iter().enumerate() {
        sheet.put(1, column, &exported::header(*holds, describe), &mut budget)?;
    }
    for (post, row) in posts.into_iter().zip(2..) {
        if sheet.excess.is_some() {
            break;
        }
        for (column, holds) in columns.iter().enumerate() {
            sheet.put(row, column, &post.cell(*holds, &timezone).unwrap_or_default(), &mut budget)?;
        }
    }
    Ok(sheet)
}

impl Exported {
    /// The accounts' columns that it has something for.
    fn columns(&self) -> impl Iterator<Item = Holds> {
        let copy = self.copy.keys().copied().map(Holds::Copy);
        copy.chain(self.times.keys().copied().map(Holds::OwnTime))
            .chain(self.first_comment.keys().map(|account| Holds::FirstComment(Some(*account))))
            .chain(self.content_warning.keys().map(|account| Holds::ContentWarning(Some(*account))))
            .chain(self.posted.keys().copied().map(Holds::Posted))
    }

    fn cell(&self, holds: Holds, timezone: &str) -> Option<String> {
        match holds {
            Holds::Title => Some(self.title.clone()),
            Holds::Date => self.date.map(|date| date.to_string()),
            Holds::Time => self.time_with_offset(timezone).or_else(|| self.time.clone()),
            Holds::Zone => self.date.map(|_| timezone.to_owned()),
            Holds::Status => self.status.clone(),
            Holds::Labels => Some(label_list(&self.labels)),
            Holds::Notes => self.notes.clone(),
            Holds::Id => self.id.clone(),
            Holds::Copy(account) => self.copy.get(&account).cloned(),
            Holds::OwnTime(account) => self.times.get(&account).cloned(),
            Holds::FirstComment(account) => self.first_comment.get(&account?).cloned(),
            Holds::ContentWarning(account) => self.content_warning.get(&account?).cloned(),
            Holds::Posted(account) => {
                self.posted.get(&account).map(|mark| format!("{} {}", mark.utc, mark.link))
            }
            _ => None,
        }
    }

    /// For the second run of an hour that comes twice. If a script has changed the date or time, `utc` does not count.
    fn time_with_offset(&self, timezone: &str) -> Option<String> {
        let (at, zone) = (Instant(self.utc?.timestamp()), zones::find(timezone).ok()?);
        let (local, time) = (zone.local(at), self.time.as_ref()?);
        let agrees = Some(local.date()) == self.date && spell_time(local.time()) == *time;
        (agrees && zone.read(local).earliest() != at)
            .then(|| format!("{time} {}", spell_offset(zone.offset(at))))
    }
}
