//! Connecting with something that is pasted: a Mastodon token, a Bluesky app password, or a webhook's address.

use super::{Connector, apps::checked_secret, attempts::Attempt, service::refusal};
use crate::{
    plan::{
        AccountKey, Error, Network, Result, Role, Team,
        connection::{Remote, Route},
    },
    server::{
        auth::Caller,
        networks::{Credentials, bluesky, mastodon, webhook},
        publishing::NewConnection,
    },
    wire::connecting::PastedSecret,
};

impl Connector {
    async fn open_with(
        &self,
        team: &Team,
        account: AccountKey,
        pasted: PastedSecret,
    ) -> Result<(Credentials, Remote)> {
        let (server, secret) = (pasted.server, checked_secret("secret", &pasted.secret)?);
        let opened = match account.network() {
            Network::Mastodon => mastodon::with_token(&self.session(), &server, &secret).await,
            Network::Bluesky => {
                let known = team.settings.account(account).handle;
                let handle = [pasted.handle.trim().trim_start_matches('@'), &known];
                let handle = handle.into_iter().find(|handle| !handle.is_empty());
                let missing =
                    || Error::invalid("handle", "Give the account’s handle, such as acme.bsky.social.");
                bluesky::sign_in(&self.session(), &server, handle.ok_or_else(missing)?, &secret).await
            }
            other => {
                let message = format!(
                    "{} takes no token or app password. Connect it in the settings, or through a webhook.",
                    other.name()
                );
                return Err(Error::invalid("account", message));
            }
        };
        opened.map_err(refusal)
    }

    /// The profile that it opens then waits to be confirmed.
    pub async fn try_secret(&self, caller: &Caller, account: AccountKey, pasted: PastedSecret) -> Result<()> {
        self.check_may_connect(caller, account).await?;
        let (credentials, remote) = self.open_with(&caller.team, account, pasted).await?;
        let found = Attempt::Found { credentials, remotes: vec![remote], are_pages: false };
        self.set_attempt(caller, account, Some(&found)).await
    }

    /// For the operator, who is asked nothing.
    pub async fn connect_with_secret(
        &self,
        team: &Team,
        account: AccountKey,
        pasted: PastedSecret,
    ) -> Result<Remote> {
        self.check_connectable(team, account)?;
        let (credentials, remote) = self.open_with(team, account, pasted).await?;
        let connection =
            NewConnection { route: Route::Direct, remote: remote.clone(), credentials, owner: None };
        self.store(account, connection).await.map(|()| remote)
    }

    pub async fn connect_webhook_as(
        &self,
        caller: &Caller,
        account: AccountKey,
        url: &str,
    ) -> Result<String> {
        caller.role.require(Role::Admin)?;
        self.connect_webhook(&caller.team, account, url).await
    }

    /// Returns the new signing secret, which nothing gives out again.
    pub async fn connect_webhook(&self, team: &Team, account: AccountKey, url: &str) -> Result<String> {
        self.check_connectable(team, account)?;
        let (credentials, remote) = webhook::new(url.trim()).map_err(refusal)?;
        let secret = credentials.token.clone();
        self.store(account, NewConnection { route: Route::Webhook, remote, credentials, owner: None })
            .await?;
        Ok(secret)
    }
}
