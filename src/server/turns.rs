//! Work that takes much time or memory waits for a turn of its own kind, so that no kind can starve another.
//!
//! A turn is taken before anything is loaded for the work.

use tokio::sync::{Semaphore, SemaphorePermit};

use super::fault;
use crate::plan::Result;

pub static PASSWORDS: Turns = Turns::new(2);
/// A picture takes up to 240 MB while its thumbnail is made. PDFs share its turn.
pub static PICTURES: Turns = Turns::new(1);
/// Reading a video through, for its id.
pub static VIDEOS: Turns = Turns::new(1);
/// Storing or removing a part of a file. However many files are on their way, a save waits for one part.
pub static FILE_PARTS: Turns = Turns::new(1);
pub static DOWNLOADS: Turns = Turns::new(2);
pub static IMPORTS: Turns = Turns::new(1);
pub static EXPORTS: Turns = Turns::new(1);
pub static FEEDS: Turns = Turns::new(1);
pub static HISTORIES: Turns = Turns::new(1);
/// Searches for words. Together with the other kinds, they leave some of the database's readers free.
pub static SEARCHES: Turns = Turns::new(2);

pub struct Turns(Semaphore);

/// Lasts until it is dropped and its work has ended, even if the caller has hung up meanwhile.
#[derive(Clone)]
pub struct Turn(std::sync::Arc<SemaphorePermit<'static>>);

impl Turns {
    const fn new(at_once: usize) -> Self {
        Self(Semaphore::const_new(at_once))
    }

    pub async fn take(&'static self) -> Result<Turn> {
        Ok(Turn(self.0.acquire().await.map_err(fault)?.into()))
    }
}

impl Turn {
    /// Runs `work` off the request threads.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        let (permit, span) = (self.0.clone(), tracing::Span::current());
        let done = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            span.in_scope(work)
        });
        done.await.map_err(fault)
    }
}
