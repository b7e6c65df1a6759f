//! Postboard: a social post planner that a team and its AI agents work in together.
#![recursion_limit = "256"]

pub mod plan;
pub mod replica;
pub mod tools;
pub mod wire;

#[cfg(feature = "client")]
mod client;
#[cfg(feature = "server")]
pub mod server;
