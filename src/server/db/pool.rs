//! Pools of either database, and the readers and transactions that they lend.

use std::{
    ops::{Deref, DerefMut},
    path::Path,
};

use sqlx::PgPool;

use super::{
    connection::{Backend, Connection},
    failures::Failure,
    postgres_session::Session,
    sql, sqlite_pool,
};

pub struct Pools {
    /// Of one connection.
    pub writer: Pool,
    pub readers: Pool,
}

#[derive(Clone)]
pub enum Pool {
    Sqlite(sqlite_pool::Pool),
    Postgres(PgPool),
}

impl Pool {
    /// Opens a file that exists, and applies `pragmas` to each connection.
    pub fn sqlite(file: &Path, size: usize, pragmas: &str) -> Result<Self, Failure> {
        sqlite_pool::Pool::open(file, size, pragmas).map(Self::Sqlite)
    }

    pub async fn acquire(&self) -> Result<Reader, Failure> {
        Ok(Reader(Connection::new(match self {
            Self::Sqlite(pool) => Backend::Sqlite(pool.lease().await?),
            Self::Postgres(pool) => Backend::Postgres(Session::acquire(pool).await?),
        })))
    }

    pub async fn begin(&self) -> Result<Transaction, Failure> {
        Ok(Transaction(match self {
            Self::Sqlite(pool) => {
                let mut connection = Connection::new(Backend::Sqlite(pool.lease().await?));
                // It waits here for another process, so that none of its brief statements has to.
                sql::query("BEGIN IMMEDIATE").execute(&mut connection).await?;
                connection
            }
            Self::Postgres(pool) => Connection::new(Backend::Postgres(Session::begin(pool).await?)),
        }))
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

/// Each statement sees what has been committed when it starts.
pub struct Reader(Connection);

/// Rolls back when dropped.
pub struct Transaction(Connection);

impl Transaction {
    /// Starts a part that can be taken back without the rest.
    pub async fn begin_part(&mut self) -> Result<(), Failure> {
        sql::query("SAVEPOINT part").brief().execute(self).await
    }

    pub async fn end_part(&mut self, is_kept: bool) -> Result<(), Failure> {
        if !is_kept {
            sql::query("ROLLBACK TO part").execute(self).await?;
        }
        sql::query("RELEASE part").brief().execute(self).await
    }

    pub async fn commit(mut self) -> Result<(), Failure> {
        match self.0.backend()? {
            Backend::Postgres(session) => session.commit().await,
            Backend::Sqlite(_) => sql::query("COMMIT").execute(&mut self.0).await,
        }
    }
}

macro_rules! is_a_connection {
    ($($holder:ty),*) => {$(
        impl Deref for $holder {
            type Target = Connection;

            fn deref(&self) -> &Connection {
                &self.0
            }
        }

        impl DerefMut for $holder {
            fn deref_mut(&mut self) -> &mut Connection {
                &mut self.0
            }
        }
    )*};
}

is_a_connection!(Reader, Transaction);
