//! What this tab's agent asked and what came of it, in plain words.

use std::collections::BTreeSet;

use leptos::prelude::*;
use serde_json::Value;

use super::planner::InPage;
use crate::{
    client::{platform::tasks::Timer, state::store::Store},
    plan::{Code, Error, Instant, PostId, WarningCode, limits::counted},
    tools::{Answer, Reply, Tool},
};

const CALLS_KEPT: usize = 50;
const GLANCE_MILLIS: u32 = 2_500;

#[derive(Clone, PartialEq)]
pub struct Call {
    pub number: usize,
    pub at: Instant,
    /// The end of the log when it was made, which places it among the logged changes.
    pub position: i64,
    pub tool: Tool,
    pub headline: String,
    pub detail: String,
    pub failed: bool,
    pub post: Option<PostId>,
}

#[derive(Clone, Copy)]
pub struct Calls {
    store: Store,
    /// This tab's calls that left nothing in the change log, oldest first.
    pub unlogged: RwSignal<Vec<Call>>,
    /// What an agent has just found or read.
    pub glanced_at: RwSignal<BTreeSet<PostId>>,
    glance: Timer,
}

impl Calls {
    pub(super) fn new(store: Store) -> Self {
        Self { store, unlogged: RwSignal::default(), glanced_at: RwSignal::default(), glance: Timer::new() }
    }

    pub(super) fn record(self, tool: Tool, input: &Value, reply: &Reply, planner: &InPage) {
        let doubt = if planner.has_sent.get() { "The change may have landed." } else { "Nothing changed." };
        let (headline, detail) = match &reply.result {
            // The log tells of a change, to every tab and after a reload.
            Ok(Answer { logged: Some(_), .. }) => return,
            Ok(answer) => done(tool, input, answer, &reply.json["data"]),
            Err(_) if planner.is_cancelled() => {
                (format!("Cancelled: {}", wish(tool)), format!("The call was cancelled. {doubt}"))
            }
            Err(error) if error.code == Code::Unavailable => {
                (format!("Could not {}", wish(tool)), format!("{} {doubt}", reason(error)))
            }
            Err(error) => (format!("Could not {}", wish(tool)), reason(error).to_owned()),
        };
        let posts = reply.result.as_ref().map(|answer| answer.posts.as_slice()).unwrap_or_default();
        let post = if let [only] = posts { Some(only.id) } else { None };
        let (at, position, failed) = (self.store.now(), self.store.position(), reply.result.is_err());
        self.unlogged.update(|calls| {
            let number = calls.last().map_or(0, |last| last.number + 1);
            calls.push(Call { number, at, position, tool, headline, detail, failed, post });
            calls.drain(..calls.len().saturating_sub(CALLS_KEPT));
        });
        if tool.only_reads() {
            self.glanced_at.set(posts.iter().map(|post| post.id).collect());
            self.glance.start(GLANCE_MILLIS, move || self.glanced_at.write().clear());
        }
    }
}

fn wish(tool: Tool) -> &'static str {
    match tool {
        Tool::ListPosts => "search",
        Tool::GetPost => "read a post",
        Tool::CreatePost => "write a draft",
        Tool::SchedulePost => "schedule a post",
        Tool::PlanPosts => "plan posts",
        Tool::UpdatePost => "edit a post",
        Tool::UnschedulePost => "unschedule a post",
        Tool::DeletePost => "delete a post",
    }
}

/// For people. The error's own message tells the agent what to do next.
fn reason(error: &Error) -> &'static str {
    match error.code {
        Code::InvalidInput => "Its request was not valid.",
        Code::NotFound => "There is no such post, or it is in the trash.",
        Code::SignedOut => "The sign-in had ended.",
        Code::Forbidden => "Your role does not allow that.",
        Code::Conflict => "Somebody had changed the post meanwhile.",
        Code::InThePast => "That time is in the past.",
        Code::NoSuchTime => "The clocks skip that time.",
        Code::AlreadyPosted => "It has been posted, or is going out.",
        Code::NotConfirmed => "You did not allow it.",
        Code::NoFreeSlot => "Too few posting slots were free.",
        Code::TooLarge => "It was past a limit.",
        Code::RateLimited => "It was asking too often.",
        Code::Unavailable => "The server did not answer.",
        Code::Fault => "Something failed on the server, or on the way there.",
    }
}

fn done(tool: Tool, input: &Value, answer: &Answer, data: &Value) -> (String, String) {
    match tool {
        Tool::ListPosts => {
            let query = input["query"].as_str().map(str::trim).filter(|query| !query.is_empty());
            let headline =
                query.map_or_else(|| "Listed posts".to_owned(), |query| format!("Searched “{query}”"));
            let total = data["total"].as_u64().and_then(|total| total.try_into().ok()).unwrap_or_default();
            let found = match total {
                0 => "No posts".to_owned(),
                _ if data["total_capped"] == true => format!("Over {}", counted(total, "post")),
                _ => counted(total, "post"),
            };
            (headline, format!("{found} found"))
        }
        Tool::GetPost => {
            let heading = answer.posts.first().map(|post| post.heading()).unwrap_or_default();
            (format!("Read “{heading}”"), String::new())
        }
        _ => {
            let why = match answer.warnings.iter().any(|warning| warning.code == WarningCode::Duplicate) {
                true => "It had just done the same, so nothing was added.",
                false => "It was already so.",
            };
            (format!("Asked to {}", wish(tool)), why.to_owned())
        }
    }
}
