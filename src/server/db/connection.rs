//! A connection to either database.

use super::{failures::Failure, postgres_session::Session, sqlite_pool::Lease};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Sqlite,
    Postgres,
}

pub struct Connection {
    backend: Backend,
    has_failed: bool,
}

pub(super) enum Backend {
    Sqlite(Lease),
    Postgres(Session),
}

impl Connection {
    pub(super) fn new(backend: Backend) -> Self {
        Self { backend, has_failed: false }
    }

    pub fn engine(&self) -> Engine {
        match self.backend {
            Backend::Sqlite(_) => Engine::Sqlite,
            Backend::Postgres(_) => Engine::Postgres,
        }
    }

    /// For work that takes as long as the plan is large, and that no request waits for.
    pub(super) fn lift_deadline(&mut self) {
        if let Backend::Postgres(session) = &mut self.backend {
            session.lift_deadline();
        }
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Refuses once a statement has failed. By then SQLite may have rolled back, and would commit what follows
    /// piece by piece; PostgreSQL would answer `COMMIT` by rolling back, with no error.
    pub(super) fn backend(&mut self) -> Result<&mut Backend, Failure> {
        if self.has_failed {
            return Err(Failure::Ours("an earlier statement failed"));
        }
        Ok(&mut self.backend)
    }

    pub(super) fn noting_failure<T>(&mut self, result: Result<T, Failure>) -> Result<T, Failure> {
        self.has_failed |= result.is_err();
        result
    }
}
