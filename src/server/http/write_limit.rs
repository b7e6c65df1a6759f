//! How many writing calls one agent may make in a minute. It stops an agent that is caught in a loop.

use std::{
    collections::{HashMap, VecDeque},
    sync::{Mutex, PoisonError},
};

use crate::plan::{
    Code, Error, Instant, Result, TokenId,
    limits::{counted, grouped},
};

const WINDOW_SECONDS: i64 = 60;

pub struct WriteLimit {
    /// 0 for no limit.
    most: usize,
    /// For each token or sign-in: when its calls of the last minute came.
    recent: Mutex<HashMap<TokenId, VecDeque<Instant>>>,
}

impl WriteLimit {
    pub fn new(most: usize) -> Self {
        Self { most, recent: Mutex::default() }
    }

    /// A refused call does not count.
    pub fn admit(&self, agent: TokenId, now: Instant) -> Result<()> {
        if self.most == 0 {
            return Ok(());
        }
        let is_recent = |at: &Instant| (0..WINDOW_SECONDS).contains(&(now.0 - at.0));
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        recent.retain(|_, calls| calls.back().is_some_and(is_recent));
        let calls = recent.entry(agent).or_default();
        while calls.pop_front_if(|at| !is_recent(at)).is_some() {}
        if let Some(first) = calls.front().filter(|_| calls.len() >= self.most) {
            let seconds = usize::try_from(first.0 + WINDOW_SECONDS - now.0).unwrap_or(1);
            let message = format!(
                "One agent may make {} writing calls a minute, so this one changed nothing. If it is not a loop, retry in {}.",
                grouped(self.most),
                counted(seconds, "second")
            );
            return Err(Error { retry_after: Some(seconds), ..Code::RateLimited.because(message) });
        }
        calls.push_back(now);
        Ok(())
    }
}
