//! Whom a request comes from.

use std::sync::Arc;

use crate::plan::{Actor, Channel, Instant, Person, Role, Team, TokenId};

#[derive(Clone)]
pub struct Caller {
    pub person: Person,
    /// The person's role, or less if their token allows less.
    pub role: Role,
    pub secret: TokenId,
    pub expires_at: Instant,
    pub token_name: Option<String>,
    pub team: Arc<Team>,
}

impl Caller {
    pub fn actor(&self, channel: Channel) -> Actor {
        let token_id = self.token_name.is_some().then_some(self.secret);
        Actor { token: self.token_name.clone(), token_id, ..Actor::of(&self.person, channel) }
    }
}
