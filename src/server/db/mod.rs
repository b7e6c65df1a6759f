//! Storage: one writer and a pool of readers, on SQLite or PostgreSQL.
//!
//! Queries keep to SQL that the two share, with 64-bit integers, text and bytes as the only types. What is particular
//! to one is in the modules of its name, in the migrations, in `backup`, and in `search::matching` and
//! `bulk::refresh_statistics`.

pub mod activity;
pub mod backup;
pub mod bulk;
pub mod connecting;
mod connection;
pub mod connections;
mod convert;
pub mod counters;
mod database;
pub mod deliveries;
pub mod erasures;
mod failures;
pub mod files;
pub mod folder;
pub mod imports;
pub mod jobs;
pub mod log;
pub mod media;
pub mod media_uses;
pub mod merging;
mod migrating;
mod pool;
mod postgres;
mod postgres_session;
pub mod posts;
pub mod presence;
mod reindex;
pub mod runs;
mod scrubbing;
pub mod search;
pub mod secrets;
mod sql;
mod sqlite;
mod sqlite_opening;
mod sqlite_pool;
pub mod team;
pub mod times;
pub mod users;
mod value;

pub use connection::Connection;
pub use counters::Counters;
pub use database::Database;
pub use failures::{damage_met, disk_full};
pub use pool::Transaction;
pub use sqlite::is_in;
