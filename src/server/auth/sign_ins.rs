//! Signing in with a password, and out.

use std::net::IpAddr;

use super::{
    Auth,
    guesses::Source,
    new_account::{LONGEST_EMAIL, plain_email},
    passwords,
};
use crate::{
    plan::{Code, Person, Result, TokenId, UserId, limits},
    server::{
        db::{
            self,
            secrets::{Grant, Kind},
        },
        turns::PASSWORDS,
    },
    wire::SignIn,
};

pub const SIGN_IN_SECONDS: i64 = Kind::SignIn.lifetime();
/// How long a browser is known to have signed in before.
pub const BROWSER_SECONDS: i64 = Kind::Browser.lifetime();

impl Auth {
    /// The person and their password's hash, if the password is theirs. An unknown email takes as long.
    pub(super) async fn check_password(
        &self,
        email: &str,
        password: String,
        source: Source,
    ) -> Result<Option<(Person, String)>> {
        limits::check_text("email", email, LONGEST_EMAIL)?;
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
    pub async fn sign_in(&self, attempt: SignIn, address: IpAddr, browser: Option<&str>) -> Result<String> {
        let email = plain_email(&attempt.email);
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
    pub async fn remember_browser(&self, sign_in: &str, browser: Option<&str>) -> Result<Option<String>> {
        let user = self.signed_in_caller(sign_in).await?.person.id;
        if self.last_user_of(browser).await?.is_some_and(|person| person.id == user) {
            return Ok(None);
        }
        let (grant, mut transaction) = (Grant::of(Kind::Browser, Some(user)), self.db.writer().await?);
        let secret = db::secrets::issue(&mut transaction, grant, self.clock.now()).await?.secret;
        transaction.commit().await?;
        Ok(Some(secret))
    }

    pub(super) async fn start_sign_in(&self, db: &mut db::Connection, user: UserId) -> Result<String> {
        Ok(db::secrets::issue(db, Grant::of(Kind::SignIn, Some(user)), self.clock.now()).await?.secret)
    }

    /// Ends one of a person's sign-ins or tokens.
    pub async fn revoke(&self, user: UserId, secret: TokenId) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        db::secrets::revoke(&mut transaction, user, secret).await?;
        self.db.commit_and_announce(transaction).await
    }
}
