//! People's accounts.

use super::{Connection, convert::id_from, sql};
use crate::{
    plan::{Person, Result, Role, UserId},
    server::fault,
};

pub fn role_from(key: &str) -> Result<Role> {
    Role::from_key(key).ok_or_else(|| fault("the database holds an unknown role"))
}

pub async fn any(db: &mut Connection) -> Result<bool> {
    Ok(sql::query("SELECT id FROM users LIMIT 1").fetch_optional(db).await?.is_some())
}

/// The person, and the hash of their password.
pub async fn by_email(db: &mut Connection, email: &str) -> Result<Option<(Person, String)>> {
    let row: Option<(String, String, String, String)> =
        sql::query_as("SELECT id, name, role, password_hash FROM users WHERE email = $1")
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
    sql::query("INSERT INTO users (id, email, name, role, password_hash) VALUES ($1, $2, $3, $4, $5)")
        .bind(person.id.to_string())
        .bind(&person.email)
        .bind(&person.name)
        .bind(person.role.key())
        .bind(password_hash)
        .execute(&mut *db)
        .await?;
    revise_team(db).await
}

pub async fn all(db: &mut Connection) -> Result<Vec<Person>> {
    let rows: Vec<(String, String, String, String)> =
        sql::query_as("SELECT id, name, email, role FROM users").fetch_all(db).await?;
    let people = rows.into_iter().map(|(id, name, email, role)| {
        Ok(Person { id: id_from(&id)?, name, email, role: role_from(&role)? })
    });
    let mut people = people.collect::<Result<Vec<_>>>()?;
    people.sort_by_cached_key(|person| (person.name.to_lowercase(), person.id));
    Ok(people)
}

pub async fn update(db: &mut Connection, person: &Person) -> Result<()> {
    let update = sql::query("UPDATE users SET name = $1, role = $2 WHERE id = $3");
    update.bind(&person.name).bind(person.role.key()).bind(person.id.to_string()).execute(&mut *db).await?;
    revise_team(db).await
}

/// Their secrets go with them.
pub async fn remove(db: &mut Connection, user: UserId) -> Result<()> {
    sql::query("DELETE FROM users WHERE id = $1").bind(user.to_string()).execute(&mut *db).await?;
    revise_team(db).await
}

/// A team lists its people.
async fn revise_team(db: &mut Connection) -> Result<()> {
    super::counters::revise_team(db).await?;
    count_access_change(db).await
}

pub async fn set_password(db: &mut Connection, user: UserId, password_hash: &str) -> Result<()> {
    let update = sql::query("UPDATE users SET password_hash = $1 WHERE id = $2");
    update.bind(password_hash).bind(user.to_string()).execute(db).await?;
    count_access_change(db).await
}

/// Tells open streams to check their sign-in again. The count jumps to the time in milliseconds, so that a restore can
/// tell which of two databases has the later accounts, even if both have changed.
pub(super) async fn count_access_change(db: &mut Connection) -> Result<()> {
    let update = sql::query(
        "UPDATE counters SET revocations = CASE WHEN revocations < $1 THEN $1 ELSE revocations + 1 END",
    );
    Ok(update.bind(jiff::Timestamp::now().as_millisecond()).execute(db).await?)
}
