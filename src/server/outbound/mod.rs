//! The one HTTP client, for every request that the server makes.

mod addresses;
mod client;

pub use client::{Answer, Outbound, Reach, Unanswered};
