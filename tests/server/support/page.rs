//! What the page's store asks of the server.

use std::sync::Arc;

use postboard::{
    plan::{
        AccountKey, Action, CommandId, Network, NewPost, Op, Outcome, Page, Post, PostId, Search,
        team::SettingsChange,
    },
    wire::{Activity, Session, Visit},
};

use super::{Caller, Response, command, new_id};

impl Caller {
    pub async fn visit(&self) -> Visit {
        self.get("/api/session").await.ok()
    }

    pub async fn session(&self) -> Session {
        let Visit::SignedIn(session) = self.visit().await else { panic!("not signed in") };
        session
    }

    pub async fn attempt(&self, action: Action) -> Response {
        self.post("/api/commands", &command(action)).await
    }

    pub async fn perform(&self, action: Action) -> Outcome {
        self.attempt(action).await.ok()
    }

    pub async fn change(&self, post: PostId, op: Op) -> Arc<Post> {
        self.perform(Action::on(post, op)).await.posts.remove(0)
    }

    pub async fn create(&self, new: NewPost) -> Arc<Post> {
        self.change(new_id(), Op::Create(new)).await
    }

    pub async fn set(&self, change: SettingsChange) -> Outcome {
        self.perform(Action::Settings(change)).await
    }

    pub async fn add_account(&self, network: Network, name: &str) -> AccountKey {
        let team = self.set(SettingsChange::AddAccount { network, name: name.into() }).await.team.unwrap();
        team.settings.account_named(network, name).unwrap()
    }

    /// With `overwrite`, it overwrites whatever has happened since.
    pub async fn undo(&self, commands: &[CommandId], overwrite: bool) -> Response {
        self.attempt(Action::Undo {
            commands: commands.into(),
            overwrite_up_to: overwrite.then_some(i64::MAX),
        })
        .await
    }

    pub async fn stored(&self, post: PostId) -> Post {
        self.get(&format!("/api/posts/{post}")).await.ok()
    }

    pub async fn activity(&self) -> Vec<Activity> {
        self.get("/api/activity").await.ok()
    }

    /// The end of the log, the team's revision and the posts: equal before and after if nothing changed.
    pub async fn state(&self) -> (i64, u32, Vec<Arc<Post>>) {
        let session = self.session().await;
        let page: Page = self.post("/api/search", &Search { limit: 100, ..Search::default() }).await.ok();
        (session.position, session.team.revision, page.posts)
    }
}
