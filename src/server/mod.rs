//! Sign-in and storage for the page, and the tools for agents without one.
//!
//! `cli` and `http` call the services that `app` wires together, and only those use `db`.

mod app;
mod auth;
mod backups;
pub mod cli;
mod clock;
mod connecting;
mod db;
mod erasing;
mod exports;
mod fault;
mod feeds;
mod health;
mod history;
mod http;
mod imports;
mod jobs;
mod live_updates;
mod media;
mod networks;
mod outbound;
mod planner;
mod posts;
#[cfg(unix)]
mod privacy;
mod publishing;
mod secret_key;
mod setup;
mod sheets;
mod spool;
mod storage;
mod team;
mod turns;
mod words;
mod zones;

pub use app::{App, Outside};
pub use clock::Clock;
use fault::fault;
pub use http::{Options, Server};
pub use networks::{ClientApp, Credentials, LinkedinVersion};
pub use outbound::Reach;
pub use publishing::NewConnection;
pub use storage::Storage;
