//! One adapter for each network, behind one trait. An adapter keeps no state, and decides nothing about retries.

mod adapter;
mod cards;
mod credentials;
mod failure;
mod files;
mod session;
mod sign_in;

pub use adapter::{Adapter, Job, Lookup};
pub use credentials::{ClientApp, Credentials};
pub use failure::Failure;
pub use files::Files;
pub use session::Session;
pub use sign_in::{Authorization, SignIn};

use crate::plan::{Network, connection::Route};

/// `None` for a network that is reached only by hand or through a webhook.
pub fn adapter(network: Network, route: Route) -> Option<&'static dyn Adapter> {
    match (route, network) {
        (Route::Webhook, _) => None,
        (Route::Direct, Network::Bluesky) => None,
        (Route::Direct, Network::Mastodon) => None,
        (Route::Direct, Network::Instagram | Network::Facebook | Network::Tiktok) => None,
        (Route::Direct, Network::Linkedin) => None,
        (Route::Direct, Network::X) => None,
        (Route::Direct, Network::Threads) => None,
    }
}

/// `None` for a network that is connected in another way, or not at all.
pub fn sign_in(network: Network) -> Option<&'static dyn SignIn> {
    match network {
        Network::Mastodon => None,
        Network::Bluesky | Network::Instagram | Network::Facebook | Network::Tiktok => None,
        Network::Linkedin => None,
        Network::X => None,
        Network::Threads => None,
    }
}
