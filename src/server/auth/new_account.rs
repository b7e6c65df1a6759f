//! An account that is fit to be stored.

use super::passwords;
use crate::{
    plan::{Error, Person, Result, Role, UserId, limits},
    server::db::{self, secrets::Kind},
};

pub const LONGEST_EMAIL: usize = 254;

pub struct NewAccount {
    pub(super) person: Person,
    password_hash: String,
}

impl NewAccount {
    pub async fn checked(name: &str, email: &str, role: Role, password: String) -> Result<Self> {
        let (name, email) = (checked_name(name)?, checked_email(email)?);
        let person = Person { id: UserId::from_random(rand::random()), name, email, role };
        Ok(Self { password_hash: passwords::hash(password, &person).await?, person })
    }

    pub(super) async fn insert(&self, db: &mut db::Connection) -> Result<UserId> {
        if db::users::by_email(db, &self.person.email).await?.is_some() {
            return Err(Error::invalid("email", format!("{} already has an account.", self.person.email)));
        }
        db::users::insert(db, &self.person, &self.password_hash).await?;
        db::secrets::revoke_all(db, Kind::Setup, None).await.map(|()| self.person.id)
    }
}

pub fn plain_email(typed: &str) -> String {
    typed.trim().to_lowercase()
}

fn checked_email(typed: &str) -> Result<String> {
    let email = plain_email(typed);
    limits::check_text("email", &email, LONGEST_EMAIL)?;
    let has_both_parts =
        email.rsplit_once('@').is_some_and(|(name, host)| !name.is_empty() && !host.is_empty());
    if !has_both_parts || email.contains(|c: char| c.is_whitespace() || c.is_control()) {
        return Err(Error::invalid("email", "Give an email address, such as name@example.com."));
    }
    Ok(email)
}

pub fn checked_name(typed: &str) -> Result<String> {
    let name = typed.trim();
    limits::check_text("name", name, limits::NAME)?;
    if name.is_empty() || name.contains(char::is_control) {
        return Err(Error::invalid("name", "Give a name, on one line."));
    }
    Ok(name.to_owned())
}
