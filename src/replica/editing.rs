//! The post in the editor: typing in it, settling a conflict, and what others changed while it was being read.

use std::sync::Arc;

use super::{Opened, Replica, Typed};
use crate::plan::{
    Content, Field, Post, PostId,
    change::Change,
    text::{Keep, Merge},
};

/// Changes that others have made to the copy or images of the open post.
#[derive(Clone, Debug, PartialEq)]
pub struct Unread {
    pub read: Content,
    pub now: Arc<Post>,
}

impl Replica {
    /// A post that is not made yet counts as read up to what this tab puts in it.
    pub fn open(&mut self, post: PostId) {
        let read = self.confirmed.get(&post).map(|post| post.content.clone()).unwrap_or_default();
        self.opened = Some(Opened { post, read, has_typed: false });
    }

    pub fn unread(&self) -> Option<Unread> {
        let opened = self.opened.as_ref()?;
        let now = self.confirmed.get(&opened.post)?;
        (now.content.material() != opened.read.material())
            .then(|| Unread { read: opened.read.clone(), now: now.clone() })
    }

    pub fn mark_read(&mut self, post: &Post) {
        if let Some(opened) = self.opened.as_mut().filter(|opened| opened.post == post.id) {
            opened.read = post.content.clone();
        }
    }

    pub(super) fn count_as_read(&mut self, own: &[Change]) {
        let Some(opened) = &mut self.opened else { return };
        for change in own.iter().filter(|change| change.post == opened.post) {
            change.diffs.iter().for_each(|diff| diff.repeat(&mut opened.read));
        }
    }

    /// Records that the person changed a field from `shown` to `text`. Whatever it held beyond `shown` stays.
    pub fn type_in(&mut self, post: PostId, field: Field, shown: &str, text: &str) {
        let opened = self.opened.as_mut().filter(|opened| opened.post == post);
        let starts_version = opened.is_none_or(|opened| !std::mem::replace(&mut opened.has_typed, true));
        match self.unsaved.position_of(post, field) {
            Some(index) => {
                let typed = &mut self.unsaved.typing[index];
                let merged = Merge::new(Some(shown), text, &typed.text).text(Keep::Both);
                typed.change_to(field.clean(&merged));
                typed.reconsider();
                // Two versions far apart take too long to merge at each key: see `review_conflicts`.
                if typed.is_in_conflict() {
                    return;
                }
            }
            None => self.unsaved.typing.push(Typed {
                post,
                field,
                text: field.clean(text),
                typed_over: Vec::new(),
                base: self.confirmed.get(&post).map_or(1, |post| post.revision),
                base_text: Some(shown.to_owned()),
                starts_version,
                sending: None,
                refusal: None,
            }),
        }
        self.rebase(post);
    }

    /// For a pause in the typing, which may have settled a conflict.
    pub fn review_conflicts(&mut self) {
        let in_conflict = self.unsaved.typing.iter().filter(|typed| typed.is_in_conflict());
        for post in in_conflict.map(|typed| typed.post).collect::<Vec<_>>() {
            self.rebase(post);
        }
    }

    /// Ends a conflict. Returns the text that is kept, and the one that gives way to it.
    pub fn resolve(&mut self, post: PostId, field: Field, keep: Keep) -> Option<(String, String)> {
        let (theirs, index) = (self.confirmed.get(&post)?, self.unsaved.position_of(post, field)?);
        let typed = &mut self.unsaved.typing[index];
        let merge = typed.merge_with(theirs.content.text(field));
        typed.start_from(theirs, merge.text(keep));
        typed.starts_version = true;
        let texts =
            (typed.text.clone(), merge.text(if keep == Keep::Theirs { Keep::Mine } else { Keep::Theirs }));
        self.rebase(post);
        Some(texts)
    }

    pub(super) fn rebase(&mut self, id: PostId) {
        if let Some(post) = self.confirmed.get(&id) {
            self.unsaved.typing.retain_mut(|typed| typed.post != id || typed.rebase(post));
        }
    }
}
