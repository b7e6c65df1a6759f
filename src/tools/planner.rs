//! What the tools need from the page or the server.

use std::sync::Arc;

use super::Tool;
use crate::{
    plan::{Action, Content, Error, Instant, Outcome, Page, Post, PostId, Result, Search, Team},
    wire::Comment,
};

/// How many comments `get_post` gives.
pub const LATEST_COMMENTS: usize = 5;

/// What an agent in the page may do only once the person agrees.
#[derive(Clone)]
pub enum Risk {
    Deletion,
    /// With the content that the post would have.
    EditOfApproved(Box<Content>),
    /// Only if it takes the post out of the queue. `None` for a move to a time in a zone that only the server knows.
    ChangeOfQueued(Option<Box<Content>>),
}

/// What a tool needs from its surroundings: the page's store, or the server's planner.
#[expect(async_fn_in_trait, reason = "the page's futures are not Send, so no bound could be promised")]
pub trait Planner {
    fn team(&self) -> Arc<Team>;
    fn now(&self) -> Instant;
    /// The scheme and host of the addresses in results.
    fn origin(&self) -> String;
    fn new_post_id(&self) -> PostId;
    async fn search(&self, search: Search) -> Result<Page>;
    /// Also finds a post in the trash.
    async fn post(&self, id: PostId) -> Result<Arc<Post>>;
    /// Answers once the change is committed.
    async fn execute(&self, tool: Tool, action: Action) -> Result<Outcome>;
    /// The latest few, oldest first.
    async fn comments(&self, id: PostId) -> Result<Vec<Comment>>;
    /// Asks the person, where there is one. `Ok(true)` if somebody was shown `post` and agreed.
    async fn confirm(&self, risk: Risk, post: &Arc<Post>) -> Result<bool>;
}

/// Text that is no id names no post.
pub(super) fn post_id(text: &str) -> Result<PostId> {
    text.trim().parse().map_err(|_| Error::no_such_post())
}
