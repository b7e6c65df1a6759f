//! Finds a connection that has died before a post needs it.

use super::{Publisher, gate, tokens::purpose};
use crate::{
    plan::{
        AccountKey, Instant, Result,
        connection::{Outage, Route},
        delivery::State,
    },
    server::{
        db::{self, deliveries::Stored, jobs::Task},
        networks::{Credentials, Failure},
        secret_key,
    },
};

const HOUR: i64 = 3_600;

impl Publisher {
    /// Returns when to check again.
    pub(super) async fn check_connection(&self, account: AccountKey) -> Result<Option<Instant>> {
        let mut ledger = self.planner.ledger().await?;
        let now = ledger.now;
        for delivery in
            db::deliveries::in_states(&mut ledger.transaction, &[State::Queued, State::Held]).await?
        {
            if delivery.account == account
                && let Some(summary) = gate::ended_by_connection(&delivery, &ledger.team)
            {
                ledger.record(&Stored { summary, ..delivery }).await?;
            }
        }
        let is_connected = ledger.team.publishing.connections.contains_key(&account);
        ledger.commit().await?;
        if !is_connected {
            return Ok(None);
        }
        Ok(Some(now.plus(match self.try_connection(account, now).await {
            Ok(()) | Err(Failure::Revoked(_)) => 24 * HOUR,
            Err(Failure::Expired) => 60,
            Err(_) => HOUR,
        })))
    }

    pub(super) async fn try_connection(&self, account: AccountKey, now: Instant) -> Result<(), Failure> {
        let access = self.access(account, now).await?;
        // Only a test event could show that a webhook which was gone is back.
        if access.connection.route == Route::Webhook {
            return Ok(());
        }
        match access.adapter.check(&access.session, &access.connection.remote).await {
            Ok(()) => Ok(self.note_working(&access).await?),
            Err(failure) => Err(self.mend(&access, failure).await),
        }
    }

    /// At the start: names a key that is wrong or missing, and revives the connections once it is right again.
    pub async fn check_the_key(&self) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        let mut locked = Vec::new();
        for (account, mut summary) in db::connections::summaries(&mut transaction).await? {
            let Some(stored) = db::connections::find(&mut transaction, account).await? else { continue };
            let opens = self.key.open::<Credentials>(&purpose(account), &stored.credentials).is_some();
            if opens == (summary.outage == Some(Outage::WrongKey)) {
                summary.outage = (!opens).then_some(Outage::WrongKey);
                db::connections::set_summary(&mut transaction, account, &summary).await?;
                db::jobs::schedule(&mut transaction, Task::CheckConnection(account), self.clock.now())
                    .await?;
            }
            locked.extend((!opens).then(|| account.to_string()));
        }
        if !locked.is_empty() {
            tracing::error!(
                "POSTBOARD_SECRET_KEY, or {} in the data folder, is missing or is not the key that {} were connected \
                 with. Put it back, or connect them again",
                secret_key::FILE,
                locked.join(", ")
            );
        }
        self.db.commit_and_announce(transaction).await
    }
}
