//! The shapes that tools answer in.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::Planner;
use crate::plan::{
    Code, CommandId, Error, Field, Instant, Need, Post, Result, Review, Team, Warning,
    calendar::{spell, spell_time, weekday_name},
};

/// Twenty rows and the rest of a reply fit in 6 KB.
const ROW_BYTES: usize = 288;
pub const USUAL_PAGE: usize = 20;
/// The most bytes for a title, and for it and the preview together, from the roomiest row to the tightest.
const ROW_TEXT: [(usize, usize); 4] = [(usize::MAX, 120), (90, 120), (36, 60), (12, 16)];

pub struct Answer {
    pub data: Value,
    pub warnings: Vec<Warning>,
    /// The posts that the call was about.
    pub posts: Vec<Arc<Post>>,
    pub logged: Option<CommandId>,
}

pub struct Reply {
    /// What the agent receives.
    pub json: Value,
    pub result: Result<Answer>,
}

impl Reply {
    pub fn new(planner: &impl Planner, mut result: Result<Answer>) -> Self {
        let mut json = match &mut result {
            Ok(answer) => object([("ok", true.into()), ("data", answer.data.take())]),
            Err(error) => refusal(error),
        };
        match &result {
            Ok(answer) if !answer.warnings.is_empty() => json["warnings"] = json!(answer.warnings),
            Err(Error { current: Some(post), .. }) => json["error"]["current"] = whole(post, planner),
            Err(Error { message, .. }) if *message == Error::no_such_post().message => {
                json["error"]["message"] = format!("{message} Use list_posts to find the id.").into();
            }
            _ => {}
        }
        if !matches!(&result, Err(error) if error.code == Code::SignedOut) {
            let zone = &planner.team().zone;
            json["now"] = spell(zone.local(planner.now())).into();
            json["timezone"] = zone.name.as_str().into();
        }
        Self { json, result }
    }
}

/// `json!` would copy each value, however large.
pub fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    Value::Object(fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
}

/// An error as a result, without what only a signed-in caller learns.
pub fn refusal(error: &Error) -> Value {
    let mut details = json!({"code": error.code, "message": error.message});
    if let Some(field) = &error.field {
        details["field"] = field.as_str().into();
    }
    if let Some(seconds) = error.retry_after {
        details["retry_after"] = seconds.into();
    }
    // Some clients count a result as failed only if it has `isError`.
    json!({"ok": false, "isError": true, "error": details})
}

fn wall_clock(at: Instant, team: &Team) -> Value {
    let local = team.zone.local(at);
    let weekday = weekday_name(chrono::Datelike::weekday(&local));
    object([
        ("date", local.date().to_string().into()),
        ("time", spell_time(local.time()).into()),
        ("weekday", weekday.into()),
    ])
}

pub fn schedule(at: Option<Instant>, team: &Team) -> Value {
    let Some(at) = at else { return Value::Null };
    let mut schedule = wall_clock(at, team);
    schedule["timezone"] = team.zone.name.as_str().into();
    schedule["utc"] = format!("{}T{}Z", at.utc().date(), at.utc().time()).into();
    schedule
}

/// Titles are cut only where the page would otherwise be too large.
pub fn rows(posts: &[Arc<Post>], team: &Team) -> Value {
    let mut rows = Value::Null;
    for room in ROW_TEXT {
        rows = posts.iter().map(|post| row(post, team, room)).collect();
        if rows.to_string().len() <= ROW_BYTES * posts.len().max(USUAL_PAGE) {
            break;
        }
    }
    rows
}

fn row(post: &Post, team: &Team, (for_title, for_both): (usize, usize)) -> Value {
    let whole = post.content.text(Field::Title);
    let (kept, cut) = whole.split_at(whole.floor_char_boundary(for_title));
    let title = if cut.is_empty() { kept.to_owned() } else { format!("{kept}…") };
    let preview = post.preview(for_both.saturating_sub(title.len()).max(for_both / 5));
    let mut row = object([
        ("id", json!(post.id)),
        ("title", title.into()),
        ("status", json!(post.status())),
        ("schedule", post.at().map(|at| wall_clock(at, team)).into()),
        ("preview", preview.into()),
    ]);
    let needs: Vec<Need> = Need::ALL.into_iter().filter(|need| post.needs(*need, &team.settings)).collect();
    if !needs.is_empty() {
        row["needs"] = json!(needs);
    }
    row
}

pub fn saved(post: &Post, planner: &impl Planner) -> Value {
    let team = planner.team();
    let length = |network| {
        let used = post.lengths.get(&network).map_or(0, |length| length.used);
        (network.to_string(), json!({"used": used, "limit": team.settings.limit(network)}))
    };
    json!({
        "id": post.id,
        "title": post.content.text(Field::Title),
        "status": post.status(),
        "schedule": schedule(post.at(), &team),
        "revision": post.revision,
        "length": post.content.accounts_in_use(&team.settings).into_iter().map(length).collect::<Map<_, _>>(),
        "url": format!("{}/post/{}", planner.origin(), post.id),
    })
}

pub fn whole(post: &Post, planner: &impl Planner) -> Value {
    let content = &post.content;
    let copy = content.texts().iter().filter_map(|(field, text)| match field {
        Field::Copy(network) => Some((network.to_string(), text.as_str().into())),
        _ => None,
    });
    let mut whole = saved(post, planner);
    whole["copy"] = Value::Object(copy.collect());
    whole["labels"] = content.labels.as_slice().into();
    whole["notes"] = content.text(Field::Notes).into();
    whole["review"] = Review::key(post.review(&planner.team().settings).as_ref()).into();
    whole["owner"] = content.owner.and_then(|id| Some(planner.team().person(id)?.name.clone())).into();
    if !content.media.is_empty() {
        whole["images"] =
            content.media.iter().map(|image| json!({"alt": content.text(Field::Alt(image.id))})).collect();
    }
    if !content.posted.is_empty() {
        let links = content
            .posted
            .iter()
            .map(|(network, posted)| (network.to_string(), json!({"link": posted.link})));
        whole["posted"] = Value::Object(links.collect());
    }
    whole
}
