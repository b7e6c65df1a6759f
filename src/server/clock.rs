//! The one source of "now".

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use crate::plan::Instant;

/// The system's clock, unless a test or a demonstration has set it to another time.
#[derive(Clone, Default)]
pub struct Clock {
    ahead: Arc<AtomicI64>,
}

impl Clock {
    pub fn now(&self) -> Instant {
        Instant(jiff::Timestamp::now().as_second() + self.ahead.load(Ordering::Relaxed))
    }

    /// It runs on from there.
    pub fn set(&self, now: Instant) {
        self.ahead.store(now.0 - jiff::Timestamp::now().as_second(), Ordering::Relaxed);
    }
}
