//! Everything that the server has not confirmed. The page keeps it in the browser's storage, so its JSON is a
//! stored format.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Typed;
use crate::plan::{Command, CommandId, Error, Field, PostId};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    /// Sent one at a time, in order, each until the server answers.
    pub outbox: Vec<Command>,
    /// A field is here twice only if a closed tab left text for it too; that waits until the first is saved.
    pub typing: Vec<Typed>,
    #[serde(default)]
    pub uploads: Vec<Upload>,
    #[serde(default)]
    pub failed: Vec<Failed>,
}

/// A file on its way to a post. The page keeps it under `id`, which the command that adds it has too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    pub id: CommandId,
    pub post: PostId,
    pub name: String,
    /// Larger than any image.
    #[serde(default)]
    pub is_large: bool,
    /// The fault that stopped it. It waits until the person tries again or gives up.
    pub fault: Option<Error>,
}

/// A command that has been taken out of the outbox, so that it holds up no other, until the person decides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failed {
    pub command: Command,
    pub error: Error,
}

impl Unsaved {
    pub fn is_empty(&self) -> bool {
        self.outbox.is_empty() && self.typing.is_empty() && self.uploads.is_empty() && self.failed.is_empty()
    }

    pub fn posts(&self) -> BTreeSet<PostId> {
        let steps = self.commands().flat_map(|command| command.action.steps()).map(|step| step.post);
        let typed = self.typing.iter().map(|typed| typed.post);
        steps.chain(typed).chain(self.uploads.iter().map(|upload| upload.post)).collect()
    }

    fn commands(&self) -> impl Iterator<Item = &Command> {
        self.outbox.iter().chain(self.failed.iter().map(|failed| &failed.command))
    }

    /// The words in it, each with the name of their field.
    pub fn words(&self) -> Vec<(String, String)> {
        let typed = self.typing.iter().map(|typed| (typed.field.caption(), typed.text.clone()));
        let comments =
            self.commands().flat_map(|command| command.action.steps()).filter_map(|step| step.op.comment());
        let all = typed.chain(comments.map(|text| ("comment".to_owned(), text.to_owned())));
        all.filter(|(_, text)| !text.is_empty()).collect()
    }

    /// Takes over what another tab left.
    pub fn adopt(&mut self, other: Self) {
        self.outbox.extend(other.outbox);
        self.typing.extend(other.typing);
        self.uploads.extend(other.uploads);
        self.failed.extend(other.failed);
    }

    pub fn typed(&self, post: PostId, field: Field) -> Option<&Typed> {
        self.typing.iter().find(|typed| typed.is(post, field))
    }

    pub(super) fn position_of(&self, post: PostId, field: Field) -> Option<usize> {
        self.typing.iter().position(|typed| typed.is(post, field))
    }

    /// Has the refused text of this post sent again.
    pub fn reconsider(&mut self, post: PostId) {
        self.typing.iter_mut().filter(|typed| typed.post == post).for_each(Typed::reconsider);
    }

    pub fn discard(&mut self, post: PostId, field: Field) {
        if let Some(index) = self.position_of(post, field) {
            self.typing.remove(index);
        }
    }

    /// Under its own id, in case it landed after all.
    pub fn retry(&mut self, id: CommandId) {
        let retried = self.failed.extract_if(.., |failed| failed.command.id == id);
        self.outbox.extend(retried.map(|failed| failed.command));
        self.uploads.iter_mut().filter(|upload| upload.id == id).for_each(|upload| upload.fault = None);
    }

    pub fn give_up(&mut self, id: CommandId) {
        self.failed.retain(|failed| failed.command.id != id);
        self.uploads.retain(|upload| upload.id != id);
    }

    fn is_next_to_send(&self, index: usize) -> bool {
        let typed = &self.typing[index];
        typed.is_ready() && self.position_of(typed.post, typed.field) == Some(index)
    }

    pub fn has_text_to_send(&self) -> bool {
        (0..self.typing.len()).any(|index| self.is_next_to_send(index))
    }

    /// One command for each field, so that a refusal of one holds up no other.
    pub fn queue_typing(&mut self, mut new_id: impl FnMut() -> CommandId) {
        for index in 0..self.typing.len() {
            if self.is_next_to_send(index) {
                self.outbox.push(self.typing[index].command(new_id()));
            }
        }
    }

    /// Text typed during a save comes before what was asked of the post after it, such as marking it as posted.
    pub(super) fn send_rest_first(&mut self, post: PostId, field: Field, id: CommandId) {
        let is_waited_for =
            self.outbox.iter().flat_map(|command| command.action.steps()).any(|step| step.post == post);
        if let Some(index) =
            self.position_of(post, field).filter(|index| is_waited_for && self.is_next_to_send(*index))
        {
            self.outbox.insert(0, self.typing[index].command(id));
        }
    }
}
