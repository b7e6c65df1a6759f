//! Mastodon, on whichever server the account has.

mod adapter;
mod api;
mod attachments;
mod signing_in;

pub use adapter::Mastodon;
pub use signing_in::{MastodonSignIn, register, with_token};
