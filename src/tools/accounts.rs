//! The inputs that are keyed by account: reading them, and describing them for a team.

use std::{borrow::Cow, collections::BTreeMap, fmt};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{
    Deserialize, Deserializer,
    de::{MapAccess, Visitor, value::MapAccessDeserializer},
};
use serde_json::{Map, Value, json};

use crate::plan::{
    AccountKey, Error, Field, Result, Settings, calendar, length::Counting, limits, own_times::Times,
};

/// Keys are checked against the team's accounts later, so that the refusal can list those.
#[derive(Default)]
pub struct ByAccount(BTreeMap<String, Option<String>>);

impl ByAccount {
    /// `name` is the input's. A retired account's value can only be cleared.
    fn checked(self, name: &str, settings: &Settings) -> Result<Vec<(AccountKey, String)>> {
        let mut values = Vec::new();
        for (key, value) in self.0 {
            let only_clears = value.as_ref().is_none_or(String::is_empty);
            let is_open =
                |key: &AccountKey| settings.is_on(*key) || (only_clears && settings.has_account(*key));
            let Some(account) = AccountKey::parse(&key).filter(is_open) else {
                let field = format!("{name}.{}", &key[..key.floor_char_boundary(limits::NAME)]);
                return Err(unknown(&field, &field, settings));
            };
            values.extend(value.map(|value| (account, value)));
        }
        Ok(values)
    }

    pub fn texts(
        self,
        name: &str,
        field: fn(AccountKey) -> Field,
        settings: &Settings,
    ) -> Result<BTreeMap<Field, String>> {
        Ok(self.checked(name, settings)?.into_iter().map(|(account, text)| (field(account), text)).collect())
    }

    pub fn times(self, settings: &Settings) -> Result<Times> {
        let read = |(account, text): (AccountKey, String)| match calendar::parse_time(&text) {
            None if !text.trim().is_empty() => {
                let message =
                    format!("times.{account}: expected a 24-hour time as HH:MM, or \"\" to clear it.");
                Err(Error::invalid(format!("times.{account}"), message))
            }
            time => Ok((account, time)),
        };
        self.checked("times", settings)?.into_iter().map(read).collect()
    }
}

/// A retired one too, since its posts can still be found.
pub fn named(key: &str, settings: &Settings) -> Result<AccountKey> {
    let known = AccountKey::parse(key).filter(|key| settings.has_account(*key));
    known.ok_or_else(|| unknown("account", &key[..key.floor_char_boundary(limits::NAME)], settings))
}

fn unknown(field: &str, subject: &str, settings: &Settings) -> Error {
    let on: Vec<String> = settings.accounts().into_iter().map(String::from).collect();
    Error::invalid(field, format!("{subject} is not one of the team's accounts: {}.", on.join(", ")))
}

impl<'de> Deserialize<'de> for ByAccount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

/// Its own visitor, so that an agent that sends plain text is shown the form.
impl<'de> Visitor<'de> for ByAccount {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"text by account, such as {"linkedin": "…", "x": "…"}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self, A::Error> {
        BTreeMap::deserialize(MapAccessDeserializer::new(map)).map(Self)
    }
}

/// [`describe`] fills in the team's accounts.
impl JsonSchema for ByAccount {
    fn schema_name() -> Cow<'static, str> {
        "ByAccount".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "object", "properties": {}, "additionalProperties": false})
    }
}

/// Completes the schema of the input `name`. False if none of the team's accounts takes it.
pub fn describe(name: &str, schema: &mut Value, settings: &Settings) -> bool {
    let field: fn(AccountKey) -> Field = match name {
        "copy" | "times" => Field::Copy,
        "first_comment" => Field::FirstComment,
        "content_warning" => Field::ContentWarning,
        _ => return true,
    };
    let mut accounts = settings.accounts();
    accounts.retain(|account| Field::of(*account).any(|known| known == field(*account)));
    let property = |account: &AccountKey| {
        let description =
            if name == "copy" { about_copy(*account, settings) } else { who(*account, settings) };
        (account.to_string(), json!({"type": "string", "description": description}))
    };
    schema["properties"] = accounts.iter().map(property).collect::<Map<_, _>>().into();
    !accounts.is_empty()
}

/// Short enough to leave room in a description for the rules.
fn who(account: AccountKey, settings: &Settings) -> String {
    let caption = settings.caption(account);
    match caption.char_indices().nth(32) {
        Some((cut, _)) => format!("{}…).", &caption[..cut]),
        None => format!("{caption}."),
    }
}

fn about_copy(account: AccountKey, settings: &Settings) -> String {
    let (network, limit) = (account.description(), limits::grouped(settings.limit(account) as usize));
    let who = if settings.shares_network(account) { who(account, settings) + " " } else { String::new() };
    let thread = if network.threads { " A line of --- starts a thread's next part." } else { "" };
    // Without this, an agent that shortens copy aims at the wrong length.
    let weights = match network.counting {
        Counting::Weighted => "; a link counts 23, an emoji or CJK character 2",
        _ => "",
    };
    let when = if settings.is_usual(account) { "" } else { " Only if asked for." };
    format!("{who}Up to {limit} characters{weights}.{}", if when.is_empty() { thread } else { when })
}
