//! SQLite's connections, and the thread that a statement runs on.
//!
//! sqlx gives each connection a thread of its own, and switching to it costs more than most statements do. So sqlx
//! only migrates SQLite, and rusqlite runs the queries.

use std::{path::Path, sync::Arc, time::Duration};

use deadpool::unmanaged::{self, Object};
use futures::{Stream, stream};
use rusqlite::{OpenFlags, Row, Rows, config::DbConfig};
use tokio::sync::{Mutex, mpsc};

use super::{failures::Failure, value::Value};

/// How long a statement waits for another process's write.
pub const BUSY_PATIENCE: Duration = Duration::from_secs(20);
/// How long a request waits for a connection.
const PATIENCE: Duration = Duration::from_secs(30);
const STATEMENTS_KEPT: usize = 100;
const ROWS_AHEAD: usize = 16;

/// Opens a file that exists, and applies `pragmas`.
fn connect(file: &Path, pragmas: &str) -> Result<rusqlite::Connection, Failure> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = rusqlite::Connection::open_with_flags(file, flags)?;
    connection.busy_timeout(BUSY_PATIENCE)?;
    connection.set_prepared_statement_cache_capacity(STATEMENTS_KEPT);
    // Or SQLite would plan a statement again whenever a value such as its LIMIT is bound.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY, true)?;
    // Or a post that is erased one day would live on in the pages that its earlier versions had.
    connection.pragma_update(None, "secure_delete", true)?;
    connection.execute_batch(pragmas)?;
    Ok(connection)
}

#[derive(Clone)]
pub struct Pool(unmanaged::Pool<rusqlite::Connection>);

impl Pool {
    pub fn open(file: &Path, size: usize, pragmas: &str) -> Result<Self, Failure> {
        let connections: Result<Vec<_>, _> = (0..size).map(|_| connect(file, pragmas)).collect();
        Ok(Self(connections?.into()))
    }

    pub async fn lease(&self) -> Result<Lease, Failure> {
        let connection = tokio::time::timeout(PATIENCE, self.0.get()).await;
        let connection = connection.map_err(|_| Failure::Ours("no connection became free"))?;
        let connection = connection.map_err(|_| Failure::Ours("the database has been closed"))?;
        Ok(Lease(Arc::new(Mutex::new(Leased(connection)))))
    }

    /// Waits for the connections that are in use.
    pub async fn close(&self) {
        while self.0.status().size > 0 && self.0.remove().await.is_ok() {}
        self.0.close();
    }
}

struct Leased(Object<rusqlite::Connection>);

impl Drop for Leased {
    fn drop(&mut self) {
        if !self.0.is_autocommit()
            && let Err(error) = self.0.execute_batch("ROLLBACK")
        {
            tracing::error!("cannot roll back: {error}");
        }
    }
}

/// A statement on another thread shares it, so the connection goes back only once that has ended too.
pub struct Lease(Arc<Mutex<Leased>>);

pub struct Statement {
    pub text: std::borrow::Cow<'static, str>,
    pub values: Vec<Value>,
    /// It is done sooner than another thread could be woken for it.
    pub is_brief: bool,
}

impl Statement {
    fn run<T>(
        self,
        connection: &rusqlite::Connection,
        read: impl FnOnce(Rows<'_>) -> rusqlite::Result<T>,
    ) -> rusqlite::Result<T> {
        let mut prepared = connection.prepare_cached(&self.text)?;
        for index in 1..=prepared.parameter_count() {
            // To SQLite, `$2` is a name like any other, and numbered by where it first appears.
            let number =
                prepared.parameter_name(index).and_then(|name| name[1..].parse().ok()).unwrap_or(index);
            let missing = rusqlite::Error::InvalidParameterCount(self.values.len(), number);
            prepared.raw_bind_parameter(index, self.values.get(number - 1).ok_or(missing)?)?;
        }
        read(prepared.raw_query())
    }
}

impl Lease {
    pub async fn run<T: Send + 'static>(
        &self,
        statement: Statement,
        read: impl FnOnce(Rows<'_>) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Failure> {
        let leased = self.0.clone().lock_owned().await;
        if statement.is_brief {
            return Ok(statement.run(&leased.0, read)?);
        }
        let done = tokio::task::spawn_blocking(move || statement.run(&leased.0, read)).await;
        Ok(done.map_err(|_| Failure::Ours("a statement was cut short"))??)
    }

    /// Reads only a little ahead of the stream's reader.
    pub async fn stream<T: Send + 'static, F: Fn(&Row<'_>) -> rusqlite::Result<T> + Send + 'static>(
        &self,
        statement: Statement,
        read: F,
    ) -> impl Stream<Item = Result<T, Failure>> + use<T, F> {
        let (leased, (sender, mut receiver)) = (self.0.clone().lock_owned().await, mpsc::channel(ROWS_AHEAD));
        tokio::task::spawn_blocking(move || {
            let done = statement.run(&leased.0, |mut rows| {
                while let Some(row) = rows.next()?
                    && sender.blocking_send(Ok(read(row)?)).is_ok()
                {}
                Ok(())
            });
            if let Err(error) = done {
                // The stream's reader may have gone, and then nobody needs to know.
                let _ = sender.blocking_send(Err(error.into()));
            }
        });
        stream::poll_fn(move |context| receiver.poll_recv(context))
    }
}
