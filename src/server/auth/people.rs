//! Managing the team: invitations, roles and removal, and a person's own name, password and sign-ins.

use super::{
    Auth, Caller,
    guesses::Source,
    new_account::{NewAccount, checked_name},
    passwords,
};
use crate::{
    plan::{Code, Error, Person, Result, Role, TokenId, UserId, limits},
    server::db::{
        self, Transaction,
        secrets::{Grant, Kind},
    },
    wire::{Invitation, Issued, Join, PasswordChange},
};

const OPEN_INVITATIONS: usize = 200;

async fn member(db: &mut db::Connection, id: UserId) -> Result<Person> {
    let person = db::users::all(db).await?.into_iter().find(|person| person.id == id);
    person.ok_or_else(|| Code::NotFound.because("That person is not in the team."))
}

/// Refuses for the last admin. Links that an admin handed out end with their role.
async fn end_admin_role(db: &mut db::Connection, id: UserId) -> Result<()> {
    if !db::users::all(db).await?.iter().any(|person| person.role == Role::Admin && person.id != id) {
        return Err(Code::Forbidden.because("The team needs an admin. Make somebody else one first."));
    }
    db::secrets::revoke_issued_by(db, id).await
}

impl Auth {
    /// Checks the role again inside the transaction, so that two admins cannot remove each other at once.
    async fn admin_writer(&self, caller: &Caller) -> Result<Transaction> {
        caller.role.require(Role::Admin)?;
        self.check_still_signed_in(caller).await?;
        let mut transaction = self.db.writer().await?;
        member(&mut transaction, caller.person.id)
            .await
            .map_err(|_| Error::signed_out())?
            .role
            .require(Role::Admin)?;
        Ok(transaction)
    }

    pub async fn invitations(&self, caller: &Caller) -> Result<Vec<Invitation>> {
        caller.role.require(Role::Admin)?;
        db::secrets::invitations(&mut *self.db.reader().await?, self.clock.now()).await
    }

    /// The path of a single-use link. `name` only reminds the admins whom it is for.
    pub async fn invite(&self, caller: &Caller, name: &str, role: Role) -> Result<Issued> {
        let mut transaction = self.admin_writer(caller).await?;
        let (name, now) = (checked_name(name)?, self.clock.now());
        let open = db::secrets::invitations(&mut transaction, now).await?.len();
        limits::check_count("invitations", open + 1, OPEN_INVITATIONS, "open invitations")?;
        let grant =
            Grant { name: &name, role, issuer: Some(caller.person.id), ..Grant::of(Kind::Invitation, None) };
        let Issued { id, secret } = db::secrets::issue(&mut transaction, grant, now).await?;
        transaction.commit().await?;
        Ok(Issued { id, secret: format!("/join#{secret}") })
    }

    pub async fn withdraw_invitation(&self, caller: &Caller, id: TokenId) -> Result<()> {
        let mut transaction = self.admin_writer(caller).await?;
        db::secrets::revoke_invitation(&mut transaction, id).await?;
        self.db.commit_and_announce(transaction).await
    }

    /// Returns the secret of the new person's sign-in.
    pub async fn join(&self, join: Join) -> Result<String> {
        let role = self.held_link(&mut *self.db.reader().await?, Kind::Invitation, &join.secret).await?.role;
        let account = NewAccount::checked(&join.name, &join.email, role, join.password).await?;
        let mut transaction = self.db.writer().await?;
        let invitation = self.held_link(&mut transaction, Kind::Invitation, &join.secret).await?;
        db::secrets::revoke_invitation(&mut transaction, invitation.id).await?;
        let id = account.insert(&mut transaction).await?;
        let secret = self.start_sign_in(&mut transaction, id).await?;
        self.db.commit_and_announce(transaction).await.map(|()| secret)
    }

    pub async fn set_role(&self, caller: &Caller, id: UserId, role: Role) -> Result<()> {
        let mut transaction = self.admin_writer(caller).await?;
        let person = member(&mut transaction, id).await?;
        if role < Role::Admin {
            end_admin_role(&mut transaction, id).await?;
        }
        db::users::update(&mut transaction, &Person { role, ..person }).await?;
        self.db.commit_and_announce(transaction).await
    }

    /// Ends their sign-ins, tokens, streams and own connections. Their posts stay, and the log keeps their name.
    pub async fn remove_person(&self, caller: &Caller, id: UserId) -> Result<()> {
        let mut transaction = self.admin_writer(caller).await?;
        member(&mut transaction, id).await?;
        end_admin_role(&mut transaction, id).await?;
        db::users::remove(&mut transaction, id).await?;
        db::connections::remove_owned_by(&mut transaction, id, self.clock.now()).await?;
        self.db.commit_and_announce(transaction).await
    }

    pub async fn reset_link_from(&self, caller: &Caller, id: UserId) -> Result<String> {
        let mut transaction = self.admin_writer(caller).await?;
        member(&mut transaction, id).await?;
        let grant = Grant { issuer: Some(caller.person.id), ..Grant::of(Kind::PasswordReset, Some(id)) };
        self.issue_link(transaction, "reset", grant).await
    }

    pub async fn rename(&self, caller: &Caller, name: &str) -> Result<()> {
        let (name, mut transaction) = (checked_name(name)?, self.db.writer().await?);
        let person = member(&mut transaction, caller.person.id).await?;
        db::users::update(&mut transaction, &Person { name, ..person }).await?;
        self.db.commit_and_announce(transaction).await
    }

    /// Also ends the person's other sign-ins.
    pub async fn change_password(&self, caller: &Caller, change: PasswordChange) -> Result<()> {
        if self.check_password(&caller.person.email, change.current, Source::Known).await?.is_none() {
            return Err(Error::invalid("current", "That is not your current password."));
        }
        let hash = passwords::hash(change.new, &caller.person).await?;
        let mut transaction = self.db.writer().await?;
        db::users::set_password(&mut transaction, caller.person.id, &hash).await?;
        db::secrets::revoke_all(&mut transaction, Kind::PasswordReset, Some(caller.person.id)).await?;
        db::secrets::revoke_other_sign_ins(&mut transaction, caller.person.id, caller.secret).await?;
        self.db.commit_and_announce(transaction).await
    }

    pub async fn end_other_sign_ins(&self, caller: &Caller) -> Result<()> {
        let mut transaction = self.db.writer().await?;
        db::secrets::revoke_other_sign_ins(&mut transaction, caller.person.id, caller.secret).await?;
        self.db.commit_and_announce(transaction).await
    }
}
