//! Importing again: which of a file's posts are new, which are here already, and which have changed in the sheet.

mod pairing;
mod scope;
mod signs;
mod traits;
mod update;

use std::collections::HashSet;

pub use pairing::pair;
pub use scope::Scope;
pub use signs::Known;
use traits::{Traits, key};

use super::{posts::Incoming, reading::Reading};
use crate::{
    plan::{Content, Field, Post, Team, limits::counted},
    wire::sheets::{ChangedPost, OnChange, Remark},
};

pub const UNCHANGED: &str = "It was imported before.";

/// The post that some rows made before.
pub struct Earlier {
    pub post: Post,
    /// As the last import left it.
    pub imported: Content,
}

/// A post whose rows have changed since.
pub struct Changed {
    pub rows: Vec<(u32, String)>,
    pub post: Post,
    /// What an update makes of it.
    pub content: Content,
    /// If so, it is never updated.
    pub is_edited_here: bool,
    pub is_to_be_updated: bool,
    is_cancelled: bool,
}

impl Changed {
    pub fn shown(&self, team: &Team) -> ChangedPost {
        ChangedPost {
            row: self.rows.first().map_or(0, |(row, _)| *row),
            id: self.post.id,
            title: self.post.heading(),
            is_cancelled: self.is_cancelled,
            local: self.content.schedule.as_ref().map(|schedule| team.zone.local(schedule.at)),
            is_edited_here: self.is_edited_here,
            differences: update::differences(&self.post.content, &self.content, team),
        }
    }
}

/// Takes the file's posts one by one, so that the earlier ones need not all be held at once.
pub struct Sorter {
    reading: Reading,
    scope: Scope,
    new: Vec<Incoming>,
    changed: Vec<Changed>,
    /// Copy that stays in an earlier post although its row has left that post's other rows: by its key, alone and
    /// with that post's title and day.
    staying: HashSet<u64>,
}

impl Sorter {
    pub fn new(reading: Reading, scope: Scope) -> Self {
        Self { reading, scope, new: Vec::new(), changed: Vec::new(), staying: HashSet::new() }
    }

    pub fn take(&mut self, mut new: Incoming, earlier: Option<Earlier>, team: &Team) {
        let Some(Earlier { post, imported }) = earlier else { return self.add(new) };
        let timed = self.scope.timed(&new, &imported);
        let content = update::updated(&post.content, &new, &self.scope, &timed, team);
        if new.has_id && new.post.id == post.id {
            let differs = if content == post.content {
                ""
            } else {
                " It differs, but a row with an id changes no post."
            };
            return self.leave_out(&new, &format!("Its post is already in the plan.{differs}"));
        }
        let is_changed = !post.content.trashed
            && content != post.content
            && update::updated(&imported, &new, &self.scope, &timed, team) != imported;
        if is_changed && new.is_broken {
            return self.leave_out(&new, "It was imported before, and now shows a formula error.");
        }
        let (is_edited_here, on_change) = (
            is_changed && update::is_edited(&imported, &post.content, &self.scope, &timed),
            self.reading.layout.choices.on_change,
        );
        let is_to_be_updated = is_changed && !is_edited_here && on_change == OnChange::Update;
        self.note_what_stays(if is_to_be_updated { &content } else { &imported }, &new, team);
        if !is_changed {
            let gone_out = post.content.posted.keys().map(|account| Field::Copy(*account));
            let is_too_late = gone_out
                .filter(|field| !new.post.content.text(*field).is_empty())
                .any(|field| imported.text(field).trim() != new.post.content.text(field).trim());
            let reason = match (new.is_held_apart, is_too_late) {
                (true, _) => "It was imported before as two posts, which stay apart.",
                (_, true) => "Its copy has changed since it was imported, but its post has gone out.",
                _ => UNCHANGED,
            };
            return self.leave_out(&new, reason);
        }
        self.changed.push(Changed {
            rows: new.rows.clone(),
            post,
            content,
            is_edited_here,
            is_to_be_updated,
            is_cancelled: new.is_cancelled,
        });
        match on_change {
            _ if is_to_be_updated => self.reading.warnings.append(&mut new.warnings),
            _ if new.is_cancelled => {
                self.leave_out(&new, "It is cancelled now, but its post keeps its date here.")
            }
            OnChange::Add => self.add(new),
            _ if is_edited_here => {
                self.leave_out(&new, "It has changed, but so has its post here, which stays as it is.")
            }
            _ => self.leave_out(&new, "It has changed since it was imported, and its post is not updated."),
        }
    }

    fn note_what_stays(&mut self, kept: &Content, new: &Incoming, team: &Team) {
        let is_left_behind = |account| new.post.content.text(Field::Copy(account)).is_empty();
        if kept.accounts().any(is_left_behind) {
            let traits = Traits::of(kept, team);
            for copy in traits.copy.iter().filter(|(account, _)| is_left_behind(*account)) {
                self.staying.extend([key(copy), key((copy, traits.title)), key((copy, traits.day))]);
            }
        }
    }

    fn is_staying(&self, new: &Incoming, team: &Team) -> bool {
        let is_kin = |traits: Traits| {
            let title = |copy| if new.has_title { key((copy, traits.title)) } else { key(copy) };
            traits
                .copy
                .iter()
                .flat_map(|copy| [title(copy), key((copy, traits.day))])
                .any(|key| self.staying.contains(&key))
        };
        !self.staying.is_empty() && is_kin(Traits::of(&new.post.content, team))
    }

    fn add(&mut self, new: Incoming) {
        if new.is_cancelled {
            self.leave_out(&new, "Its status says that it is cancelled.");
        } else {
            self.new.push(new);
        }
    }

    fn leave_out(&mut self, new: &Incoming, reason: &str) {
        for (row, _) in &new.rows {
            self.reading.leave_out(*row, reason);
        }
    }

    /// The reading with all that there is to say, the posts to add, and those that have changed.
    pub fn finish(mut self, team: &Team) -> (Reading, Vec<Incoming>, Vec<Changed>) {
        let (doubles, mut posts): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.new).into_iter().partition(|new| self.is_staying(new, team));
        for double in &doubles {
            self.leave_out(double, "Its copy is part of a post imported before, which is not updated.");
        }
        for new in posts.iter_mut() {
            new.post.count_lengths();
        }
        let mut reading = self.reading;
        let count = |test: &dyn Fn(&Incoming) -> bool| posts.iter().filter(|new| test(new)).count();
        for (count, message) in [
            (
                count(&|new| new.is_taken_as_posted),
                "A post in the past keeps its date and comes in as posted",
            ),
            (
                count(&|new| new.is_untimed),
                "A post without a time takes the day’s next posting slot, or else 09:30",
            ),
            (
                count(&|new| new.post.too_long(&team.settings).next().is_some()),
                "Copy that is too long for its network comes in whole, to be shortened",
            ),
        ] {
            if count > 0 {
                reading.note(format!("{message}: {}.", counted(count, "post")));
            }
        }
        reading.warnings.extend(posts.iter_mut().flat_map(|new| std::mem::take(&mut new.warnings)));
        reading.warnings.sort_by_key(|Remark { row, .. }| *row);
        reading.skipped.sort_by_key(|Remark { row, .. }| *row);
        (reading, posts, self.changed)
    }
}
