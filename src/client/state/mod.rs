//! What the signed-in app knows and can do: the posts, what is in view, edits and undo, and the agent's tools.

pub mod actions;
pub mod address;
mod edits;
mod history;
pub mod preferences;
mod screen;
pub mod store;
pub mod webmcp;

pub use edits::{Edits, Undoable, use_edits};
pub use screen::{Overlay, Screen, use_screen};
pub use store::{Store, use_store};
pub use webmcp::use_agents;
