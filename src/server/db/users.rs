//! People's accounts.

use super::{Connection, id_from};
use crate::{
    plan::{Person, Result, Role, UserId},
    server::fault,
};

pub fn role_from(key: &str) -> Result<Role> {
    Role::from_key(key).ok_or_else(|| fault("the database holds an unknown role"))
}

pub async fn any(db: &mut Connection) -> Result<bool> {
    Ok(sqlx::query("SELECT id FROM users LIMIT 1").fetch_optional(db).await?.is_some())
}

/// The person, and the hash of their password.
pub async fn by_email(db: &mut Connection, email: &str) -> Result<Option<(Person, String)>> {
    let row: Option<(String, String, String, String)> =
        sqlx::query_as("SELECT id, name, role, password_hash FROM users WHERE email = $1")
            .bind(email)
            .fetch_optional(db)
            .await?;
    let Some((id, name, role, password_hash)) = row else { return Ok(None) };
    Ok(Some((
        Person { id: id_from(&id)?, name, email: email.to_owned(), role: role_from(&role)? },
        password_hash,
    )))
}

pub async fn insert(db: &mut Connection, person: &Person, password_hash: &str) -> Result<()> {
    sqlx::query("INSERT INTO users (id, email, name, role, password_hash) VALUES ($1, $2, $3, $4, $5)")
        .bind(person.id.to_string())
        .bind(&person.email)
        .bind(&person.name)
        .bind(person.role.key())
        .bind(password_hash)
        .execute(db)
        .await?;
    Ok(())
}

pub async fn set_password(db: &mut Connection, user: UserId, password_hash: &str) -> Result<()> {
    let update = sqlx::query("UPDATE users SET password_hash = $1 WHERE id = $2");
    update.bind(password_hash).bind(user.to_string()).execute(db).await?;
    Ok(())
}
