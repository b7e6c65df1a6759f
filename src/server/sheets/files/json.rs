//! Our own JSON export, as the sheet that the other exports write.

use std::{collections::BTreeMap, fmt};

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
            names,
            reading::{refusal, shortened},
        },
        zones,
    },
    wire::sheets::{Holds, ROWS},
};

#[derive(Deserialize)]
struct Export {
    #[serde(default)]
    timezone: String,
    #[serde(deserialize_with = "within_the_limit")]
    posts: Vec<Exported>,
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
    let Export { timezone, posts } = serde_json::from_str(text).map_err(|error| {
        let cause = shortened(&error.to_string(), 120).replace(char::is_control, " ");
        refusal(format!(
            "This is JSON, but not as Postboard exports it ({cause}). Give a CSV or XLSX file instead."
        ))
    })?;
    let own =
        AccountKey::FIRST.into_iter().flat_map(|network| [Holds::Copy(network), Holds::Posted(network)]);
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
        sheet.put(1, column, &names::exported(*holds), &mut budget)?;
    }
    for (post, row) in posts.into_iter().zip(2..) {
        for (column, holds) in columns.iter().enumerate() {
            sheet.put(row, column, &post.cell(*holds, &timezone).unwrap_or_default(), &mut budget)?;
        }
    }
    Ok(sheet)
}

impl Exported {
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
            Holds::Copy(network) => self.copy.get(&network).cloned(),
            Holds::Posted(network) => {
                self.posted.get(&network).map(|mark| format!("{} {}", mark.utc, mark.link))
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
