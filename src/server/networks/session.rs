//! The means to call a network as one account.

use super::{Credentials, LinkedinVersion};
use crate::server::{Clock, outbound::Outbound};

pub struct Session {
    pub outbound: Outbound,
    pub clock: Clock,
    pub linkedin_version: LinkedinVersion,
    pub credentials: Credentials,
}

impl Session {
    pub fn with(&self, credentials: Credentials) -> Self {
        Self { outbound: self.outbound.clone(), clock: self.clock.clone(), credentials, ..*self }
    }
}
