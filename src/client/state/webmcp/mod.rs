//! The page's side of WebMCP.

mod agents;
mod announcements;
mod binding;
mod calls;
mod confirmation;
mod planner;
mod self_test;
mod wording;

pub use agents::{Agents, Registration, State, use_agents};
pub use announcements::announce_changes;
pub use calls::Call;
pub use confirmation::Question;
pub use self_test::test_connection;
pub use wording::describe;
