//! Who is calling: accounts, passwords, sign-ins, tokens and links.

mod accounts;
mod guesses;
mod passwords;
mod people;
mod tokens;

use std::{net::IpAddr, sync::Arc};

pub use accounts::NewAccount;
pub use guesses::Guesses;
use guesses::Source;
pub use tokens::TokenUses;

use super::{
    App,
    db::{
        self,
        secrets::{Grant, Kind},
    },
    turns::PASSWORDS,
};
use crate::plan::{
    Actor, Channel, Code, Error, Instant, Person, Result, Role, Team, TokenId, UserId, limits, wire::SignIn,
};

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

impl App {
    pub(super) async fn caller(&self, kind: Kind, secret: &str) -> Result<Caller> {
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
            self.note_use(held.id);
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
        exists.then_some(()).ok_or_else(Error::signed_out)
    }

    /// The person and their password's hash, if the password is theirs. An unknown email takes as long.
    async fn check_password(
        &self,
        email: &str,
        password: String,
        source: Source,
    ) -> Result<Option<(Person, String)>> {
        limits::check_text("email", email, accounts::LONGEST_EMAIL)?;
        // Only those being checked count before their answer, so an office can sign in all at once.
        let turn = PASSWORDS.take().await?;
        let guess = self.guesses.count(email, &password, source, self.clock.now())?;
        let account = db::users::by_email(&mut *self.db.reader().await?, email).await?;
        if !passwords::verify(password, account.as_ref().map(|(_, hash)| hash.clone()), &turn).await? {
            return Ok(None);
        }
        self.guesses.forgive(guess);
        Ok(account)
    }

    /// Returns the secret for the cookie.
    pub(super) async fn sign_in(
        &self,
        attempt: SignIn,
        address: IpAddr,
        browser: Option<&str>,
    ) -> Result<String> {
        let email = accounts::plain_email(&attempt.email);
        let wrong = || Code::SignedOut.because("That email and password do not match an account.");
        let is_known = self.last_user_of(browser).await?.is_some_and(|person| person.email == email);
        let source = if is_known { Source::Known } else { Source::Stranger(address) };
        // What was typed as the email is not logged, since it is sometimes a password.
        let checked = self.check_password(&email, attempt.password, source).await;
        let (person, hash) = checked.and_then(|account| account.ok_or_else(wrong)).inspect_err(|error| {
            tracing::warn!(%address, code = ?error.code, "sign-in refused");
        })?;

        let mut transaction = self.db.writer().await?;
        // The password may have been reset while this one was being checked.
        if db::users::by_email(&mut transaction, &email).await?.map(|(_, hash)| hash) != Some(hash) {
            return Err(wrong());
        }
        let secret = self.start_sign_in(&mut transaction, person.id).await?;
        transaction.commit().await?;
        tracing::info!(%address, user = %person.id, email = person.email, "signed in");
        Ok(secret)
    }

    async fn last_user_of(&self, browser: Option<&str>) -> Result<Option<Person>> {
        let Some(secret) = browser else { return Ok(None) };
        let held =
            db::secrets::find(&mut *self.db.reader().await?, Kind::Browser, secret, self.clock.now()).await?;
        Ok(held.and_then(|held| held.owner))
    }

    /// A secret for the browser that has just signed in, unless the one that it has will do.
    pub(super) async fn remember_browser(
        &self,
        sign_in: &str,
        browser: Option<&str>,
    ) -> Result<Option<String>> {
        let user = self.caller(Kind::SignIn, sign_in).await?.person.id;
        if self.last_user_of(browser).await?.is_some_and(|person| person.id == user) {
            return Ok(None);
        }
        let (grant, mut transaction) = (Grant::of(Kind::Browser, Some(user)), self.db.writer().await?);
        let secret = db::secrets::issue(&mut transaction, grant, self.clock.now()).await?.secret;
        transaction.commit().await?;
        Ok(Some(secret))
    }

    async fn start_sign_in(&self, db: &mut db::Connection, user: UserId) -> Result<String> {
        Ok(db::secrets::issue(db, Grant::of(Kind::SignIn, Some(user)), self.clock.now()).await?.secret)
    }

    /// Ends one of a person's sign-ins or tokens.
    pub(super) async fn revoke(&self, user: UserId, secret: TokenId) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        db::secrets::revoke(&mut transaction, user, secret).await?;
        self.finish(transaction).await
    }
}
