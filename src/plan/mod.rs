//! The plan and its rules, shared by the page and the server. No I/O, no clock, no Leptos.

pub mod account;
mod account_key;
pub mod calendar;
pub mod change;
mod choosing;
pub mod command;
pub mod connection;
pub mod delivery;
pub mod error;
pub mod field;
pub mod ids;
pub mod labels;
pub mod length;
pub mod limits;
pub mod markup;
pub mod media;
pub mod media_rules;
pub mod moves;
pub mod network;
pub mod own_times;
pub mod people;
pub mod post;
pub mod posting;
pub mod review;
pub mod rules;
pub mod scheduling;
pub mod search;
pub mod slots;
pub mod team;
pub mod text;
pub mod undo;
pub mod zone;
pub mod zone_names;

#[cfg(test)]
pub mod fixtures;

pub use account::Account;
pub use account_key::AccountKey;
pub use calendar::{DateRange, Month};
pub use command::{Action, Command, NewPost, Op, Outcome, Skipped, Start, Step, When};
pub use error::{Code, Error, Result, Warning, WarningCode};
pub use field::Field;
pub use ids::{CommandId, DeliveryId, MediaId, PostId, TokenId, UserId};
pub use media::Media;
pub use network::Network;
pub use people::{Actor, Channel, Person, Role};
pub use post::{Content, Post, Revision, Schedule, Status};
pub use review::{Need, Review};
pub use search::{Filter, Page, Search};
pub use team::{Settings, Team};
pub use zone::{Instant, Zone};
