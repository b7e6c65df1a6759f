//! The service's state, its jobs, and the admins' pause.

use tokio_util::sync::CancellationToken;

use crate::{
    plan::{Result, Role, connection::Pause},
    server::{
        Clock,
        auth::Caller,
        db::{self, Database, jobs::Task},
        jobs::Worker,
        networks::{Credentials, Files, LinkedinVersion, Session},
        outbound::Outbound,
        planner::Planner,
        secret_key::SecretKey,
    },
};

#[derive(Clone)]
pub struct Publisher {
    pub(in crate::server) db: Database,
    pub(in crate::server) clock: Clock,
    pub(in crate::server) planner: Planner,
    pub(in crate::server) outbound: Outbound,
    pub(in crate::server) key: SecretKey,
    pub(in crate::server) files: Files,
    pub(in crate::server) linkedin_version: LinkedinVersion,
}

impl Publisher {
    pub(in crate::server) fn session(&self, credentials: Credentials) -> Session {
        let (outbound, clock) = (self.outbound.clone(), self.clock.clone());
        Session { outbound, clock, linkedin_version: self.linkedin_version, credentials }
    }

    /// Until `stopping`, and then until what has begun is done.
    pub async fn work(&self, stopping: &CancellationToken) {
        let run = |lease: db::jobs::Lease| {
            let publisher = self.clone();
            async move {
                match lease.task {
                    Task::Deliver(post, account) => publisher.deliver(lease, post, account).await,
                    Task::CheckConnection(account) => publisher.check_connection(account).await,
                }
            }
        };
        Worker::new(&self.db, &self.clock).work(stopping, run).await;
    }

    /// What falls due during a pause is held, and stays so after it.
    pub async fn set_paused(&self, caller: &Caller, is_paused: bool) -> Result<()> {
        caller.role.require(Role::Admin)?;
        self.set_paused_by(&caller.person.name, is_paused).await
    }

    pub async fn set_paused_by(&self, name: &str, is_paused: bool) -> Result<()> {
        let pause = is_paused.then(|| Pause::By(name.to_owned()));
        let mut ledger = self.planner.ledger().await?;
        if !is_paused {
            Self::hold_what_is_due(&mut ledger).await?;
        }
        db::team::set_pause(&mut ledger.transaction, pause.as_ref()).await?;
        tracing::info!(is_paused, "publishing");
        ledger.commit().await
    }
}
