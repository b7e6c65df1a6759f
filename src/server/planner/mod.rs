//! Runs commands: the rows and their log entry commit together, or not at all.

mod apply;
mod difference;
mod erase;
mod import;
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

pub use import::PreparedImport;
pub use service::Planner;
