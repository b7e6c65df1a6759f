//! The service's state.

use crate::server::{Clock, db::Database};

#[derive(Clone)]
pub struct MediaStore {
    pub(super) db: Database,
    pub(super) clock: Clock,
}

impl MediaStore {
    pub fn new(db: &Database, clock: &Clock) -> Self {
        Self { db: db.clone(), clock: clock.clone() }
    }
}
