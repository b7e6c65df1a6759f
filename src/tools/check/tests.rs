//! Each rule catches a catalogue that breaks only that rule.

use serde_json::json;

use super::*;
use crate::{plan::Settings, tools::catalogue};

fn ours() -> Value {
    catalogue(&Settings::new("UTC"))
}

fn check(pointer: &str, value: Value, expected: &str) {
    let mut catalogue = ours();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    catalogue.pointer_mut(parent).unwrap()[key] = value;
    let tools = tools_in(&catalogue).unwrap();
    let found: Vec<_> = findings(tools).iter().map(ToString::to_string).collect();
    let house: Vec<_> = house_findings(tools).iter().map(ToString::to_string).collect();
    let found = if found.is_empty() { house } else { found };
    assert!(matches!(found.as_slice(), [one] if one.starts_with(expected)), "{pointer}: {found:?}");
}

#[test]
fn ours_has_no_findings() {
    let catalogue = ours();
    let tools = tools_in(&catalogue).unwrap();
    assert_eq!((tools.len(), findings(tools), house_findings(tools)), (8, vec![], vec![]));
    insta::assert_json_snapshot!("catalogue", catalogue);
}

#[test]
fn each_error_is_caught() {
    check("/0/name", json!("list posts"), "error: list posts: the name must be");
    check("/0/name", json!(""), "error: tool 1: the name must be");
    check("/0/name", json!("l".repeat(129)), "error: lll");
    check("/0/name", json!("get_post"), "error: get_post: the name is not unique");
    check("/0/description", json!(" "), "error: list_posts: the description is empty");
    check("/0/annotations/destructiveHint", json!(true), "error: list_posts: unknown annotation");
    check("/0/annotations/debugging", json!("yes"), "error: list_posts: the annotation debugging is not");
    check("/7/annotations/consequentialHint", json!(false), "error: delete_post: the name says that it acts");
}

#[test]
fn each_warning_is_caught() {
    check("/0/description", json!("Lists posts."), "warning: list_posts: the description is too short");
    check("/0/inputSchema", json!(null), "warning: list_posts: there is no inputSchema");
    check("/0/inputSchema/additionalProperties", json!(true), "warning: list_posts: the input allows extra");
    check(
        "/4/inputSchema/properties/posts/items/properties/date/description",
        json!(""),
        "warning: plan_posts: the field posts[].date has no description",
    );
    check("/0/annotations/readOnlyHint", json!(false), "warning: list_posts: neither");
}

#[test]
fn each_house_rule_is_caught() {
    check("/1/title", json!(""), "error: get_post: there is no title");
    check("/0/description", json!("d".repeat(501)), "error: list_posts: the description is too long");
    check("/1/inputSchema/type", json!("array"), "error: get_post: the input is not a plain object");
    check(
        "/1/inputSchema/properties/id/description",
        json!("d".repeat(151)),
        "error: get_post: the description of id",
    );
    check("/1/inputSchema/properties/id/format", json!("uuid"), "error: get_post: the schema uses format");
    check("/1/annotations/untrustedContentHint", json!(false), "error: get_post: untrustedContentHint");
    check("/1/title", json!("t".repeat(16_000)), "error: the catalogue: it takes");
}

#[test]
fn a_name_acts_by_its_verb() {
    for name in ["post_comment", "cart.addItem", "sendEmail", "get_and_delete", "DELETE-USER", "book_flight"]
    {
        assert!(says_it_acts(name), "{name}");
    }
    for name in ["get_post", "listOrders", "order_list", "search_settings", "weather", "get_update_status"] {
        assert!(!says_it_acts(name), "{name}");
    }
}
