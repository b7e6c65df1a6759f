//! Keeps a connection's token fresh. Some can be renewed only once, so one worker does it while the others wait.

use std::time::Duration;

use super::Publisher;
use crate::{
    plan::{
        AccountKey, Instant, Result,
        connection::{Connection, Outage},
    },
    server::{
        db,
        networks::{self, Adapter, Credentials, Failure, Session},
    },
};

/// Longer than a renewal's requests can take.
const RENEWAL_SECONDS: i64 = 90;
/// After these, a job gives up its place and comes back later.
const MOST_LOOKS: u32 = 20;
const LOOK_AGAIN: Duration = Duration::from_millis(100);

/// A connection, opened.
pub struct Access {
    pub account: AccountKey,
    pub adapter: &'static dyn Adapter,
    pub connection: Connection,
    pub session: Session,
    /// Differs after every renewal and every connecting.
    sealed: Vec<u8>,
}

/// What an account's credentials are sealed for.
pub fn purpose(account: AccountKey) -> String {
    format!("connection {account}")
}

impl Publisher {
    /// With its token as it is stored.
    pub(super) async fn open(&self, account: AccountKey) -> Result<Access, Failure> {
        let stored = db::connections::find(&mut *self.db.reader().await?, account).await?;
        let disconnected = || Failure::later("The account is not connected.");
        let db::connections::Stored { summary: connection, credentials: sealed, .. } =
            stored.ok_or_else(disconnected)?;
        let adapter = networks::adapter(account.network(), connection.route).ok_or_else(disconnected)?;
        let Some(credentials) = self.key.open::<Credentials>(&purpose(account), &sealed) else {
            self.note_outage(account, &sealed, Some(Outage::WrongKey)).await?;
            return Err(Failure::later("The server’s secret key does not open the connection."));
        };
        let session = self.session(credentials);
        Ok(Access { account, adapter, connection, session, sealed })
    }

    /// With a token that lasts until `needed_at`, as far as one can be had.
    pub(super) async fn access(&self, account: AccountKey, needed_at: Instant) -> Result<Access, Failure> {
        let access = self.open(account).await?;
        if access.session.credentials.renew_at.is_none_or(|at| at > needed_at) {
            return Ok(access);
        }
        match self.renew(&access).await {
            Ok(()) => self.open(account).await,
            Err(revoked @ Failure::Revoked(_)) => Err(revoked),
            // The token that it has may well work a while longer.
            Err(_) => Ok(access),
        }
    }

    /// Returns once `old` has been replaced, by this worker or another.
    pub(super) async fn renew(&self, old: &Access) -> Result<(), Failure> {
        for looks in 1.. {
            let (mut transaction, now) = (self.db.writer().await?, self.clock.now());
            let stored = db::connections::find(&mut transaction, old.account).await?;
            let Some(stored) = stored.filter(|stored| stored.credentials == old.sealed) else {
                return Ok(());
            };
            if stored.renewing_until <= now {
                db::connections::set_renewing_until(&mut transaction, old.account, now.plus(RENEWAL_SECONDS))
                    .await?;
                transaction.commit().await.map_err(crate::plan::Error::from)?;
                break;
            }
            drop(transaction);
            if looks == MOST_LOOKS {
                return Err(Failure::later("The connection is being renewed."));
            }
            tokio::time::sleep(LOOK_AGAIN).await;
        }
        let renewed = match old.adapter.renew(&old.session).await {
            Err(Failure::Expired) => Err(Failure::Revoked("The connection has expired.".to_owned())),
            renewed => renewed,
        };
        self.insisting(|| self.end_renewal(old, &renewed)).await?;
        renewed.map(drop)
    }

    async fn end_renewal(&self, old: &Access, renewed: &Result<Credentials, Failure>) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        let stored = db::connections::find(&mut transaction, old.account).await?;
        let Some(stored) = stored.filter(|stored| stored.credentials == old.sealed) else { return Ok(()) };
        let (summary, sealed) = match renewed {
            Ok(new) => (
                Connection { ends_at: new.ends_at, outage: None, ..stored.summary },
                self.key.seal(&purpose(old.account), new)?,
            ),
            Err(Failure::Revoked(cause)) => {
                tracing::warn!(account = %old.account, "the connection has ended: {cause}");
                (
                    Connection { outage: Some(Outage::Revoked(cause.clone())), ..stored.summary },
                    stored.credentials,
                )
            }
            Err(_) => (stored.summary, stored.credentials),
        };
        db::connections::save(&mut transaction, old.account, &summary, sealed).await?;
        self.db.commit_and_announce(transaction).await
    }

    /// Renews the token or notes the connection's end, if `failure` calls for either. Returns what is left of it.
    pub(super) async fn mend(&self, access: &Access, failure: Failure) -> Failure {
        match failure {
            Failure::Expired => self.renew(access).await.err().unwrap_or(Failure::Expired),
            Failure::Revoked(cause) => {
                let outage = Some(Outage::Revoked(cause.clone()));
                let noted = self.note_outage(access.account, &access.sealed, outage).await;
                noted.map_or_else(Failure::from, |()| Failure::Revoked(cause))
            }
            other => other,
        }
    }

    pub(super) async fn note_working(&self, access: &Access) -> Result<()> {
        self.note_outage(access.account, &access.sealed, None).await
    }

    /// Unless the account has been connected again since `sealed` was read.
    async fn note_outage(&self, account: AccountKey, sealed: &[u8], outage: Option<Outage>) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        let stored = db::connections::find(&mut transaction, account).await?;
        let Some(stored) =
            stored.filter(|stored| stored.credentials == sealed && stored.summary.outage != outage)
        else {
            return Ok(());
        };
        if let Some(outage) = &outage {
            tracing::warn!(%account, ?outage, "the connection does not work");
        }
        db::connections::set_summary(&mut transaction, account, &Connection { outage, ..stored.summary })
            .await?;
        self.db.commit_and_announce(transaction).await
    }

    /// For storing what a network will say only once. It outlasts a database that is away for some minutes.
    pub(super) async fn insisting<T, F: Future<Output = Result<T>>>(
        &self,
        store: impl Fn() -> F,
    ) -> Result<T> {
        let mut pause = Duration::from_millis(100);
        loop {
            match store().await {
                Err(_) if pause < Duration::from_secs(120) => tokio::time::sleep(pause).await,
                stored => return stored,
            }
            pause *= 2;
        }
    }
}
