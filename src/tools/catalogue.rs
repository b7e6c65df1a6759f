//! The tools' names, descriptions, hints and schemas.

use schemars::{JsonSchema, generate::SchemaSettings};
use serde_json::{Value, json};

use crate::{
    plan::Settings,
    tools::{accounts, inputs},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tool {
    ListPosts,
    GetPost,
    CreatePost,
    SchedulePost,
    PlanPosts,
    UpdatePost,
    UnschedulePost,
    DeletePost,
}

struct Entry {
    name: &'static str,
    title: &'static str,
    description: &'static str,
    schema: fn() -> Value,
}

/// The catalogue as WebMCP registers it, for a team's accounts and limits.
pub fn catalogue(settings: &Settings) -> Value {
    Tool::ALL.into_iter().map(|tool| tool.definition(settings)).collect()
}

impl Tool {
    pub const ALL: [Self; 8] = [
        Self::ListPosts,
        Self::GetPost,
        Self::CreatePost,
        Self::SchedulePost,
        Self::PlanPosts,
        Self::UpdatePost,
        Self::UnschedulePost,
        Self::DeletePost,
    ];

    fn entry(self) -> Entry {
        match self {
            Self::ListPosts => Entry {
                name: "list_posts",
                title: "Find posts",
                description: "Find the team's social posts and their ids: upcoming first, then drafts, then the \
                    past. Rows hold only a preview; use get_post for the text. Every tool's result also gives \
                    the team's current date and time (now) and zone: work out relative dates from that.",
                schema: schema_of::<inputs::ListPosts>,
            },
            Self::GetPost => Entry {
                name: "get_post",
                title: "Read a post",
                description: "Read one post whole: copy and length for each account, notes, labels, schedule, \
                    revision, review state, the latest comments, such as what a reviewer asked for, and each account's \
                    delivery: only what is queued goes out by itself. Changes nothing. Use before update_post; not \
                    needed just to move a post.",
                schema: schema_of::<inputs::OnePost>,
            },
            Self::CreatePost => Entry {
                name: "create_post",
                title: "Write a draft",
                description: "Save one new post as an undated draft. Does not schedule or publish it. For new \
                    posts that should go on the calendar, use plan_posts instead. Safe to retry.",
                schema: schema_of::<inputs::CreatePost>,
            },
            Self::SchedulePost => Entry {
                name: "schedule_post",
                title: "Schedule or move a post",
                description: "Put an existing draft on the calendar, or move a scheduled post to another date \
                    or time. Leaves its text alone. Does not publish or queue: a person queues it, or posts it by \
                    hand. A post that is queued stays so if moved later, and leaves the queue if moved earlier.",
                schema: schema_of::<inputs::SchedulePost>,
            },
            Self::PlanPosts => Entry {
                name: "plan_posts",
                title: "Plan posts",
                description: "Create and schedule 1 to 25 new posts in one call: all of them, or none. Posts \
                    without a date take the team's free posting slots in order, so for next week just pass \
                    from: \"next_week\". Does not move existing posts. None goes out until a person queues it \
                    or posts it by hand. Safe to retry.",
                schema: schema_of::<inputs::PlanPosts>,
            },
            Self::UpdatePost => Entry {
                name: "update_post",
                title: "Edit a post",
                description: "Rewrite a post's title, copy, first comment, labels or notes; send only what changes. Call \
                    get_post first for the text and revision. If someone has since edited the same field, you \
                    get conflict with the current post. Changing copy clears an approval and takes the post out \
                    of the queue; no tool approves or queues. Does not change the date: use schedule_post.",
                schema: schema_of::<inputs::UpdatePost>,
            },
            Self::UnschedulePost => Entry {
                name: "unschedule_post",
                title: "Take a post off the calendar",
                description: "Remove a post's date, so that it is a draft again and leaves the queue. Keeps its text. Use to put a \
                    post on hold; to move it, use schedule_post.",
                schema: schema_of::<inputs::OnePost>,
            },
            Self::DeletePost => Entry {
                name: "delete_post",
                title: "Move a post to the trash",
                description: "Move a post to the trash, from which a person can restore it. It leaves the queue. In a browser tab, \
                    waits up to 30 seconds for the person to confirm. Deletes nothing on a network. To put a \
                    post on hold, use unschedule_post.",
                schema: schema_of::<inputs::OnePost>,
            },
        }
    }

    pub fn name(self) -> &'static str {
        self.entry().name
    }

    pub fn title(self) -> &'static str {
        self.entry().title
    }

    pub fn description(self) -> &'static str {
        self.entry().description
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.name() == name)
    }

    pub fn only_reads(self) -> bool {
        matches!(self, Self::ListPosts | Self::GetPost)
    }

    pub fn only_adds(self) -> bool {
        matches!(self, Self::CreatePost | Self::PlanPosts)
    }

    pub fn input_schema(self, settings: &Settings) -> Value {
        let mut schema = (self.entry().schema)();
        simplify(&mut schema, settings);
        schema
    }

    pub fn definition(self, settings: &Settings) -> Value {
        let effect = if self.only_reads() { "readOnlyHint" } else { "consequentialHint" };
        json!({
            "name": self.name(),
            "title": self.title(),
            "description": self.description(),
            "inputSchema": self.input_schema(settings),
            // Every result holds at least a title, which a person wrote.
            "annotations": {effect: true, "untrustedContentHint": true},
        })
    }
}

fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|settings| {
        settings.inline_subschemas = true;
        settings.meta_schema = None;
    });
    settings.into_generator().into_root_schema_for::<T>().to_value()
}

/// Cuts a schema down to the keywords that every model's tool format takes, and to the team's accounts.
fn simplify(schema: &mut Value, settings: &Settings) {
    let Value::Object(schema) = schema else { return };
    schema.retain(|keyword, _| !matches!(keyword.as_str(), "title" | "format"));
    if let Some(kind) = schema.get("type").and_then(|kinds| kinds.get(0)).cloned() {
        schema.insert("type".to_owned(), kind);
    }
    if let Some(Value::Array(values)) = schema.get_mut("enum") {
        values.retain(|value| !value.is_null());
    }
    if let Some(items) = schema.get_mut("items") {
        simplify(items, settings);
    }
    if let Some(Value::Object(fields)) = schema.get_mut("properties") {
        fields.retain(|name, field| accounts::describe(name, field, settings));
        fields.values_mut().for_each(|field| simplify(field, settings));
    }
}
