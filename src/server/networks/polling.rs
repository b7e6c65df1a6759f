//! Waiting for a network to process an upload.

use std::time::Duration;

use super::Failure;

const PROCESSING_DEADLINE: Duration = Duration::from_secs(15 * 60);

/// Between two questions about an upload that is being processed: briefly at first, and not for ever.
pub struct Polling {
    waited: Duration,
}

impl Polling {
    pub fn new() -> Self {
        Self { waited: Duration::ZERO }
    }

    pub async fn pause(&mut self, host: &str) -> Result<(), Failure> {
        self.pause_as_asked(host, None).await
    }

    /// The pauses grow long, since every question counts against a quota.
    pub async fn pause_as_asked(&mut self, host: &str, seconds: Option<u64>) -> Result<(), Failure> {
        if self.waited > PROCESSING_DEADLINE {
            return Err(Failure::later(format!("{host} is taking too long to process a file.")));
        }
        let pause = seconds.map_or(self.waited / 2, Duration::from_secs);
        let pause = pause.clamp(Duration::from_millis(250), Duration::from_secs(60));
        self.waited += pause;
        tokio::time::sleep(pause).await;
        Ok(())
    }
}
