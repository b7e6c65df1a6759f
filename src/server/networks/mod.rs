//! One adapter for each network, behind one trait. An adapter keeps no state, and decides nothing about retries.

mod adapter;
pub mod any_server;
pub mod bluesky;
mod cards;
mod credentials;
mod failure;
mod files;
mod likeness;
mod linkedin;
mod linkedin_version;
pub mod mastodon;
mod oauth;
mod polling;
pub mod reply;
mod session;
mod sign_in;
mod threads;
pub mod webhook;
mod x;

pub use adapter::{Adapter, Job, Lookup};
pub use credentials::{ClientApp, Credentials};
pub use failure::Failure;
pub use files::Files;
pub use linkedin_version::LinkedinVersion;
pub use session::Session;
pub use sign_in::{Authorization, SignIn};

use crate::plan::{Network, connection::Route};

/// `None` for a network that is reached only by hand or through a webhook.
pub fn adapter(network: Network, route: Route) -> Option<&'static dyn Adapter> {
    match (route, network) {
        (Route::Webhook, _) => Some(&webhook::Webhook),
        (Route::Direct, Network::Bluesky) => Some(&bluesky::Bluesky),
        (Route::Direct, Network::Mastodon) => Some(&mastodon::Mastodon),
        (Route::Direct, Network::Instagram | Network::Facebook | Network::Tiktok) => None,
        (Route::Direct, Network::Linkedin) => Some(&linkedin::Linkedin),
        (Route::Direct, Network::X) => Some(&x::X),
        (Route::Direct, Network::Threads) => Some(&threads::Threads),
    }
}

/// `None` for a network that is connected in another way, or not at all.
pub fn sign_in(network: Network) -> Option<&'static dyn SignIn> {
    match network {
        Network::Mastodon => Some(&mastodon::MastodonSignIn),
        Network::Bluesky | Network::Instagram | Network::Facebook | Network::Tiktok => None,
        Network::Linkedin => Some(&linkedin::LinkedinSignIn),
        Network::X => Some(&x::XSignIn),
        Network::Threads => Some(&threads::ThreadsSignIn),
    }
}
