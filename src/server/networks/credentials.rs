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

impl Credentials {
    /// For a network's words, which may quote what it was sent.
    pub fn blank_out(&self, words: &str) -> String {
        let secrets =
            [Some(&self.token), self.refresh_token.as_ref(), self.app.as_ref().map(|app| &app.secret)];
        let secrets = secrets.into_iter().flatten().filter(|secret| !secret.is_empty());
        secrets.fold(words.to_owned(), |words, secret| words.replace(secret, "…"))
    }
}
