//! Which of the team's accounts a sheet means, and which it would add.

pub mod lists;
mod mention;
mod remarks;
mod roster;

pub use mention::{Form, Mention};
pub use roster::Roster;
