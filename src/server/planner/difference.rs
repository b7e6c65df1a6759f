//! How the log records a change to the settings.

use serde_json::{Map, Value, json};

use crate::plan::{Settings, labels::LabelChanges};

/// Each setting that differs, as `[before, after]`. Of a list, only what left and what came.
pub fn settings_difference(before: &Settings, after: &Settings) -> Option<Value> {
    let only = |of: &Value, other: &Value| match (of.as_array(), other.as_array()) {
        (Some(items), Some(others)) => items.iter().filter(|item| !others.contains(item)).cloned().collect(),
        _ => of.clone(),
    };
    (before != after).then(|| {
        let labels = LabelChanges::between(&before.labels, &after.labels);
        let (before, after) = (json!(before), json!(after));
        let changed = after.as_object().into_iter().flatten().filter(|(key, value)| before[key] != **value);
        let pairs = changed.map(|(key, value)| match key.as_str() {
            "labels" => (key.clone(), json!(labels)),
            _ => (key.clone(), json!([only(&before[key], value), only(value, &before[key])])),
        });
        Value::Object(pairs.collect::<Map<_, _>>())
    })
}
