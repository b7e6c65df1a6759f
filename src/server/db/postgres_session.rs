//! A connection to PostgreSQL on which nothing waits for ever.
//!
//! After a failover, a connection may stay open and say nothing. sqlx has no deadline for that, neither for a
//! statement nor for taking the connection back into its pool.

use std::{io, time::Duration};

use sqlx::{Executor, PgConnection, PgPool, Postgres, pool::PoolConnection};
use tokio::time::timeout;

use super::failures::Failure;

/// Longer than the database waits for a lock, so that it answers first if it can.
const DEADLINE: Duration = Duration::from_secs(25);
const CLEAN_UP_DEADLINE: Duration = Duration::from_secs(5);

/// Rolls back when dropped.
pub struct Session {
    /// `None` once it has missed a deadline.
    connection: Option<PoolConnection<Postgres>>,
    deadline: Duration,
    is_in_transaction: bool,
}

impl Session {
    pub async fn acquire(pool: &PgPool) -> Result<Self, Failure> {
        Ok(Self { connection: Some(pool.acquire().await?), deadline: DEADLINE, is_in_transaction: false })
    }

    pub async fn begin(pool: &PgPool) -> Result<Self, Failure> {
        let mut session = Self::acquire(pool).await?;
        session.is_in_transaction = true;
        session.run(|connection| connection.execute("BEGIN")).await?;
        Ok(session)
    }

    pub async fn commit(&mut self) -> Result<(), Failure> {
        self.run(|connection| connection.execute("COMMIT")).await?;
        self.is_in_transaction = false;
        Ok(())
    }

    pub fn lift_deadline(&mut self) {
        self.deadline = Duration::MAX;
    }

    /// Without a deadline.
    pub fn raw(&mut self) -> Result<&mut PgConnection, Failure> {
        self.connection.as_deref_mut().ok_or_else(silence)
    }

    pub async fn run<T>(
        &mut self,
        statement: impl FnOnce(&mut PgConnection) -> futures::future::BoxFuture<'_, sqlx::Result<T>>,
    ) -> Result<T, Failure> {
        let Ok(answer) = timeout(self.deadline, statement(self.raw()?)).await else {
            // This closes the socket and frees its place in the pool.
            drop(self.connection.take().map(PoolConnection::detach));
            return Err(silence());
        };
        Ok(answer?)
    }
}

fn silence() -> Failure {
    sqlx::Error::Io(io::Error::new(io::ErrorKind::TimedOut, "no answer in time")).into()
}

impl Drop for Session {
    fn drop(&mut self) {
        let (Some(mut connection), is_in_transaction) = (self.connection.take(), self.is_in_transaction)
        else {
            return;
        };
        tokio::spawn(async move {
            if is_in_transaction
                && !matches!(timeout(CLEAN_UP_DEADLINE, connection.execute("ROLLBACK")).await, Ok(Ok(_)))
            {
                return drop(connection.detach());
            }
            // Giving up on this closes the connection.
            let _ = timeout(CLEAN_UP_DEADLINE, connection.return_to_pool()).await;
        });
    }
}
