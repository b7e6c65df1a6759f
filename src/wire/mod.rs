//! What the page and the server say to each other besides commands and searches. Not a public interface.

pub mod connecting;
pub mod health;
mod holds;
pub mod sheets;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::plan::{
    Actor, CommandId, Content, Field, Instant, Month, Person, Post, PostId, Revision, Role, Team, TokenId,
    UserId, Warning, change::Diff, command::RunId, ids::EditorId, text::Piece,
};

/// How often an idle stream says that it is alive.
pub const HEARTBEAT_SECONDS: u32 = 15;
/// How often an open editor says that it is still open.
pub const PRESENCE_SECONDS: u32 = 25;
/// The page names its build in this header. Another build's server refuses as `unavailable`, with this as the error's
/// field. Tabs of every build must understand that answer, so its form never changes.
pub const BUILD_HEADER: &str = "postboard-build";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visit {
    /// There are no users yet.
    NeedsSetup,
    SignedOut,
    SignedIn(Session),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Session {
    pub me: Person,
    pub team: Arc<Team>,
    pub now: Instant,
    /// Names the log. A restore starts another, in which positions and revisions mean something else.
    pub epoch: i64,
    /// The end of the log, taken before anything is loaded.
    pub position: i64,
    /// The start of addresses that are handed to others.
    pub public_url: Option<String>,
    /// The month that the page opens on, if it asked, with the posts of its whole weeks.
    pub first_month: Option<(Month, Vec<Arc<Post>>)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SignIn {
    pub email: String,
    pub password: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Setup {
    /// From the link that the server printed.
    pub secret: String,
    pub name: String,
    pub email: String,
    pub password: String,
    pub timezone: String,
    pub samples: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PasswordReset {
    pub secret: String,
    pub password: String,
}

/// The log from `after` to `position`, as a stream delivers it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LiveUpdate {
    pub epoch: i64,
    pub after: i64,
    pub position: i64,
    pub now: Instant,
    pub posts: Vec<Arc<Post>>,
    pub team: Option<Arc<Team>>,
    /// The agents' commands among them.
    pub activity: Vec<Activity>,
    /// Always the whole list.
    pub present: Vec<Present>,
    /// If there are any, `reload` is set too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub erased: Vec<PostId>,
    /// Too much changed to list, or `after` is not in this log: load everything again.
    pub reload: bool,
}

/// A command that an agent made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activity {
    pub command: CommandId,
    pub position: i64,
    pub at: Instant,
    pub actor: Actor,
    pub tool: String,
    pub posts: Vec<Touched>,
    pub undone: bool,
    pub run: Run,
    /// The end of the log when this was read. `undone` and `run` change later, and the later reading stands.
    pub as_of: i64,
}

/// One agent's commands with no long pause between them, kept or undone as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub id: RunId,
    pub commands: usize,
    pub undone: usize,
    /// It has been kept or undone, so the agent's next command starts another.
    pub is_closed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Touched {
    pub id: PostId,
    pub heading: String,
    /// Where the command put it, if it did.
    pub moved_to: Option<Instant>,
    /// The fields that the command changed, as a sentence names them.
    pub fields: Vec<String>,
    /// The revision that the command made, if that took the post out of the queue.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unqueued_in: Option<Revision>,
    /// Whether the post, at `revision`, still has the agent's mark.
    pub marked: bool,
    pub revision: Revision,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewToken {
    pub name: String,
    pub read_only: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Token {
    pub id: TokenId,
    pub name: String,
    pub read_only: bool,
    pub made_at: Instant,
    /// To within a minute.
    pub used_at: Option<Instant>,
}

/// A token, or the path of a link, which the server cannot show again.
#[derive(Clone, Serialize, Deserialize)]
pub struct Issued {
    pub id: TokenId,
    pub secret: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LinkKind {
    Setup,
    Invitation,
    PasswordReset,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LinkCheck {
    pub kind: LinkKind,
    pub secret: String,
}

/// Of a link that still works: whose password it resets, and what will stop working with that.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LinkFacts {
    pub account: Option<Person>,
    pub tokens: Vec<String>,
    pub has_feed: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct NewInvitation {
    pub name: String,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Invitation {
    pub id: TokenId,
    pub name: String,
    pub role: Role,
    pub expires_at: Instant,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Join {
    pub secret: String,
    pub name: String,
    pub email: String,
    pub password: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PasswordChange {
    pub current: String,
    pub new: String,
}

/// One opening of the editor, and its post until it closes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Presence {
    pub editor: EditorId,
    pub post: Option<PostId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Present {
    pub post: PostId,
    pub user: UserId,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comment {
    pub revision: Revision,
    pub at: Instant,
    pub by: String,
    pub text: String,
    pub asks_for_changes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// Newest first.
    pub versions: Vec<Version>,
    /// The revision at which the next page starts.
    pub earlier: Option<Revision>,
}

/// One change, or one stretch of typing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub revision: Revision,
    pub at: Instant,
    pub actor: Actor,
    pub is_first: bool,
    pub is_undo: bool,
    /// Its text, labels and images are what the post has now, so there is nothing to restore.
    pub is_current: bool,
    pub texts: Vec<(Field, Vec<Piece>)>,
    pub others: Vec<Diff>,
}

/// What restoring a version would make of a post that is at revision `from`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Restoration {
    pub from: Arc<Post>,
    pub to: Content,
    /// Of the version's files that are no longer stored.
    pub left_out: Option<Warning>,
}
