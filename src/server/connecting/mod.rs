//! Connecting accounts: who may, and the ways from a sign-in, a pasted secret or a webhook to a stored connection.

mod apps;
mod attempts;
mod links;
mod managing;
mod pasted;
mod service;
mod sign_in;
mod warnings;

pub use service::Connector;
pub use sign_in::Callback;
