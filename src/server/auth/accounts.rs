//! Making accounts and setting passwords, directly or by a single-use link.

use super::{Auth, NewAccount, new_account::plain_email, passwords};
use crate::{
    plan::{Code, Error, Person, Result, Role, UserId},
    server::db::{
        self,
        secrets::{Grant, Held, Kind},
    },
    wire::{LinkCheck, LinkFacts, LinkKind, PasswordReset},
};

impl Auth {
    pub async fn add_account(&self, account: NewAccount) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        account.insert(&mut transaction).await?;
        Ok(transaction.commit().await?)
    }

    pub async fn person(&self, email: &str) -> Result<Person> {
        let account = db::users::by_email(&mut *self.db.reader().await?, &plain_email(email)).await?;
        account
            .map(|(person, _)| person)
            .ok_or_else(|| Code::NotFound.because(format!("{email} has no account.")))
    }

    pub async fn has_accounts(&self) -> Result<bool> {
        db::users::any(&mut *self.db.reader().await?).await
    }

    /// The path of a link that makes the first account, while there is none.
    pub async fn setup_link(&self) -> Result<Option<String>> {
        if self.has_accounts().await? {
            return Ok(None);
        }
        self.issue_link(self.db.writer().await?, "setup", Grant::of(Kind::Setup, None)).await.map(Some)
    }

    pub async fn password_reset_link(&self, user: UserId) -> Result<String> {
        self.issue_link(self.db.writer().await?, "reset", Grant::of(Kind::PasswordReset, Some(user))).await
    }

    /// Replaces any earlier link of its kind. The secret is in the fragment, which reaches no access log.
    pub(super) async fn issue_link(
        &self,
        mut transaction: db::Transaction,
        page: &str,
        grant: Grant<'_>,
    ) -> Result<String> {
        db::secrets::revoke_all(&mut transaction, grant.kind, grant.user).await?;
        let secret = db::secrets::issue(&mut transaction, grant, self.clock.now()).await?.secret;
        transaction.commit().await?;
        Ok(format!("/{page}#{secret}"))
    }

    pub(super) async fn held_link(&self, db: &mut db::Connection, kind: Kind, secret: &str) -> Result<Held> {
        let remedy = match kind {
            Kind::Setup => "If nobody has an account yet, restart the server to get a new one.",
            _ => "Ask an admin for a new one.",
        };
        let held = db::secrets::find(db, kind, secret, self.clock.now()).await?;
        held.ok_or_else(|| Code::Forbidden.because(format!("This link has expired or been used. {remedy}")))
    }

    /// Refuses a link that no longer works, before anybody fills in its form.
    pub async fn check_link(&self, LinkCheck { kind, secret }: LinkCheck) -> Result<LinkFacts> {
        let kind = match kind {
            LinkKind::Setup => Kind::Setup,
            LinkKind::Invitation => Kind::Invitation,
            LinkKind::PasswordReset => Kind::PasswordReset,
        };
        let db = &mut *self.db.reader().await?;
        let Some(person) = self.held_link(db, kind, &secret).await?.owner else {
            return Ok(LinkFacts::default());
        };
        Ok(LinkFacts {
            tokens: db::secrets::tokens_of(db, person.id)
                .await?
                .into_iter()
                .map(|token| token.name)
                .collect(),
            has_feed: db::secrets::made_at(db, Kind::Feed, person.id).await?.is_some(),
            account: Some(person),
        })
    }

    /// Refuses a set-up link that no longer works.
    pub async fn check_setup_link(&self, secret: &str) -> Result<()> {
        self.held_link(&mut *self.db.reader().await?, Kind::Setup, secret).await?;
        Ok(())
    }

    /// Uses up the set-up link. Returns the person, and the secret of their sign-in.
    pub async fn add_first_admin(
        &self,
        link: &str,
        name: &str,
        email: &str,
        password: String,
    ) -> Result<(Person, String)> {
        let account = NewAccount::checked(name, email, Role::Admin, password).await?;
        let mut transaction = self.db.writer().await?;
        self.held_link(&mut transaction, Kind::Setup, link).await?;
        account.insert(&mut transaction).await?;
        let secret = self.start_sign_in(&mut transaction, account.person.id).await?;
        transaction.commit().await?;
        Ok((account.person, secret))
    }

    /// Ends all that somebody with the old password could have made, and returns the secret of a new sign-in.
    pub async fn reset_password(&self, reset: PasswordReset) -> Result<String> {
        let held = self.held_link(&mut *self.db.reader().await?, Kind::PasswordReset, &reset.secret).await?;
        let person = held.owner.ok_or_else(Error::signed_out)?;
        let password_hash = passwords::hash(reset.password, &person).await?;

        let mut transaction = self.db.writer().await?;
        self.held_link(&mut transaction, Kind::PasswordReset, &reset.secret).await?;
        db::users::set_password(&mut transaction, person.id, &password_hash).await?;
        db::secrets::revoke_everything(&mut transaction, person.id).await?;
        let secret = self.start_sign_in(&mut transaction, person.id).await?;
        self.db.commit_and_announce(transaction).await?;
        self.guesses.forget(&person.email);
        Ok(secret)
    }
}
