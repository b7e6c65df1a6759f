//! A limit on wrong passwords for each email, whether or not it has an account.

use std::{
    collections::HashMap,
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::plan::{Code, Instant, Result};

const TRIES: u32 = 10;
const MINUTES: i64 = 5;

#[derive(Default)]
pub struct Guesses(Mutex<HashMap<String, (Instant, u32)>>);

impl Guesses {
    fn recent(&self) -> MutexGuard<'_, HashMap<String, (Instant, u32)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts before the password is checked, so that guesses sent at once count too.
    pub fn count(&self, email: &str, now: Instant) -> Result<()> {
        let mut recent = self.recent();
        recent.retain(|_, (since, _)| since.plus(MINUTES * 60) > now);
        let (_, tries) = recent.entry(email.to_owned()).or_insert((now, 0));
        if *tries == TRIES {
            let message =
                format!("Too many wrong passwords: the limit is {TRIES} in {MINUTES} minutes. Try later.");
            return Err(Code::RateLimited.because(message));
        }
        *tries += 1;
        Ok(())
    }

    pub fn forget(&self, email: &str) {
        self.recent().remove(email);
    }
}
