//! Runs commands: the rows and their log entry commit together, or not at all.

mod apply;
mod difference;
mod erase;
mod go_aheads;
mod import;
mod ledger;
mod media;
mod queue;
mod relabel;
mod relabelling;
mod service;
mod settings;
mod steps;
mod switching;
mod undo;
mod work;

pub use go_aheads::SECONDS_AHEAD;
pub use import::PreparedImport;
pub use ledger::Ledger;
pub use service::Planner;
