//! Reading a tool's input. Browsers check nothing against the schema, so every refusal is made here.

use std::fmt;

use chrono::{NaiveDate, NaiveTime};
use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer,
    de::{self, DeserializeOwned, Unexpected, Visitor},
};
use serde_json::{Map, Value};

use crate::plan::{self, Code, Error, Need, Result, Start, calendar};

const LONGEST_MESSAGE: usize = 300;

/// Models fill in `""` for what they mean to leave out. In these fields it can mean nothing else.
const ABSENT_IF_BLANK: [&str; 11] =
    ["account", "times", "from", "to", "date", "time", "timezone", "status", "needs", "limit", "labels"];
/// Some clients send an object or an array as its JSON text.
const MAY_BE_JSON_TEXT: [&str; 6] = ["copy", "posts", "labels", "times", "first_comment", "content_warning"];

pub fn input<T: DeserializeOwned>(input: &Value) -> Result<T> {
    let mut fields = match input {
        Value::Object(fields) => fields.clone(),
        Value::Null => Map::new(),
        _ => return Err(Code::InvalidInput.because("The input must be a JSON object.")),
    };
    read_as_meant(&mut fields);
    let items = fields.get_mut("posts").and_then(Value::as_array_mut).into_iter().flatten();
    items.filter_map(Value::as_object_mut).for_each(read_as_meant);
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| {
        let (path, reason) = (error.path().to_string(), plainly(&error.inner().to_string()));
        let missing = reason.strip_prefix("missing field `").and_then(|name| name.strip_suffix('`'));
        let field = match (path.as_str(), missing) {
            (".", Some(name)) => name.to_owned(),
            (_, Some(name)) => format!("{path}.{name}"),
            (_, None) => shortened(&path),
        };
        let message =
            if missing.is_some() { format!("{field} is required.") } else { format!("{field}: {reason}.") };
        Error::invalid(field, message)
    })
}

fn read_as_meant(fields: &mut Map<String, Value>) {
    fields.retain(|name, value| {
        let Some(text) = value.as_str() else { return true };
        if text.trim().is_empty() {
            return !ABSENT_IF_BLANK.contains(&name.as_str());
        }
        if MAY_BE_JSON_TEXT.contains(&name.as_str())
            && let Ok(parsed @ (Value::Object(_) | Value::Array(_))) = serde_json::from_str(text)
        {
            *value = parsed;
        }
        true
    });
}

/// Serde's message in JSON's words.
fn plainly(reason: &str) -> String {
    let words = [("a sequence", "an array"), ("type: sequence", "type: array"), ("a map", "an object")];
    let more = [("type: map", "type: object"), ("unit value", "null")];
    shortened(
        &words.iter().chain(&more).fold(reason.to_owned(), |text, (ours, plain)| text.replace(ours, plain)),
    )
}

/// Messages quote the input, which may be huge; what was expected comes last.
fn shortened(text: &str) -> String {
    if text.len() <= LONGEST_MESSAGE {
        return text.to_owned();
    }
    let (head, tail) = (text.floor_char_boundary(80), text.ceil_char_boundary(text.len() - 200));
    format!("{}…{}", &text[..head], &text[tail..])
}

struct Spelled<T> {
    form: &'static str,
    read: fn(&str) -> Option<T>,
}

impl<T> Visitor<'_> for Spelled<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.form)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.read)(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }
}

macro_rules! spelled {
    ($(#[$schema:meta])? $name:ident($value:ty), $form:literal, $read:expr) => {
        #[derive(Clone, Copy, JsonSchema)]
        #[schemars(with = "String")]
        $(#[$schema])?
        pub struct $name(pub $value);

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Spelled { form: $form, read: $read }).map(Self)
            }
        }
    };
}

spelled!(Date(NaiveDate), "a real date as YYYY-MM-DD", calendar::parse_date);
spelled!(Time(NaiveTime), "a 24-hour time as HH:MM", calendar::parse_time);
spelled!(From(Start), "a real date as YYYY-MM-DD, or next_week", |text| match text {
    "next_week" => Some(Start::NextWeek),
    _ => calendar::parse_date(text).map(Start::Date),
});
spelled!(
    #[schemars(extend("enum" = plan::Status::ALL))]
    Status(plan::Status),
    "draft, scheduled or posted",
    |text| plan::Status::ALL.into_iter().find(|status| status.key() == text)
);
spelled!(
    #[schemars(extend("enum" = Need::ALL))]
    Needs(Need),
    "review, changes, shortening, queueing or attention",
    |text| Need::ALL.into_iter().find(|need| need.key() == text)
);

#[derive(Clone, Copy, JsonSchema)]
#[schemars(with = "i64")]
pub struct Whole(pub u32);

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        // JSON Schema counts 2.0 as an integer.
        let number =
            Value::deserialize(deserializer)?.as_f64().and_then(|number| number.to_string().parse().ok());
        number
            .filter(|number| *number > 0)
            .map(Self)
            .ok_or_else(|| de::Error::custom("expected a whole number from 1"))
    }
}
