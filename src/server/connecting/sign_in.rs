//! The way to a network's sign-in and back.

use serde::Deserialize;
use url::Url;

use super::{Connector, attempts::Attempt, service::refusal};
use crate::{
    plan::{AccountKey, Error, Network, Result},
    server::{
        auth::Caller,
        db,
        networks::{self, Authorization, SignIn, any_server, mastodon},
    },
    wire::connecting::{SignInStart, TeamApp, callback_path},
};

/// The query with which a network sends a person back.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Callback {
    state: String,
    code: Option<String>,
    error: Option<String>,
}

impl Callback {
    /// Only a claim, until the whole state has been compared.
    pub fn account(&self) -> Option<AccountKey> {
        AccountKey::parse(self.state.split_once('-')?.0)
    }
}

fn sign_in_at(network: Network) -> Result<&'static dyn SignIn> {
    networks::sign_in(network).ok_or_else(|| {
        Error::invalid("account", format!("{} is not connected by signing in.", network.name()))
    })
}

fn random_text() -> String {
    hex::encode(rand::random::<[u8; 32]>())
}

/// The network's own description is not shown: it arrives in an address, which anybody can write.
fn why_no_code(network: Network, error: Option<&str>) -> String {
    let network = network.name();
    match error {
        Some("access_denied" | "user_cancelled_login" | "user_cancelled_authorize") => {
            format!("The sign-in at {network} was cancelled, so nothing has been connected.")
        }
        Some("invalid_scope" | "unauthorized_scope_error") => {
            format!(
                "{network} does not let the app post. Give it the products or permissions that it needs there."
            )
        }
        _ => format!("{network} refused the sign-in. Check the app’s settings there, and try again."),
    }
}

impl Connector {
    /// Returns where to send the person. `origin` is this server's, as their browser reaches it.
    pub async fn begin_sign_in(
        &self,
        caller: &Caller,
        account: AccountKey,
        SignInStart { server, is_for_a_page }: SignInStart,
        origin: &str,
    ) -> Result<Url> {
        self.check_may_connect(caller, account).await?;
        let network = account.network();
        let (sign_in, callback) = (sign_in_at(network)?, format!("{origin}{}", callback_path(network)));
        let (app, server) = match TeamApp::of(network, is_for_a_page) {
            Some(app) => {
                let missing = format!("An admin has to enter the team’s {} app first.", network.name());
                (self.app(app).await?.ok_or_else(|| Error::invalid("app", missing))?, String::new())
            }
            None => {
                let server = any_server::origin(&server).map_err(refusal)?;
                (mastodon::register(&self.session(), &server, &callback).await.map_err(refusal)?, server)
            }
        };
        let authorization = Authorization {
            app,
            server,
            callback,
            state: format!("{account}-{}", random_text()),
            verifier: random_text(),
            is_for_a_page: is_for_a_page && network == Network::Linkedin,
        };
        let address = sign_in.address(&authorization).map_err(refusal)?;
        self.set_attempt(caller, account, Some(&Attempt::AtTheNetwork(authorization))).await?;
        Ok(address)
    }

    /// Keeps what came of it for the page to show. False unless this browser was waiting for that very callback.
    pub async fn finish_sign_in(
        &self,
        caller: &Caller,
        network: Network,
        callback: &Callback,
    ) -> Result<bool> {
        let Some(account) = callback.account().filter(|account| account.network() == network) else {
            return Ok(false);
        };
        let Some(authorization) = self.use_up(caller, account, &callback.state).await? else {
            return Ok(false);
        };
        let is_for_a_page = authorization.is_for_a_page;
        let failed = |reason: String| Attempt::Failed { reason, is_for_a_page };
        let attempt = match &callback.code {
            None => failed(why_no_code(network, callback.error.as_deref())),
            Some(code) => match sign_in_at(network)?.exchange(&self.session(), &authorization, code).await {
                Ok((credentials, remotes)) => {
                    Attempt::Found { credentials, remotes, are_pages: is_for_a_page }
                }
                Err(failure) => failed(refusal(failure).message),
            },
        };
        self.set_attempt(caller, account, Some(&attempt)).await.map(|()| true)
    }

    /// A state works once.
    async fn use_up(
        &self,
        caller: &Caller,
        account: AccountKey,
        state: &str,
    ) -> Result<Option<Authorization>> {
        let mut transaction = self.db.writer().await?;
        match self.attempt(&mut transaction, caller, account).await? {
            Some(Attempt::AtTheNetwork(authorization)) if authorization.state == state => {
                db::connecting::remove_attempt(&mut transaction, caller.secret, account, self.clock.now())
                    .await?;
                transaction.commit().await?;
                Ok(Some(authorization))
            }
            _ => Ok(None),
        }
    }
}
