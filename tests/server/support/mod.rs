//! What every test shares: a running site, its callers, and short ways to write the values that they exchange.

mod caller;
pub mod files;
mod folder;
mod page;
mod program;
pub mod sample;
mod schema;
mod serving;
mod site;
mod stream;
mod tools;
mod typist;

pub use caller::{Caller, Response};
use chrono::NaiveDateTime;
pub use folder::{Folder, administer};
use postboard::plan::{
    AccountKey, Action, Command, CommandId, Field, Instant, NewPost, Op, Post, PostId, When,
};
pub use program::{Ran, postboard, run};
use serde_json::Value;
pub use serving::{SERVE, Serving, eventually};
pub use site::{NOW, PASSWORD, Site, clock_at};
pub use typist::Typist;

pub const X: Field = Field::Copy(AccountKey::X);
pub const LINKEDIN: Field = Field::Copy(AccountKey::LINKEDIN);

/// Makes a database look as if a later release had upgraded it.
pub const NEWER_RELEASE: &str =
    "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time)
    SELECT 9999, 'later', success, checksum, 0 FROM _sqlx_migrations WHERE version = 1";

/// From "2027-01-02 08:15".
fn wall_clock(text: &str) -> NaiveDateTime {
    NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M").unwrap()
}

pub fn utc(text: &str) -> Instant {
    Instant(wall_clock(text).and_utc().timestamp())
}

pub fn at(text: &str) -> When {
    When::at(wall_clock(text).date(), wall_clock(text).time())
}

pub fn new_id() -> PostId {
    PostId::from_random(rand::random())
}

pub fn id_of(post: &Value) -> PostId {
    post["id"].as_str().unwrap().parse().unwrap()
}

pub fn command(action: Action) -> Command {
    Command { id: CommandId::from_random(rand::random()), action, tool: None }
}

/// A draft with a title and X copy.
pub fn titled(title: &str) -> NewPost {
    NewPost { text: [(Field::Title, title.into()), (X, "Hello".into())].into(), ..NewPost::default() }
}

pub fn edit(post: &Post, field: Field, text: &str) -> Op {
    Op::Edit { base: post.revision, text: [(field, text.into())].into(), labels: None, starts_version: false }
}

pub fn mark_posted(account: AccountKey) -> Op {
    Op::MarkPosted { account, link: String::new(), copy: None }
}

/// The text at `pointer` in each item of a list; "-" where there is none.
pub fn each<'a>(list: &'a Value, pointer: &str) -> Vec<&'a str> {
    let text = |item: &'a Value| item.pointer(pointer).and_then(Value::as_str).unwrap_or("-");
    list.as_array().into_iter().flatten().map(text).collect()
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in {text:?}");
    }
}
