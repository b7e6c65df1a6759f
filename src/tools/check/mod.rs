//! The rules for a WebMCP or MCP catalogue, ours or anyone's, applied to its JSON.

#[cfg(test)]
mod tests;

use std::{collections::BTreeSet, fmt};

use serde_json::Value;

const ANNOTATIONS: [&str; 4] = ["readOnlyHint", "untrustedContentHint", "consequentialHint", "debugging"];
const MCP_ANNOTATIONS: [&str; 5] =
    ["readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint", "title"];
const ACTING_WORDS: &str = "add approve archive book buy cancel charge checkout clear create delete deploy \
    destroy edit insert invite move order pay place plan post publish purchase remove rename reschedule reset \
    save schedule send set submit transfer unschedule update upload write";
const READING_WORDS: &str =
    "check count describe fetch find get list lookup preview query read search show view";
/// Fewer cannot say what a tool does, what it does not, and when to use it.
const SHORTEST_DESCRIPTION: usize = 60;
const LONGEST_DESCRIPTION: usize = 500;
const LONGEST_FIELD_DESCRIPTION: usize = 150;
const BYTES_FOR_TWO_NETWORKS: usize = 16_000;
const UNPORTABLE_KEYWORDS: [&str; 5] = ["$ref", "format", "oneOf", "anyOf", "allOf"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Finding {
    pub severity: Severity,
    pub tool: String,
    pub message: String,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(f, "{severity}: {}: {}", self.tool.escape_debug(), self.message)
    }
}

/// The tools in a list, in `{"tools": […]}`, or in an MCP reply that holds one.
pub fn tools_in(document: &Value) -> Option<&[Value]> {
    let list =
        ["", "/tools", "/result/tools"].into_iter().find_map(|path| document.pointer(path)?.as_array());
    list.map(Vec::as_slice)
}

/// The rules for any catalogue.
pub fn findings(tools: &[Value]) -> Vec<Finding> {
    let mut names = BTreeSet::new();
    // A list is MCP's if it has hints that only MCP knows, and none that only WebMCP does.
    let has_any = |keys: &[&str]| {
        tools.iter().any(|tool| keys.iter().any(|key| tool["annotations"].get(key).is_some()))
    };
    let is_mcp = has_any(&MCP_ANNOTATIONS[1..4]) && !has_any(&ANNOTATIONS[1..]);
    each_tool(tools, |tool, report| {
        let name = tool["name"].as_str().unwrap_or_default();
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
        if !(1..=128).contains(&name.len()) || !name.bytes().all(allowed) {
            report(Severity::Error, "the name must be 1 to 128 of A-Z a-z 0-9 _ - .".into());
        } else if !names.insert(name.to_owned()) {
            report(Severity::Error, "the name is not unique".into());
        }
        match description(tool).chars().count() {
            0 => report(Severity::Error, "the description is empty".into()),
            1..SHORTEST_DESCRIPTION => report(
                Severity::Warning,
                "the description is too short to say what it does, what it does not, and when to use it"
                    .into(),
            ),
            _ => {}
        }
        let check = if is_mcp { check_mcp_annotations } else { check_annotations };
        check(name, &tool["annotations"], report);
        check_schema(&tool["inputSchema"], report);
    })
}

/// What Postboard asks of its own catalogue besides, with LinkedIn and X on.
pub fn house_findings(tools: &[Value]) -> Vec<Finding> {
    let mut findings = each_tool(tools, |tool, report| {
        let mut require = |holds: bool, message: String| {
            if !holds {
                report(Severity::Error, message);
            }
        };
        require(tool["title"].as_str().is_some_and(|title| !title.is_empty()), "there is no title".into());
        require(
            description(tool).chars().count() <= LONGEST_DESCRIPTION,
            "the description is too long".into(),
        );
        require(tool["inputSchema"]["type"] == "object", "the input is not a plain object".into());
        require(
            tool["annotations"]["untrustedContentHint"] == true,
            "untrustedContentHint is not set".into(),
        );
        each_schema(&tool["inputSchema"], "", &mut |path, schema| {
            let short = description(schema).chars().count() <= LONGEST_FIELD_DESCRIPTION;
            require(short, format!("the description of {path} is too long"));
            for keyword in UNPORTABLE_KEYWORDS {
                require(schema.get(keyword).is_none(), format!("the schema uses {keyword}"));
            }
        });
    });
    let bytes = Value::from(tools).to_string().len();
    if bytes > BYTES_FOR_TWO_NETWORKS {
        let message = format!("it takes {bytes} bytes, more than 16 KB");
        findings.push(Finding { severity: Severity::Error, tool: "the catalogue".into(), message });
    }
    findings
}

type Report<'a> = &'a mut dyn FnMut(Severity, String);

fn each_tool(tools: &[Value], mut check: impl FnMut(&Value, Report)) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (index, tool) in tools.iter().enumerate() {
        let name = tool["name"].as_str().filter(|name| !name.is_empty());
        let name = name.map_or_else(|| format!("tool {}", index + 1), str::to_owned);
        check(tool, &mut |severity, message| {
            findings.push(Finding { severity, tool: name.clone(), message })
        });
    }
    findings
}

fn description(of: &Value) -> &str {
    of["description"].as_str().unwrap_or_default().trim()
}

fn check_annotations(name: &str, annotations: &Value, report: Report) {
    if !annotations.is_null() && !annotations.is_object() {
        report(Severity::Error, "annotations is not an object".into());
    }
    for (key, value) in annotations.as_object().into_iter().flatten() {
        if !ANNOTATIONS.contains(&key.as_str()) {
            report(
                Severity::Error,
                format!("unknown annotation {key:?}; WebMCP keeps {}", ANNOTATIONS.join(", ")),
            );
        } else if !value.is_boolean() {
            report(Severity::Error, format!("the annotation {key} is not a boolean"));
        }
    }
    if annotations["consequentialHint"] != true {
        if says_it_acts(name) {
            report(Severity::Error, "the name says that it acts, but consequentialHint is not set".into());
        } else if annotations["readOnlyHint"] != true {
            report(Severity::Warning, "neither readOnlyHint nor consequentialHint is set".into());
        }
    }
}

/// Without hints, an MCP tool counts as destructive, so only a wrong hint is a danger.
fn check_mcp_annotations(name: &str, annotations: &Value, report: Report) {
    for (key, value) in annotations.as_object().into_iter().flatten() {
        if !MCP_ANNOTATIONS.contains(&key.as_str()) {
            report(
                Severity::Error,
                format!("unknown annotation {key:?}; MCP has {}", MCP_ANNOTATIONS.join(", ")),
            );
        } else if key != "title" && !value.is_boolean() {
            report(Severity::Error, format!("the annotation {key} is not a boolean"));
        }
    }
    if annotations["readOnlyHint"] == true && says_it_acts(name) {
        report(Severity::Error, "the name says that it acts, but readOnlyHint is set".into());
    }
}

/// Many verbs are nouns too: `get_post` and `order_list` read, `post_comment` and `get_and_delete` act.
fn says_it_acts(name: &str) -> bool {
    let mut spaced = String::new();
    for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter.to_ascii_lowercase() } else { ' ' });
    }
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let among = |list: &str, word: &&str| list.split_whitespace().any(|listed| listed == *word);
    let is_noun_too = |word: &&str| among("book order plan post schedule", word);
    words.split(|word| matches!(*word, "and" | "or")).any(|clause| {
        let verb = clause.iter().position(|word| among(ACTING_WORDS, word) || among(READING_WORDS, word));
        match verb.map(|index| &clause[index..]).unwrap_or_default() {
            [first, .., last] if is_noun_too(first) && among(READING_WORDS, last) => false,
            [first, ..] => among(ACTING_WORDS, first),
            [] => false,
        }
    })
}

fn check_schema(schema: &Value, report: Report) {
    // A browser's `getTools` gives the schema as JSON text.
    let parsed = schema.as_str().and_then(|text| serde_json::from_str::<Value>(text).ok());
    let schema = parsed.as_ref().unwrap_or(schema);
    if !schema.is_object() {
        return report(Severity::Warning, "there is no inputSchema".into());
    }
    each_schema(schema, "", &mut |path, schema| {
        let is_object = path.is_empty() || schema["type"] == "object" || schema["properties"].is_object();
        if is_object && schema["additionalProperties"] != false {
            let place = if path.is_empty() { "the input" } else { path };
            report(Severity::Warning, format!("{} allows extra fields", place.escape_debug()));
        }
        if !path.is_empty() && !path.ends_with("[]") && description(schema).is_empty() {
            report(Severity::Warning, format!("the field {} has no description", path.escape_debug()));
        }
    });
}

fn each_schema(schema: &Value, path: &str, visit: &mut dyn FnMut(&str, &Value)) {
    visit(path, schema);
    if schema["items"].is_object() {
        each_schema(&schema["items"], &format!("{path}[]"), visit);
    }
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        each_schema(field, format!("{path}.{name}").trim_start_matches('.'), visit);
    }
}
