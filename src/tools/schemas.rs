//! JSON Schemas of the results, for the OpenAPI document. The HTTP tests hold every reply against them.

use serde_json::{Map, Value, json};

use super::Tool;
use crate::plan::{Code, Review, Status, delivery::State};

/// A name that ends in `?` is optional.
fn object(fields: &[(&str, Value)]) -> Value {
    let properties =
        fields.iter().map(|(name, schema)| (name.trim_end_matches('?').to_owned(), schema.clone()));
    let required: Vec<&str> =
        fields.iter().map(|(name, _)| *name).filter(|name| !name.ends_with('?')).collect();
    json!({"type": "object", "properties": properties.collect::<Map<_, _>>(), "required": required})
}

fn of(kind: &str) -> Value {
    json!({"type": kind})
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn by_account(values: Value) -> Value {
    json!({"type": "object", "additionalProperties": values})
}

fn strings<'a>(names: &[&'a str]) -> Vec<(&'a str, Value)> {
    names.iter().map(|name| (*name, of("string"))).collect()
}

fn schedule(more: &[&str]) -> Value {
    let mut schedule = object(&strings(&[&["date", "time", "weekday"], more].concat()));
    schedule["type"] = json!(["object", "null"]);
    schedule
}

fn post(schedule: Value, more: &[(&str, Value)]) -> Value {
    let status = ("status", json!({"enum": Status::ALL}));
    object(
        &[
            &strings(&["id", "title"]),
            &[status, ("schedule", schedule), ("times?", by_account(of("string")))][..],
            more,
        ]
        .concat(),
    )
}

fn saved(more: &[(&str, Value)]) -> Value {
    let length = by_account(object(&[("used", of("integer")), ("limit", of("integer"))]));
    let fields = [("revision", of("integer")), ("length", length), ("url", of("string"))];
    post(schedule(&["timezone", "utc"]), &[&fields[..], more].concat())
}

fn whole() -> Value {
    let files =
        list(object(&[("alt", of("string")), ("accounts?", list(of("string"))), ("part?", of("integer"))]));
    saved(&[
        ("copy", by_account(of("string"))),
        ("labels", list(of("string"))),
        ("notes", of("string")),
        ("review", json!({"enum": Review::KEYS})),
        ("owner", json!({"type": ["string", "null"]})),
        ("comments?", list(object(&strings(&["by", "at", "text"])))),
        ("first_comment?", by_account(of("string"))),
        ("content_warning?", by_account(of("string"))),
        ("images?", files.clone()),
        ("videos?", files.clone()),
        ("pdfs?", files),
        ("posted?", by_account(object(&strings(&["link"])))),
        ("delivery", by_account(delivery())),
    ])
}

fn delivery() -> Value {
    let states = [
        (State::ByHand, "the account is not connected, so a person posts it"),
        (State::NotQueued, "it will not go out until a person queues it"),
        (State::Queued, "it goes out by itself at its time"),
        (State::Sending, "it is going out"),
        (State::Posted, "it has gone out"),
        (State::HandedOver, "a webhook took it"),
        (State::Failed, "it did not go out"),
        (State::Unknown, "it may have gone out, and a person must look"),
        (State::Held, "it is late or publishing was paused, and a person must decide"),
    ];
    let meanings = states.map(|(state, meaning)| format!("{}: {meaning}.", state.key()));
    let state = json!({"enum": states.map(|(state, _)| state), "description": meanings.join(" ")});
    object(&[("state", state), ("link?", of("string")), ("reason?", of("string"))])
}

pub fn success(tool: Tool) -> Value {
    let data = match tool {
        Tool::ListPosts => object(&[
            (
                "posts",
                list(post(
                    schedule(&[]),
                    &[
                        ("preview", of("string")),
                        ("accounts?", list(of("string"))),
                        ("needs?", list(of("string"))),
                    ],
                )),
            ),
            ("total", of("integer")),
            ("total_capped?", of("boolean")),
            ("next_cursor?", of("string")),
        ]),
        Tool::GetPost => object(&[("post", whole())]),
        Tool::CreatePost | Tool::UpdatePost | Tool::DeletePost => object(&[("post", saved(&[]))]),
        Tool::SchedulePost | Tool::UnschedulePost => {
            object(&[("post", saved(&[])), ("previous", schedule(&["timezone", "utc"]))])
        }
        Tool::PlanPosts => object(&[("posts", list(saved(&[])))]),
    };
    let warnings = list(object(&strings(&["code", "message"])));
    let fields = [("ok", json!({"const": true})), ("data", data), ("warnings?", warnings)];
    object(&[&fields[..], &strings(&["now", "timezone"])].concat())
}

pub fn refusal() -> Value {
    let details = [
        ("code", json!({"enum": Code::ALL})),
        ("current?", whole()),
        ("retry_after?", json!({"type": "integer"})),
    ];
    let error = object(&[&details[..], &strings(&["message", "field?"])].concat());
    let fields = [("ok", json!({"const": false})), ("isError", json!({"const": true})), ("error", error)];
    object(&[&fields[..], &strings(&["now?", "timezone?"])].concat())
}
