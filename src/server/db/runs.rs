//! Agents' runs: their commands with no long pause between them.

use super::{
    Connection,
    convert::{id_from, to_json},
    log::UNDONE,
    sql,
    sql::QueryBuilder,
};
use crate::{
    plan::{Actor, Code, Instant, PostId, Result, command::RunId},
    wire::Run,
};

const PAUSE_SECONDS: i64 = 90;

/// Adds the agent's command at `position` to its run, or starts one.
pub async fn extend(db: &mut Connection, actor: &Actor, position: i64, now: Instant) -> Result<()> {
    let actor = to_json(actor)?;
    let update = sql::query(
        "UPDATE runs SET last_position = $1, last_at = $2, commands = commands + 1
         WHERE position = (SELECT MAX(position) FROM runs WHERE actor = $3) AND closed IS NULL AND last_at >= $4
         RETURNING position",
    );
    let update = update.bind(position).bind(now.0).bind(&actor).bind(now.plus(-PAUSE_SECONDS).0);
    if update.brief().fetch_optional(&mut *db).await?.is_none() {
        let insert = sql::query(
            "INSERT INTO runs (position, last_position, last_at, actor, commands) VALUES ($1, $1, $2, $3, 1)",
        );
        insert.bind(position).bind(now.0).bind(actor).brief().execute(db).await?;
    }
    Ok(())
}

/// Whether it was still open.
pub async fn close(db: &mut Connection, run: RunId, position: i64) -> Result<bool> {
    let update =
        sql::query("UPDATE runs SET closed = $1 WHERE position = $2 AND closed IS NULL RETURNING position");
    Ok(update.bind(position).bind(run).fetch_optional(db).await?.is_some())
}

pub async fn find(db: &mut Connection, id: RunId) -> Result<Run> {
    let mut sql = QueryBuilder::new(format!(
        "SELECT commands, closed, (
             SELECT COUNT(*) FROM commands c WHERE c.actor = r.actor AND c.position IN (
                 {UNDONE} AND u.undone >= r.position AND u.undone <= r.last_position
             )
         ) FROM runs r WHERE position = "
    ));
    let row: Option<(i64, Option<i64>, i64)> = sql.push_bind(id).build_query_as().fetch_optional(db).await?;
    let (commands, closed, undone) = row.ok_or_else(|| Code::NotFound.because("There is no such run."))?;
    let count = |number: i64| number.try_into().unwrap_or_default();
    Ok(Run { id, commands: count(commands), undone: count(undone), is_closed: closed.is_some() })
}

const COMMANDS: &str =
    "FROM runs r JOIN commands c ON c.position >= r.position AND c.position <= r.last_position
    AND c.tool IS NOT NULL AND c.actor = r.actor";

/// The positions of its commands, in order.
pub async fn positions(db: &mut Connection, run: RunId) -> Result<Vec<i64>> {
    let mut sql = QueryBuilder::new(format!("SELECT c.position {COMMANDS} WHERE r.position = "));
    Ok(sql.push_bind(run).push(" ORDER BY c.position").build_query_scalar().fetch_all(db).await?)
}

/// Those that it changed last. The mark on any other is a later run's.
pub async fn posts(db: &mut Connection, run: RunId) -> Result<Vec<PostId>> {
    let mut sql = QueryBuilder::new(format!(
        "SELECT DISTINCT post {COMMANDS} JOIN changes ours ON ours.position = c.position WHERE NOT EXISTS (
             SELECT 1 FROM changes later JOIN commands other ON other.position = later.position
             WHERE later.post = ours.post AND later.revision > ours.revision AND other.tool IS NOT NULL
         ) AND r.position = "
    ));
    let ids: Vec<String> = sql.push_bind(run).build_query_scalar().fetch_all(db).await?;
    ids.iter().map(|id| id_from(id)).collect()
}
