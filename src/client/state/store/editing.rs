//! Typing, and settling text that could not be saved.

use std::sync::Arc;

use leptos::prelude::*;

use crate::{
    client::state::Store,
    plan::{Field, Post, PostId, text::Keep},
    replica::Unread,
};

impl Store {
    /// From here on, what others change in the post's copy or images counts as unread.
    pub fn start_reading(self, post: PostId) {
        self.change(|replica| replica.open(post));
    }

    pub fn unread(self) -> Option<Unread> {
        self.unread.get()
    }

    pub fn mark_read(self, post: &Post) {
        self.change(|replica| replica.mark_read(post));
    }

    /// With what its fields show, also where that cannot be saved.
    pub fn post_as_typed(self, id: PostId) -> Option<Post> {
        let mut post = Arc::unwrap_or_clone(untrack(|| self.post(id))?);
        // Of two texts for one field, the first is the one on screen.
        for typed in self.typing.read_untracked().iter().rev().filter(|typed| typed.post == id) {
            post.content.set_text(typed.field, typed.text.clone());
        }
        Some(post)
    }

    /// Whether the server has yet to get some of the post's copy or files.
    pub fn has_unsaved_material(self, post: PostId) -> bool {
        self.typing.read().iter().any(|typed| typed.post == post && typed.field.goes_out())
            || self.uploads.read().iter().any(|upload| upload.post == post)
    }

    /// The person changed a field from `shown` to `text`.
    pub fn type_in(self, post: PostId, field: Field, shown: &str, text: &str) {
        let was_unsaved = self.replica.read_value().unsaved.typed(post, field).is_some();
        self.replica.write_value().type_in(post, field, shown, text);
        // The posts hold typing as it was at the last change, which would show again if the typing has ended.
        if was_unsaved && self.replica.read_value().unsaved.typed(post, field).is_none() {
            self.publish();
        } else {
            self.publish_unsaved();
        }
        self.save_after_pause();
    }

    /// Ends a conflict. Returns the text that is kept, and the one that gives way to it.
    pub fn resolve(self, post: PostId, field: Field, keep: Keep) -> Option<(String, String)> {
        let texts = self.change(|replica| replica.resolve(post, field, keep));
        self.save_now();
        texts
    }

    pub fn send_text_again(self, post: PostId) {
        self.change(|replica| replica.unsaved.reconsider(post));
        self.save_now();
    }

    pub fn discard(self, post: PostId, field: Field) {
        self.change(|replica| replica.unsaved.discard(post, field));
        self.save_now();
    }
}
