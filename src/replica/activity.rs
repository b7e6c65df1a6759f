//! The agents' latest commands.

use std::collections::BTreeMap;

use super::Replica;
use crate::wire::Activity;

const COMMANDS_KEPT: usize = 100;
/// Of runs before those commands, only the last command is kept, which is enough to undo the run by.
const EARLIER_RUNS_KEPT: usize = 20;

impl Replica {
    /// Oldest first.
    pub fn activity(&self) -> &[Activity] {
        &self.activity
    }

    pub fn learn_activity(&mut self, entries: &[Activity]) {
        for entry in entries {
            match self.activity.binary_search_by_key(&entry.position, |held| held.position) {
                Ok(index) if self.activity[index].as_of <= entry.as_of => {
                    self.activity[index] = entry.clone()
                }
                Ok(_) => {}
                Err(index) => self.activity.insert(index, entry.clone()),
            }
        }
        let ends: BTreeMap<_, _> = self.activity.iter().map(|entry| (entry.run.id, entry.position)).collect();
        let older = self.activity.len().saturating_sub(COMMANDS_KEPT);
        let first_recent = self.activity.get(older).map_or(0, |entry| entry.position);
        self.activity.retain(|entry| entry.position >= first_recent || ends[&entry.run.id] == entry.position);
        self.activity.drain(..self.activity.len().saturating_sub(COMMANDS_KEPT + EARLIER_RUNS_KEPT));
        self.refresh_marks();
    }

    pub(super) fn refresh_marks(&mut self) {
        for touched in self.activity.iter_mut().flat_map(|entry| &mut entry.posts) {
            if let Some(post) =
                self.confirmed.get(&touched.id).filter(|post| post.revision > touched.revision)
            {
                (touched.marked, touched.revision) = (post.marked, post.revision);
            }
        }
    }
}
