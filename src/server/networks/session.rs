//! The means to call a network as one account.

use super::Credentials;
use crate::server::{Clock, outbound::Outbound};

pub struct Session {
    pub outbound: Outbound,
    pub clock: Clock,
    pub credentials: Credentials,
}
