//! The service's state, and finding the caller that a secret stands for.

use std::sync::Arc;

use super::{Caller, guesses::Guesses, token_uses::TokenUses};
use crate::{
    plan::{Code, Error, Result},
    server::{
        Clock,
        db::{self, Database, secrets::Kind},
    },
};

#[derive(Clone)]
pub struct Auth {
    pub(super) db: Database,
    pub(super) clock: Clock,
    pub(super) guesses: Arc<Guesses>,
    token_uses: Arc<TokenUses>,
}

impl Auth {
    pub fn new(db: &Database, clock: &Clock) -> Self {
        Self { db: db.clone(), clock: clock.clone(), guesses: Arc::default(), token_uses: Arc::default() }
    }

    pub async fn signed_in_caller(&self, secret: &str) -> Result<Caller> {
        self.caller(Kind::SignIn, secret).await
    }

    pub async fn token_caller(&self, secret: &str) -> Result<Caller> {
        self.caller(Kind::Token, secret).await
    }

    async fn caller(&self, kind: Kind, secret: &str) -> Result<Caller> {
        let refusal = || match kind {
            Kind::Token => {
                Code::SignedOut.because("This token is unknown or revoked. Make one in the settings.")
            }
            _ => Error::signed_out(),
        };
        let db = &mut *self.db.reader().await?;
        let held = db::secrets::find(db, kind, secret, self.clock.now()).await?.ok_or_else(refusal)?;
        let person = held.owner.ok_or_else(refusal)?;
        tracing::Span::current().record("user", tracing::field::display(person.id));
        if kind == Kind::Token {
            self.token_uses.note(&self.db, held.id, self.clock.now());
        }
        Ok(Caller {
            role: person.role.min(held.role),
            person,
            secret: held.id,
            expires_at: held.expires_at,
            token_name: (kind == Kind::Token).then_some(held.name),
            team: self.db.team_at(db, held.team_revision).await?,
        })
    }

    /// A caller is looked up before their request's body is read, and a body can be held back.
    pub(super) async fn check_still_signed_in(&self, caller: &Caller) -> Result<()> {
        let exists = db::secrets::exists(&mut *self.db.reader().await?, caller.secret).await?;
        if exists { Ok(()) } else { Err(Error::signed_out()) }
    }
}
