//! The shapes that tools answer in.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use crate::{
    plan::{
        AccountKey, Code, CommandId, Content, Error, Field, Instant, Media, Need, Post, Result, Review, Team,
        Warning,
        calendar::{spell, spell_time, weekday_name},
        delivery::State,
        media::Kind,
    },
    tools::Planner,
};

/// Twenty rows and the rest of a reply fit in 6 KB.
const ROW_BYTES: usize = 288;
/// Or in 8 KB, where rows name their accounts.
const ACCOUNTS_BYTES: usize = 100;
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
    let row_bytes = ROW_BYTES + if team.settings.has_further_accounts() { ACCOUNTS_BYTES } else { 0 };
    for room in ROW_TEXT {
        rows = posts.iter().map(|post| row(post, team, room)).collect();
        if rows.to_string().len() <= row_bytes * posts.len().max(USUAL_PAGE) {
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
    if team.settings.has_further_accounts() {
        row["accounts"] = post.content.accounts().map(String::from).collect();
    }
    add_times(&mut row, post, team);
    let needs: Vec<Need> = Need::ALL.into_iter().filter(|need| post.needs(*need, team)).collect();
    if !needs.is_empty() {
        row["needs"] = json!(needs);
    }
    row
}

pub fn saved(post: &Post, planner: &impl Planner) -> Value {
    let team = planner.team();
    let length = |account: AccountKey| {
        let used = post.lengths.get(&account).map_or(0, |length| length.used);
        (account.to_string(), json!({"used": used, "limit": team.settings.limit(account)}))
    };
    let mut saved = json!({
        "id": post.id,
        "title": post.content.text(Field::Title),
        "status": post.status(),
        "schedule": schedule(post.at(), &team),
        "revision": post.revision,
        "length": post.content.accounts_in_use(&team.settings).into_iter().map(length).collect::<Map<_, _>>(),
        "url": format!("{}/post/{}", planner.origin(), post.id),
    });
    add_times(&mut saved, post, &team);
    saved
}

fn add_times(result: &mut Value, post: &Post, team: &Team) {
    for (account, at) in post.content.schedule.iter().flat_map(|schedule| &schedule.own) {
        result["times"][account.to_string()] = spell_time(team.zone.local(*at).time()).into();
    }
}

pub fn whole(post: &Post, planner: &impl Planner) -> Value {
    let content = &post.content;
    let mut whole = saved(post, planner);
    whole["copy"] = Map::new().into();
    for (field, text) in content.texts() {
        let (name, account) = match field {
            Field::Copy(account) => ("copy", account),
            Field::FirstComment(account) => ("first_comment", account),
            Field::ContentWarning(account) => ("content_warning", account),
            Field::Title | Field::Notes | Field::Alt(_) => continue,
        };
        whole[name][account.to_string()] = text.as_str().into();
    }
    whole["labels"] = content.labels.as_slice().into();
    whole["notes"] = content.text(Field::Notes).into();
    whole["review"] = Review::key(post.review(&planner.team().settings).as_ref()).into();
    whole["owner"] = content.owner.and_then(|id| Some(planner.team().person(id)?.name.clone())).into();
    for media in &content.media {
        let (list, file) = file(media, content);
        match &mut whole[list] {
            Value::Array(files) => files.push(file),
            absent => *absent = vec![file].into(),
        }
    }
    for (account, posted) in &content.posted {
        whole["posted"][account.to_string()] = json!({"link": posted.link});
    }
    let team = planner.team();
    let deliveries = content.accounts().map(|account| (account.to_string(), delivery(post, account, &team)));
    whole["delivery"] = deliveries.collect::<Map<_, _>>().into();
    whole
}

fn delivery(post: &Post, account: AccountKey, team: &Team) -> Value {
    let (state, stored) = (post.delivery_state(account, team), post.deliveries.get(&account));
    let mut delivery = object([("state", state.key().into())]);
    let marked = post.content.posted.get(&account).map(|mark| &mark.link).filter(|link| !link.is_empty());
    if let Some(link) = marked.or(stored.and_then(|stored| stored.link.as_ref())) {
        delivery["link"] = link.as_str().into();
    }
    if let Some(reason) =
        stored.and_then(|stored| stored.reason.as_deref()).filter(|_| state != State::Posted)
    {
        delivery["reason"] = reason.into();
    }
    delivery
}

/// With the name of the list that it belongs in.
fn file(media: &Media, content: &Content) -> (&'static str, Value) {
    let mut file = json!({"alt": content.text(Field::Alt(media.id))});
    if !media.placement.accounts.is_empty() {
        file["accounts"] = json!(media.placement.accounts);
    }
    if media.placement.part > 0 {
        file["part"] = (u32::from(media.placement.part) + 1).into();
    }
    let list = match media.kind {
        Kind::Image => "images",
        Kind::Video { .. } => "videos",
        Kind::Pdf { .. } => "pdfs",
    };
    (list, file)
}
