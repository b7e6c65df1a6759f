//! A person's changes, their toasts, and taking them back.

mod changes;
mod queueing;
mod stacks;
mod undo;
mod wording;

pub use changes::{Edits, use_edits};
pub use stacks::Undoable;
