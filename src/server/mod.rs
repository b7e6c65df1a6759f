//! Sign-in and storage for the page, and the tools for agents without one.
//!
//! `cli` and `http` call the services that `app` wires together, and only those use `db`.

mod app;
mod auth;
mod backups;
pub mod cli;
mod clock;
mod db;
mod erasing;
mod exports;
mod fault;
mod feeds;
mod health;
mod history;
mod http;
mod imports;
mod live_updates;
mod media;
mod planner;
mod posts;
#[cfg(unix)]
mod privacy;
mod setup;
mod sheets;
mod spool;
mod storage;
mod team;
mod turns;
mod words;
mod zones;

pub use app::App;
pub use clock::Clock;
use fault::fault;
pub use http::{Options, Server};
pub use storage::Storage;
