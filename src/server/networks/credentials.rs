//! What opens an account. Stored encrypted, and never `Debug`.

use serde::{Deserialize, Serialize};

use crate::plan::Instant;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Credentials {
    /// The account's own server, or a webhook's address.
    pub server: String,
    /// An access token, or a webhook's signing secret.
    pub token: String,
    pub refresh_token: Option<String>,
    /// The team's app at the network, where a renewal has to name it. On Bluesky, the account and its app password.
    pub app: Option<ClientApp>,
    /// When the token should be renewed: a little before it runs out.
    pub renew_at: Option<Instant>,
    /// When it stops working although it is renewed as far as that can be.
    pub ends_at: Option<Instant>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct ClientApp {
    pub id: String,
    pub secret: String,
}
