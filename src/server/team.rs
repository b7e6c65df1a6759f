//! The team outside any sign-in: its settings and people, and the address at which its server last ran.

use std::sync::Arc;

use super::db::{self, Database};
use crate::plan::{Result, Team};

#[derive(Clone)]
pub struct TeamRecord {
    db: Database,
}

impl TeamRecord {
    pub fn new(db: &Database) -> Self {
        Self { db: db.clone() }
    }

    pub async fn current(&self) -> Result<Arc<Team>> {
        self.db.team(&mut *self.db.reader().await?).await
    }

    /// For the links that the command line prints.
    pub async fn address(&self) -> Result<String> {
        db::team::address(&mut *self.db.reader().await?).await
    }

    pub async fn set_address(&self, address: &str) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        db::team::set_address(&mut transaction, address).await?;
        Ok(transaction.commit().await?)
    }
}
