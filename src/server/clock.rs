//! The one source of "now".

use std::{
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering},
    },
    time::Duration,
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

    pub fn until_next_second(&self) -> Duration {
        Duration::from_secs(1)
            - Duration::from_nanos(jiff::Timestamp::now().subsec_nanosecond().unsigned_abs().into())
    }

    /// It runs on from there.
    pub fn set(&self, now: Instant) {
        self.ahead.store(now.0 - jiff::Timestamp::now().as_second(), Ordering::Relaxed);
    }
}
