//! Signing in at a network, through OAuth's code flow.

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use url::Url;

use super::{ClientApp, Credentials, Failure, Session};
use crate::plan::connection::Remote;

/// One person's way to a network and back.
#[derive(Serialize, Deserialize)]
pub struct Authorization {
    pub app: ClientApp,
    /// Of a network that has many, as an origin.
    pub server: String,
    pub callback: String,
    pub state: String,
    /// For PKCE, where the network has it.
    pub verifier: String,
    /// On LinkedIn, a page has other scopes than a member.
    pub is_for_a_page: bool,
}

#[async_trait]
pub trait SignIn: Send + Sync {
    /// Where to send the person.
    fn address(&self, authorization: &Authorization) -> Result<Url, Failure>;

    /// Also gives the profiles that the credentials can post as: one, or any number of pages. `session` has none yet.
    async fn exchange(
        &self,
        session: &Session,
        authorization: &Authorization,
        code: &str,
    ) -> Result<(Credentials, Vec<Remote>), Failure>;
}
