//! The one HTTP client, for every request that the server makes.

mod addresses;
mod client;
#[cfg(test)]
mod tests;

pub use client::{Answer, Outbound, Reach, Unanswered};
