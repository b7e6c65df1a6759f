//! Everything that the server has not confirmed. The page keeps it in the browser's storage, so its JSON is a
//! stored format.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::plan::{Action, Code, Command, CommandId, Error, Field, Op, Post, PostId, Revision};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    /// Sent one at a time, in order, each until the server answers.
    pub outbox: Vec<Command>,
    /// A field is here twice only if two closed tabs each left text for it; the second then meets a conflict.
    pub typing: Vec<Typed>,
}

/// What a person has typed in one field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Typed {
    pub post: PostId,
    pub field: Field,
    pub text: String,
    pub base: Revision,
    /// The command that carries this text, or an earlier state of it.
    pub sending: Option<CommandId>,
    /// Why the server would not take it. It stays here until the person decides.
    pub refusal: Option<Error>,
}

impl Typed {
    pub(super) fn new(post: PostId, field: Field, text: String, base: Revision) -> Self {
        Self { post, field, text, base, sending: None, refusal: None }
    }

    pub fn is(&self, post: PostId, field: Field) -> bool {
        (self.post, self.field) == (post, field)
    }

    /// Puts this text into its post, unless the server has refused it. Says whether it did.
    pub fn lay_over(&self, post: &mut Arc<Post>) -> bool {
        let belongs = self.post == post.id && self.refusal.is_none();
        if belongs {
            Arc::make_mut(post).content.set_text(self.field, self.text.clone());
        }
        belongs
    }

    fn command(&mut self, id: CommandId) -> Command {
        self.sending = Some(id);
        let edit = Op::Edit { base: self.base, text: [(self.field, self.text.clone())].into(), labels: None };
        Command { id, action: Action::on(self.post, edit), tool: None }
    }

    /// A conflict stays until it is settled; other refusals are worth another try after any change.
    fn reconsider(&mut self) {
        self.refusal.take_if(|refusal| refusal.code != Code::Conflict);
    }
}

impl Unsaved {
    pub fn is_empty(&self) -> bool {
        self.outbox.is_empty() && self.typing.is_empty()
    }

    pub fn posts(&self) -> BTreeSet<PostId> {
        let steps = self.outbox.iter().flat_map(|command| command.action.steps());
        steps.map(|step| step.post).chain(self.typing.iter().map(|typed| typed.post)).collect()
    }

    /// Takes over what another tab left.
    pub fn adopt(&mut self, other: Self) {
        self.outbox.extend(other.outbox);
        self.typing.extend(other.typing);
    }

    pub(super) fn type_in(&mut self, post: PostId, field: Field, text: String, base: Revision) {
        match self.typing.iter_mut().find(|typed| typed.is(post, field)) {
            Some(typed) => {
                typed.text = text;
                typed.reconsider();
            }
            None => self.typing.push(Typed::new(post, field, text, base)),
        }
    }

    pub(super) fn reconsider(&mut self, post: PostId) {
        self.typing.iter_mut().filter(|typed| typed.post == post).for_each(Typed::reconsider);
    }

    pub fn discard(&mut self, post: PostId, field: Field) {
        if let Some(index) = self.typing.iter().position(|typed| typed.is(post, field)) {
            self.typing.remove(index);
        }
    }

    pub fn has_text_to_send(&self) -> bool {
        self.typing.iter().any(|typed| typed.sending.is_none() && typed.refusal.is_none())
    }

    /// One command for each field, so that a refusal of one holds up no other.
    pub fn queue_typing(&mut self, mut new_id: impl FnMut() -> CommandId) {
        for typed in self.typing.iter_mut().filter(|typed| typed.sending.is_none() && typed.refusal.is_none())
        {
            self.outbox.push(typed.command(new_id()));
        }
    }

    /// Text typed during a save comes before what was asked of the post after it, such as marking it as posted.
    pub(super) fn send_rest_first(&mut self, index: usize, id: CommandId) {
        let typed = &mut self.typing[index];
        if self.outbox.iter().flat_map(|command| command.action.steps()).any(|step| step.post == typed.post) {
            self.outbox.insert(0, typed.command(id));
        }
    }
}
