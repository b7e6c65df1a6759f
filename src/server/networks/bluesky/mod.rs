//! Bluesky, through the account's own server (its PDS) and an app password.

mod adapter;
mod embeds;
mod rich_text;
mod sessions;
mod video;
mod xrpc;

pub use adapter::Bluesky;
pub use sessions::sign_in;
