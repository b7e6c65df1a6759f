//! What Undo and Redo would reach next.

use crate::plan::{CommandId, Field, PostId, Step, command::RunId, team::SettingsChange};

const MOST_KEPT: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Undoable {
    Command(CommandId),
    Run(RunId),
    /// A decision about the queue, with the steps that take it back. Only a go-ahead has any.
    Decision(Vec<Step>),
    Setting {
        change: SettingsChange,
        back: Vec<SettingsChange>,
    },
    /// A choice between two texts, of which the server may never have seen the one that was `lost`.
    Choice {
        post: PostId,
        field: Field,
        kept: String,
        lost: String,
    },
}

#[derive(Clone)]
pub struct Entry {
    pub change: Undoable,
    at: i64,
    /// An agent's change is in reach of the keys only while this toast offers it.
    pub toast: Option<u64>,
    /// The command that undid it.
    pub undo: Option<CommandId>,
}

/// In both, the latest is last. Times are in milliseconds.
#[derive(Default)]
pub struct Stacks {
    pub done: Vec<Entry>,
    pub undone: Vec<Entry>,
}

impl Stacks {
    /// For a change that the person has just made.
    pub fn push(&mut self, change: Undoable, at: i64) {
        self.undone.clear();
        self.push_done(Entry { change, at, toast: None, undo: None });
    }

    /// It takes the place of the agent's change before.
    pub fn push_for_agent(&mut self, change: Undoable, at: i64, toast: u64) {
        self.done.retain(|entry| entry.toast.is_none());
        self.push_done(Entry { change, at, toast: Some(toast), undo: None });
    }

    pub fn mark_undone(&mut self, change: Undoable, at: i64, by: CommandId) -> Entry {
        remove_latest(&mut self.done, &change);
        let entry = Entry { change, at, toast: None, undo: Some(by) };
        self.undone.push(entry.clone());
        entry
    }

    pub fn mark_redone(&mut self, change: Undoable, at: i64) {
        remove_latest(&mut self.undone, &change);
        self.push_done(Entry { change, at, toast: None, undo: None });
    }

    pub fn remove(&mut self, change: &Undoable) {
        remove_latest(&mut self.done, change);
        remove_latest(&mut self.undone, change);
    }

    fn push_done(&mut self, entry: Entry) {
        self.done.push(entry);
        self.done.drain(..self.done.len().saturating_sub(MOST_KEPT));
    }
}

/// In a dialog, the keys reach only what has happened since it opened: the rest is out of sight.
pub fn in_reach(
    stack: &[Entry],
    dialog_opened: Option<i64>,
    is_shown: impl Fn(u64) -> bool,
) -> Option<Entry> {
    let latest = stack.iter().rfind(|entry| entry.toast.is_none_or(&is_shown))?;
    dialog_opened.is_none_or(|opened| latest.at >= opened).then(|| latest.clone())
}

/// A setting may have been changed in the same way before, and that entry stays.
fn remove_latest(stack: &mut Vec<Entry>, change: &Undoable) {
    if let Some(latest) = stack.iter().rposition(|entry| entry.change == *change) {
        stack.remove(latest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next(stack: &[Entry], dialog_opened: Option<i64>, is_toast_shown: bool) -> Option<Undoable> {
        in_reach(stack, dialog_opened, |_| is_toast_shown).map(|entry| entry.change)
    }

    #[test]
    fn redo_reaches_what_was_undone_until_something_else_is_changed() {
        let mut stacks = Stacks::default();
        stacks.push(Undoable::Run(1), 10);
        stacks.push(Undoable::Run(2), 20);
        stacks.mark_undone(Undoable::Run(2), 30, CommandId::from_random(1));
        assert_eq!(next(&stacks.done, None, false), Some(Undoable::Run(1)));
        assert_eq!(next(&stacks.undone, None, false), Some(Undoable::Run(2)));
        stacks.push(Undoable::Run(3), 40);
        assert_eq!(next(&stacks.undone, None, false), None);
    }

    #[test]
    fn an_agents_change_is_in_reach_only_while_its_toast_shows() {
        let mut stacks = Stacks::default();
        stacks.push(Undoable::Run(1), 10);
        stacks.push_for_agent(Undoable::Run(2), 20, 7);
        assert_eq!(next(&stacks.done, None, true), Some(Undoable::Run(2)));
        assert_eq!(next(&stacks.done, None, false), Some(Undoable::Run(1)));
    }

    #[test]
    fn a_dialog_hides_what_came_before_it() {
        let mut stacks = Stacks::default();
        stacks.push(Undoable::Run(1), 10);
        assert_eq!(next(&stacks.done, Some(11), false), None);
        assert_eq!(next(&stacks.done, Some(10), false), Some(Undoable::Run(1)));
    }
}
