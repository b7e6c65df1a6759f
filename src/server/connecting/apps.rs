//! The credentials of the apps that the team has registered at the networks. They are never sent back.

use super::Connector;
use crate::{
    plan::{Error, Network, Result, Role},
    server::{auth::Caller, db, networks::ClientApp},
    wire::connecting::{AppCredentials, TeamApp},
};

const LONGEST_SECRET: usize = 1_000;

fn purpose(app: TeamApp) -> String {
    format!("app {}", app.key())
}

/// Without the spaces and line ends that copying adds.
pub(super) fn checked_secret(field: &str, pasted: &str) -> Result<String> {
    let secret = pasted.trim();
    if secret.is_empty() || secret.len() > LONGEST_SECRET || secret.contains(char::is_control) {
        return Err(Error::invalid(
            field,
            format!("Paste the {field} as the network shows it, and nothing else."),
        ));
    }
    Ok(secret.to_owned())
}

impl Connector {
    pub async fn save_app(
        &self,
        caller: &Caller,
        AppCredentials { app, id, secret }: AppCredentials,
    ) -> Result<()> {
        caller.role.require(Role::Admin)?;
        let credentials =
            ClientApp { id: checked_secret("id", &id)?, secret: checked_secret("secret", &secret)? };
        let sealed = self.key.seal(&purpose(app), &credentials)?;
        let mut transaction = self.db.writer().await?;
        db::connecting::save_app(&mut transaction, app, sealed).await?;
        Ok(transaction.commit().await?)
    }

    /// One that was stored with another key counts as missing, and is asked for again.
    pub(super) async fn app(&self, app: TeamApp) -> Result<Option<ClientApp>> {
        let sealed = db::connecting::app(&mut *self.db.reader().await?, app).await?;
        Ok(sealed.and_then(|sealed| self.key.open(&purpose(app), &sealed)))
    }

    pub(super) async fn stored_apps(&self, network: Network) -> Result<Vec<TeamApp>> {
        let mut stored = Vec::new();
        for app in [false, true].into_iter().filter_map(|is_for_a_page| TeamApp::of(network, is_for_a_page)) {
            if !stored.contains(&app) && self.app(app).await?.is_some() {
                stored.push(app);
            }
        }
        Ok(stored)
    }
}
