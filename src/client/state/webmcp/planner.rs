//! The store, as tools see it.

use std::{cell::Cell, sync::Arc};

use leptos::{
    prelude::*,
    wasm_split::{SplitLoaderError, wasm_split},
};
use web_sys::AbortSignal;

use super::confirmation::Questions;
use crate::{
    client::{
        platform::{api, browser},
        state::store::Store,
    },
    plan::{Action, Code, Content, Error, Instant, Outcome, Page, Post, PostId, Result, Role, Search, Team},
    tools::{LATEST_COMMENTS, Planner, Risk, Tool},
    wire::Comment,
};

pub struct InPage {
    pub store: Store,
    pub questions: Questions,
    pub cancel: Option<AbortSignal>,
    /// Whether a change has left for the server.
    pub has_sent: Cell<bool>,
}

impl InPage {
    /// Saves what the person is typing, so that the tool sees what the screen shows.
    pub async fn catch_up(&self) -> Result<()> {
        let store = self.store;
        // If the server is away, the tool's own request will say so.
        store.try_to_save().await;
        store.check_signed_in()
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancel.as_ref().is_some_and(AbortSignal::aborted)
    }

    fn explain(&self, error: Error, consequence: &str) -> Error {
        let cause = if self.is_cancelled() { "The call was cancelled." } else { &error.message };
        match error.code {
            Code::Unavailable => error.code.because(format!("{cause} {consequence}")),
            _ => error,
        }
    }
}

const NOTHING_CHANGED: &str = "Nothing changed. Retrying is safe.";

/// In the editor's module, which whoever typed has already. That keeps counting and its tables out of the first download.
#[wasm_split(editor, wasm_split_path = leptos::wasm_split, fallible)]
fn counted(post: Arc<Post>) -> Result<Arc<Post>, SplitLoaderError> {
    let mut post = Arc::unwrap_or_clone(post);
    post.count_lengths();
    Ok(post.into())
}

/// With the dialogs, as the question is. That keeps the queue's rules out of the first download.
#[wasm_split(dialogs, wasm_split_path = leptos::wasm_split, fallible)]
fn leaves_queue(
    post: Arc<Post>,
    after: Box<Content>,
    team: Arc<Team>,
    now: Instant,
) -> Result<bool, SplitLoaderError> {
    Ok(post.would_leave_queue(&after, &team, now))
}

impl Planner for InPage {
    fn team(&self) -> Arc<Team> {
        untrack(|| self.store.team())
    }

    fn now(&self) -> Instant {
        self.store.now()
    }

    fn origin(&self) -> String {
        self.store.origin()
    }

    fn new_post_id(&self) -> PostId {
        PostId::from_random(browser::random())
    }

    async fn search(&self, search: Search) -> Result<Page> {
        let page = self.store.search(&search, self.cancel.as_ref()).await;
        page.map_err(|error| self.explain(error, NOTHING_CHANGED))
    }

    async fn post(&self, id: PostId) -> Result<Arc<Post>> {
        let store = self.store;
        let post = store.load_post(id, self.cancel.as_ref()).await;
        let mut post = post.map_err(|error| self.explain(error, NOTHING_CHANGED))?;
        // What could not be saved in time is still what the screen shows.
        let mut is_typed_in = false;
        for typed in store.typing().read_untracked().iter() {
            is_typed_in |= typed.lay_over(&mut post);
        }
        if is_typed_in {
            post = counted(post).await.map_err(|_| self.explain(api::no_answer(), NOTHING_CHANGED))?;
        }
        Ok(post)
    }

    async fn execute(&self, tool: Tool, action: Action) -> Result<Outcome> {
        if self.is_cancelled() {
            return Err(self.explain(api::no_answer(), NOTHING_CHANGED));
        }
        self.has_sent.set(true);
        let outcome = self.store.send_for_tool(tool.name(), action, self.cancel.as_ref()).await;
        let doubt = "The change may have landed, whole or not at all; the calendar will show which. Retrying is safe.";
        outcome.map_err(|error| self.explain(error, doubt))
    }

    async fn comments(&self, id: PostId) -> Result<Vec<Comment>> {
        let call = api::get(format!("posts/{id}/comments/{LATEST_COMMENTS}")).until(self.cancel.as_ref());
        self.store.request(call).await.map_err(|error| self.explain(error, NOTHING_CHANGED))
    }

    async fn confirm(&self, risk: Risk, post: &Arc<Post>) -> Result<bool> {
        untrack(|| self.store.me()).role.require(Role::Editor)?;
        if let Risk::ChangeOfQueued(Some(after)) = &risk {
            let leaves = leaves_queue(post.clone(), after.clone(), self.team(), self.now()).await;
            if !leaves.map_err(|_| self.explain(api::no_answer(), NOTHING_CHANGED))? {
                return Ok(false);
            }
        }
        self.questions.ask(risk, post.clone(), self.cancel.as_ref()).await.map(|()| true)
    }
}
