//! Agents' tokens.

use super::{Auth, Caller, new_account::checked_name};
use crate::{
    plan::{Person, Result, Role, UserId, limits},
    server::db::{
        self,
        secrets::{Grant, Kind},
    },
    wire::{Issued, NewToken, Token},
};

const TOKENS_FOR_A_PERSON: usize = 100;

impl Auth {
    pub async fn tokens_of(&self, user: UserId) -> Result<Vec<Token>> {
        db::secrets::tokens_of(&mut *self.db.reader().await?, user).await
    }

    pub async fn make_own_token(&self, caller: &Caller, token: NewToken) -> Result<Issued> {
        self.check_still_signed_in(caller).await?;
        self.make_token(&caller.person, token).await
    }

    /// A viewer's token is read-only for good, so that it gains nothing unseen if their role is raised.
    pub async fn make_token(&self, owner: &Person, token: NewToken) -> Result<Issued> {
        let name = checked_name(&token.name)?;
        let role = if token.read_only { Role::Viewer } else { owner.role.min(Role::Editor) };
        let mut transaction = self.db.writer().await?;
        let held = db::secrets::tokens_of(&mut transaction, owner.id).await?.len();
        limits::check_count("tokens", held + 1, TOKENS_FOR_A_PERSON, "tokens for one person")?;
        let grant = Grant { name: &name, role, ..Grant::of(Kind::Token, Some(owner.id)) };
        let issued = db::secrets::issue(&mut transaction, grant, self.clock.now()).await?;
        transaction.commit().await?;
        Ok(issued)
    }
}
