//! The planner as tools see it when they are called over HTTP or MCP.

use std::sync::Arc;

use super::write_limit::WriteLimit;
use crate::{
    plan::{
        Action, Channel, Code, Command, CommandId, Instant, Outcome, Page, Post, PostId, Result, Search, Team,
    },
    server::{App, auth::Caller},
    tools::{LATEST_COMMENTS, Planner, Risk, Tool},
    wire::Comment,
};

pub struct Agent {
    pub app: Arc<App>,
    pub caller: Caller,
    pub channel: Channel,
    pub origin: String,
    pub writes: Arc<WriteLimit>,
}

impl Planner for Agent {
    fn team(&self) -> Arc<Team> {
        self.caller.team.clone()
    }

    fn now(&self) -> Instant {
        self.app.clock.now()
    }

    fn origin(&self) -> String {
        self.origin.clone()
    }

    fn new_post_id(&self) -> PostId {
        PostId::from_random(rand::random())
    }

    async fn search(&self, search: Search) -> Result<Page> {
        self.app.posts.search(&search, &self.caller.team).await
    }

    async fn post(&self, id: PostId) -> Result<Arc<Post>> {
        self.app.posts.get(id).await.map(Arc::new)
    }

    async fn execute(&self, tool: Tool, action: Action) -> Result<Outcome> {
        if self.caller.role < self.caller.person.role.min(action.needs()) {
            return Err(Code::Forbidden.because("This token is read-only. Use one that has the editor role."));
        }
        self.writes.admit(self.caller.secret, self.now())?;
        let command =
            Command { id: CommandId::from_random(rand::random()), action, tool: Some(tool.name().into()) };
        self.app.planner.execute(self.caller.actor(self.channel), self.caller.role, command).await
    }

    async fn comments(&self, id: PostId) -> Result<Vec<Comment>> {
        self.app.posts.comments(id, LATEST_COMMENTS).await
    }

    /// There is nobody to ask here, and the trash and the history keep what was there.
    async fn confirm(&self, _: Risk, _: &Arc<Post>) -> Result<bool> {
        Ok(false)
    }
}
