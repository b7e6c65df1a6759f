//! Pools, connections and transactions of either database.

use std::ops::{Deref, DerefMut};

use sqlx::{PgPool, Postgres, Sqlite, SqlitePool, pool::PoolConnection};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Sqlite,
    Postgres,
}

#[derive(Clone)]
pub enum Pool {
    Sqlite(SqlitePool),
    Postgres(PgPool),
}

impl Pool {
    pub async fn acquire(&self) -> sqlx::Result<Reader> {
        Ok(Reader(Connection::over(match self {
            Self::Sqlite(pool) => Link::Sqlite(Held::Plain(pool.acquire().await?)),
            Self::Postgres(pool) => Link::Postgres(Held::Plain(pool.acquire().await?)),
        })))
    }

    pub async fn begin(&self) -> sqlx::Result<Transaction> {
        Ok(Transaction(Connection::over(match self {
            Self::Sqlite(pool) => Link::Sqlite(Held::InTransaction(pool.begin().await?)),
            Self::Postgres(pool) => Link::Postgres(Held::InTransaction(pool.begin().await?)),
        })))
    }

    pub async fn close(&self) {
        match self {
            Self::Sqlite(pool) => pool.close().await,
            Self::Postgres(pool) => pool.close().await,
        }
    }
}

pub struct Connection {
    link: Link,
    has_failed: bool,
}

pub enum Link {
    Sqlite(Held<Sqlite>),
    Postgres(Held<Postgres>),
}

pub enum Held<E: sqlx::Database> {
    Plain(PoolConnection<E>),
    InTransaction(sqlx::Transaction<'static, E>),
}

impl<E: sqlx::Database> Held<E> {
    pub fn raw(&mut self) -> &mut E::Connection {
        match self {
            Self::Plain(connection) => connection,
            Self::InTransaction(transaction) => transaction,
        }
    }

    async fn commit(self) -> sqlx::Result<()> {
        match self {
            Self::Plain(_) => Ok(()),
            Self::InTransaction(transaction) => transaction.commit().await,
        }
    }
}

impl Connection {
    fn over(link: Link) -> Self {
        Self { link, has_failed: false }
    }

    pub fn engine(&self) -> Engine {
        match self.link {
            Link::Sqlite(_) => Engine::Sqlite,
            Link::Postgres(_) => Engine::Postgres,
        }
    }

    /// Refuses once a statement has failed. By then SQLite may have rolled back, and would commit what follows
    /// piece by piece; PostgreSQL would answer `COMMIT` by rolling back, with no error.
    pub(super) fn link(&mut self) -> sqlx::Result<&mut Link> {
        if self.has_failed {
            return Err(sqlx::Error::InvalidArgument("an earlier statement failed".into()));
        }
        Ok(&mut self.link)
    }

    pub(super) fn noting_failure<T>(&mut self, result: sqlx::Result<T>) -> sqlx::Result<T> {
        self.has_failed |= result.is_err();
        result
    }
}

/// Each statement sees what has been committed when it starts.
pub struct Reader(Connection);

/// Rolls back when dropped.
pub struct Transaction(Connection);

impl Transaction {
    pub async fn commit(mut self) -> sqlx::Result<()> {
        self.0.link()?;
        match self.0.link {
            Link::Sqlite(held) => held.commit().await,
            Link::Postgres(held) => held.commit().await,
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
