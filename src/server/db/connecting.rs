//! What is kept on the way to a connection: the team's apps, and unfinished attempts. Both come encrypted.

use super::{Connection, sql};
use crate::{
    plan::{AccountKey, Instant, Result, TokenId},
    wire::connecting::TeamApp,
};

pub async fn app(db: &mut Connection, app: TeamApp) -> Result<Option<Vec<u8>>> {
    let query = sql::query_scalar("SELECT credentials FROM network_apps WHERE name = $1");
    Ok(query.bind(app.key()).brief().fetch_optional(db).await?)
}

pub async fn save_app(db: &mut Connection, app: TeamApp, credentials: Vec<u8>) -> Result<()> {
    let upsert = sql::query(
        "INSERT INTO network_apps (name, credentials) VALUES ($1, $2)
         ON CONFLICT (name) DO UPDATE SET credentials = excluded.credentials",
    );
    Ok(upsert.bind(app.key()).bind(credentials).execute(db).await?)
}

pub async fn attempt(
    db: &mut Connection,
    sign_in: TokenId,
    account: AccountKey,
    now: Instant,
) -> Result<Option<Vec<u8>>> {
    let query = sql::query_scalar(
        "SELECT attempt FROM connection_attempts WHERE sign_in = $1 AND account = $2 AND expires_at > $3",
    );
    Ok(query
        .bind(sign_in.to_string())
        .bind(account.to_string())
        .bind(now.0)
        .brief()
        .fetch_optional(db)
        .await?)
}

pub async fn save_attempt(
    db: &mut Connection,
    sign_in: TokenId,
    account: AccountKey,
    attempt: Vec<u8>,
    expires_at: Instant,
) -> Result<()> {
    let upsert = sql::query(
        "INSERT INTO connection_attempts (sign_in, account, attempt, expires_at) VALUES ($1, $2, $3, $4)
         ON CONFLICT (sign_in, account) DO UPDATE SET attempt = excluded.attempt, expires_at = excluded.expires_at",
    );
    Ok(upsert
        .bind(sign_in.to_string())
        .bind(account.to_string())
        .bind(attempt)
        .bind(expires_at.0)
        .execute(db)
        .await?)
}

/// Those that have expired go with it.
pub async fn remove_attempt(
    db: &mut Connection,
    sign_in: TokenId,
    account: AccountKey,
    now: Instant,
) -> Result<()> {
    let delete = sql::query(
        "DELETE FROM connection_attempts WHERE (sign_in = $1 AND account = $2) OR expires_at <= $3",
    );
    Ok(delete.bind(sign_in.to_string()).bind(account.to_string()).bind(now.0).execute(db).await?)
}
