//! Each tool's input. The doc comments on fields are the descriptions that agents read.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::tools::{
    accounts::ByAccount,
    parse::{Date, From, Needs, Status, Time, Whole},
};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ListPosts {
    /// Keywords, not a sentence: a post must hold every word, or its start, in title, copy, notes or labels.
    pub query: Option<String>,
    /// draft means no date yet.
    pub status: Option<Status>,
    /// review: awaits approval. changes: were asked for. shortening: too long. queueing: awaits a person's go-ahead. attention: failed, held or unknown.
    pub needs: Option<Needs>,
    /// First date, YYYY-MM-DD.
    pub from: Option<Date>,
    /// Last date, YYYY-MM-DD, included.
    pub to: Option<Date>,
    /// A label's name.
    pub label: Option<String>,
    /// Only posts for this account: a key of copy.
    pub account: Option<String>,
    /// Default 20.
    #[schemars(range(min = 1, max = 100))]
    pub limit: Option<Whole>,
    /// next_cursor of the page before, with the same filters.
    pub cursor: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OnePost {
    /// The post's id.
    pub id: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CreatePost {
    /// Short name for the calendar; not published.
    pub title: String,
    /// Text for each account.
    pub copy: ByAccount,
    /// Label names; new ones are created.
    pub labels: Option<Vec<String>>,
    /// For the team; not published. Record your source here, such as a link.
    pub notes: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SchedulePost {
    /// The post's id.
    pub id: String,
    /// YYYY-MM-DD.
    pub date: Date,
    /// 24-hour HH:MM. Omit to keep the post's time, or else take the day's first free slot.
    pub time: Option<Time>,
    /// IANA name, only if time is not in the team's zone. Never convert times yourself.
    pub timezone: Option<String>,
    /// HH:MM for accounts that go out at another time of that day. "" clears one; unnamed ones move along.
    pub times: Option<ByAccount>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlanPosts {
    /// The posts, in order.
    #[schemars(length(min = 1, max = 25))]
    pub posts: Vec<PlannedPost>,
    /// First day for posts without a date: YYYY-MM-DD, or next_week for all of next week. Default: tomorrow.
    pub from: Option<From>,
    /// Last day for posts without a date, YYYY-MM-DD.
    pub to: Option<Date>,
    /// IANA name, only if the times are not in the team's zone.
    pub timezone: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object with title and copy")]
pub struct PlannedPost {
    /// Short name for the calendar.
    pub title: String,
    /// Text for each account.
    pub copy: ByAccount,
    /// YYYY-MM-DD. Omit for the next free slot.
    pub date: Option<Date>,
    /// 24-hour HH:MM; needs date. Omit for that day's first free slot.
    pub time: Option<Time>,
    /// HH:MM for accounts that go out at another time of that day.
    pub times: Option<ByAccount>,
    /// Label names.
    pub labels: Option<Vec<String>>,
    /// Not published. Record your source here.
    pub notes: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UpdatePost {
    /// The post's id.
    pub id: String,
    /// From get_post or your last write to this post.
    pub revision: Whole,
    /// New title.
    pub title: Option<String>,
    /// Whole new text for the accounts named; others stay. "" clears one.
    pub copy: Option<ByAccount>,
    /// Posted as a comment under the post, often for a link. "" clears one.
    pub first_comment: Option<ByAccount>,
    /// Shown instead of the post until a reader opens it. "" clears one.
    pub content_warning: Option<ByAccount>,
    /// Replaces all labels.
    pub labels: Option<Vec<String>>,
    /// Replaces the notes.
    pub notes: Option<String>,
}
