//! The Agent connection panel, and the other places where people see and control an agent's work.

mod activity;
mod button;
mod clients;
mod panel;
mod questions;
mod status;
mod trial;

pub use button::{PanelButton, PanelFocus};
pub use panel::Panel;
pub use questions::Questions;
