//! A steady load: somebody who makes a post and keeps editing it, and remembers what the server confirmed.

use std::{cell::Cell, sync::Arc};

use postboard::plan::{Action, Command, CommandId, Op, Outcome, Post};

use super::{Caller, LINKEDIN, command, edit, new_id, titled};

/// So that a test that goes wrong still ends.
const MOST_EDITS: usize = 5_000;

#[derive(Default)]
pub struct Typist {
    pub confirmed: Vec<(CommandId, Arc<Post>)>,
    /// Sent, and never answered.
    pending: Option<Command>,
}

impl Typist {
    pub fn post(&self) -> Option<&Arc<Post>> {
        self.confirmed.last().map(|(_, post)| post)
    }

    /// Sends the unanswered command again, or else a new one. False if the server has gone.
    pub async fn save(&mut self, caller: &Caller) -> bool {
        let next = match self.post() {
            None => Action::on(new_id(), Op::Create(titled("Typed"))),
            Some(post) => {
                Action::on(post.id, edit(post, LINKEDIN, &format!("word{} ", post.revision).repeat(40)))
            }
        };
        let sent = self.pending.get_or_insert(command(next)).clone();
        let Some(response) = caller.try_post("/api/commands", &sent).await else { return false };
        let post = response.ok::<Outcome>().posts.remove(0);
        // Anything else means that a confirmed change was lost, or that one was applied twice.
        assert_eq!(post.revision as usize, self.confirmed.len() + 1);
        self.confirmed.push((sent.id, post));
        self.pending = None;
        true
    }

    /// Counts each save in `saves`, until the server has gone or `stop` is set.
    pub async fn keep_saving(&mut self, caller: &Caller, saves: &Cell<usize>, stop: &Cell<bool>) {
        while !stop.get() && self.confirmed.len() < MOST_EDITS && self.save(caller).await {
            saves.set(saves.get() + 1);
        }
    }
}
