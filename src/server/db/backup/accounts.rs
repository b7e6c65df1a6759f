//! A restore takes the plan back in time, but not who may see it.

use std::path::Path;

use anyhow::Context;

use super::super::{failures::Failure, pool::Pool, sql};

pub enum Accounts {
    /// They are later than those that were there, or those were another team's.
    AsInBackup,
    AsNow,
    /// The people are as now, but their secrets could not be read, so all have ended.
    WithoutSecrets,
    Unreadable,
}

/// For the same team, which has a person in common or the same first command: how much later the replaced accounts are.
/// No index of the replaced database is trusted, since it may be damaged.
const HOW_MUCH_LATER: &str = "SELECT later.revocations - backup.revocations FROM main.counters backup, replaced.counters later
    WHERE CASE WHEN EXISTS (SELECT 1 FROM replaced.users NOT INDEXED WHERE id IN (SELECT id FROM main.users)) THEN 1
        ELSE (SELECT id FROM main.commands WHERE position = 1) = (SELECT id FROM replaced.commands WHERE position = 1) END";

const TAKE_PEOPLE: [&str; 6] = [
    "BEGIN",
    "DELETE FROM main.secrets",
    "DELETE FROM main.users",
    "INSERT INTO main.users (id, email, name, role, password_hash)
     SELECT id, email, name, role, password_hash FROM replaced.users NOT INDEXED",
    "UPDATE main.counters SET revocations = (SELECT revocations FROM replaced.counters)",
    "COMMIT",
];

const ADD_SECRETS: &str = "INSERT OR IGNORE INTO main.secrets (hash, id, kind, user_id, issuer, name, role, made_at, expires_at)
    SELECT hash, id, kind, user_id, issuer, name, role, made_at, expires_at FROM replaced.secrets NOT INDEXED
    WHERE (user_id IS NULL OR user_id IN (SELECT id FROM main.users)) AND (issuer IS NULL OR issuer IN (SELECT id FROM main.users))";

/// What is replaced may be of the first format, which lacks the column.
const HAS_USES: &str = "SELECT 1 FROM pragma_table_info('secrets', 'replaced') WHERE name = 'used_at'";
const TAKE_USES: &str =
    "UPDATE main.secrets AS kept SET used_at = later.used_at FROM replaced.secrets AS later NOT INDEXED
    WHERE later.hash = kept.hash AND later.used_at > COALESCE(kept.used_at, 0)";

/// Gives `restored` the people and secrets of the SQLite file `replaced`, unless its own are later.
pub async fn keep(restored: &Pool, replaced: &Path) -> anyhow::Result<Accounts> {
    let path = replaced.to_str().context("the path is not valid Unicode")?;
    let mut reached = Accounts::Unreadable;
    let taken = take_over(restored, path, &mut reached).await;
    // This fails only where the file could not even be attached.
    let _ = sql::query("DETACH replaced").execute(&mut *restored.acquire().await?).await;
    match taken {
        Err(error) if !error.is_damage() => {
            Err(error).context("cannot keep the accounts as they are now; --old-accounts takes the backup's")
        }
        _ => Ok(reached),
    }
}

/// Notes in `reached` how far it has come, since damage may stop it.
async fn take_over(restored: &Pool, replaced: &str, reached: &mut Accounts) -> Result<(), Failure> {
    let db = &mut *restored.acquire().await?;
    sql::query("ATTACH $1 AS replaced").bind(replaced).execute(db).await?;
    if sql::query("SELECT 1 FROM replaced.sqlite_schema WHERE name = 'secrets'")
        .fetch_optional(db)
        .await?
        .is_none()
    {
        return Ok(());
    }
    let Some(later_by @ 0..) = sql::query_scalar::<i64>(HOW_MUCH_LATER).fetch_optional(db).await? else {
        *reached = Accounts::AsInBackup;
        return Ok(());
    };
    if later_by > 0 {
        for statement in TAKE_PEOPLE {
            sql::query(statement).execute(db).await?;
        }
        *reached = Accounts::WithoutSecrets;
    }
    sql::query(ADD_SECRETS).execute(db).await?;
    *reached = Accounts::AsNow;
    if sql::query(HAS_USES).fetch_optional(db).await?.is_some() {
        sql::query(TAKE_USES).execute(db).await?;
    }
    Ok(())
}
