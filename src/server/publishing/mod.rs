//! Sends what people have queued: on time, and at most once.

mod checking;
mod connections;
mod doubt;
mod gate;
mod reports;
mod restoring;
mod sending;
mod service;
mod setbacks;
mod tokens;

pub use connections::NewConnection;
pub use reports::Report;
pub use service::Publisher;
