//! The change log. A span `after..position` means the entries past `after`, up to and including `position`.

use std::{ops::Range, sync::Arc};

use serde::Deserialize;

use super::{
    Connection,
    convert::{from_json, id_from, integer, to_json},
    posts,
    sql::{self, QueryBuilder, ROWS_AT_ONCE},
};
use crate::{
    plan::{
        Actor, CommandId, Instant, Post, PostId, Result, Review, Revision,
        change::{Change, Diff},
        labels::LabelChanges,
    },
    server::fault,
    wire::Comment,
};

/// Selects the positions of the commands that are undone, and whose undo has not been taken back. More conditions
/// on `u.undone` can follow.
pub(super) const UNDONE: &str =
    "SELECT u.undone FROM undos u WHERE NOT EXISTS (SELECT 1 FROM undos redo WHERE redo.undone = u.position)";

pub struct Entry<'a> {
    pub position: i64,
    pub at: Instant,
    pub id: CommandId,
    pub tool: Option<&'a str>,
    pub actor: &'a Actor,
    pub fingerprint: Option<&'a str>,
    pub settings: Option<serde_json::Value>,
    pub changes: &'a [Change],
    pub undone: &'a [i64],
    pub part_of: Option<i64>,
}

pub async fn append(db: &mut Connection, entry: Entry<'_>) -> Result<()> {
    sql::query(
        "INSERT INTO commands (position, id, at, actor, tool, fingerprint, settings, part_of)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8)",
    )
    .bind(entry.position)
    .bind(entry.id.to_string())
    .bind(entry.at.0)
    .bind(to_json(entry.actor)?)
    .bind(entry.tool)
    .bind(entry.fingerprint)
    .bind(entry.settings.map(|settings| settings.to_string()))
    .bind(entry.part_of)
    .brief()
    .execute(&mut *db)
    .await?;

    let rows =
        entry.changes.iter().zip(0_i64..).map(|(change, step)| Ok((step, change, to_json(&change.diffs)?)));
    for rows in rows.collect::<Result<Vec<_>>>()?.chunks(ROWS_AT_ONCE) {
        let mut insert =
            QueryBuilder::new("INSERT INTO changes (position, step, post, revision, diffs, has_comment) ");
        insert.push_values(rows, |row, (step, change, diffs)| {
            row.push_bind(entry.position).push_bind(*step).push_bind(change.post.to_string());
            row.push_bind(i64::from(change.revision)).push_bind(diffs);
            row.push_bind(i64::from(change.comment().is_some()));
        });
        insert.build().brief_if(entry.changes.len() <= ROWS_AT_ONCE).execute(&mut *db).await?;
    }
    for undone in entry.undone {
        let insert = sql::query("INSERT INTO undos (position, undone) VALUES ($1, $2)");
        insert.bind(entry.position).bind(*undone).execute(&mut *db).await?;
    }
    Ok(())
}

pub async fn position_of(db: &mut Connection, command: CommandId) -> Result<Option<i64>> {
    let query = sql::query_scalar("SELECT position FROM commands WHERE id = $1");
    Ok(query.bind(command.to_string()).brief().fetch_optional(db).await?)
}

/// The later parts of a command, in order.
pub async fn parts_of(db: &mut Connection, whole: i64) -> Result<Vec<i64>> {
    let query = sql::query_scalar("SELECT position FROM commands WHERE part_of = $1 ORDER BY position");
    Ok(query.bind(whole).brief().fetch_all(db).await?)
}

/// How many posts the later parts of a command changed.
pub async fn count_changes_in_parts(db: &mut Connection, whole: i64) -> Result<usize> {
    let query = sql::query_scalar(
        "SELECT COUNT(*) FROM changes WHERE position IN (SELECT position FROM commands WHERE part_of = $1)",
    );
    let count: i64 = query.bind(whole).fetch_one(db).await?;
    Ok(count.try_into().unwrap_or_default())
}

pub async fn is_undone(db: &mut Connection, position: i64) -> Result<bool> {
    let mut sql = QueryBuilder::new(UNDONE);
    sql.push(" AND u.undone = ").push_bind(position).push(" LIMIT 1");
    Ok(sql.build().brief().fetch_optional(db).await?.is_some())
}

/// The commands that undid the one at `position`, and those that undid them.
pub async fn undos_of(db: &mut Connection, position: i64) -> Result<Vec<i64>> {
    let query = sql::query_scalar(
        "SELECT position FROM undos WHERE undone = $1
         UNION SELECT redo.position FROM undos u JOIN undos redo ON redo.undone = u.position WHERE u.undone = $1",
    );
    Ok(query.bind(position).brief().fetch_all(db).await?)
}

/// What commands did to the team's labels from position `from` on, in order.
pub async fn label_changes(db: &mut Connection, from: i64) -> Result<Vec<(i64, LabelChanges)>> {
    #[derive(Deserialize)]
    struct Difference {
        labels: Option<LabelChanges>,
    }

    let query = sql::query_as(
        "SELECT position, settings FROM commands WHERE settings IS NOT NULL AND position >= $1 ORDER BY position",
    );
    let rows: Vec<(i64, String)> = query.bind(from).fetch_all(db).await?;
    let mut changes = Vec::new();
    for (position, json) in rows {
        if let Some(labels) = from_json::<Difference>(&json)?.labels {
            changes.push((position, labels));
        }
    }
    Ok(changes)
}

/// The latest command with this fingerprint since then, if nothing has changed its posts.
pub async fn untouched_duplicate(
    db: &mut Connection,
    fingerprint: &str,
    since: Instant,
) -> Result<Option<i64>> {
    let query = sql::query_scalar(
        "SELECT position FROM commands WHERE fingerprint = $1 AND at >= $2 AND NOT EXISTS (
             SELECT 1 FROM changes made JOIN changes later ON later.post = made.post
             WHERE made.position = commands.position AND later.revision > made.revision AND later.diffs <> '[]'
         ) ORDER BY at DESC LIMIT 1",
    );
    Ok(query.bind(fingerprint).bind(since.0).brief().fetch_optional(db).await?)
}

pub fn change_from(post: PostId, revision: i64, diffs: &str) -> Result<Change> {
    Ok(Change { post, revision: revision.try_into().map_err(fault)?, diffs: from_json(diffs)? })
}

pub async fn changes_at(db: &mut Connection, position: i64) -> Result<Vec<Change>> {
    let query = sql::query_as("SELECT post, revision, diffs FROM changes WHERE position = $1 ORDER BY step");
    let rows: Vec<(String, i64, String)> = query.bind(position).fetch_all(db).await?;
    rows.iter().map(|(post, revision, diffs)| change_from(id_from(post)?, *revision, diffs)).collect()
}

pub struct Recorded {
    pub position: i64,
    pub at: Instant,
    pub actor: Actor,
    pub is_undo: bool,
    pub change: Change,
}

/// A post's changes from a revision on, oldest first.
pub async fn history(db: &mut Connection, post: PostId, from: Revision) -> Result<Vec<Recorded>> {
    let mut sql = select_recorded(post);
    sql.push(" AND revision >= ").push_bind(i64::from(from)).push(" ORDER BY revision");
    recorded(db, post, sql).await
}

/// The latest `most`, oldest first.
pub async fn comments(db: &mut Connection, post: PostId, most: usize) -> Result<Vec<Comment>> {
    let mut sql = select_recorded(post);
    sql.push(" AND has_comment = 1 ORDER BY revision DESC LIMIT ").push_bind(integer(most));
    let comment = |Recorded { at, actor, change, .. }| {
        let asks_for_changes = change
            .diffs
            .iter()
            .any(|diff| matches!(diff, Diff::Review(_, Some(Review::ChangesRequested { .. }))));
        Some(Comment {
            revision: change.revision,
            at,
            by: actor.caption(),
            text: change.comment()?.to_owned(),
            asks_for_changes,
        })
    };
    Ok(recorded(db, post, sql).await?.into_iter().rev().filter_map(comment).collect())
}

fn select_recorded(post: PostId) -> QueryBuilder {
    let mut sql = QueryBuilder::new(
        "SELECT c.position, at, actor, (SELECT COUNT(*) FROM undos WHERE undos.position = c.position), revision, diffs
         FROM changes JOIN commands c ON c.position = changes.position WHERE post = ",
    );
    sql.push_bind(post.to_string());
    sql
}

async fn recorded(db: &mut Connection, post: PostId, mut sql: QueryBuilder) -> Result<Vec<Recorded>> {
    let rows: Vec<(i64, i64, String, i64, i64, String)> = sql.build_query_as().fetch_all(db).await?;
    let entries = rows.into_iter().map(|(position, at, actor, undos, revision, diffs)| {
        let change = change_from(post, revision, &diffs)?;
        Ok(Recorded { position, at: Instant(at), actor: from_json(&actor)?, is_undo: undos > 0, change })
    });
    entries.collect()
}

pub async fn exceeds(db: &mut Connection, span: &Range<i64>, changes: usize) -> Result<bool> {
    let query =
        sql::query("SELECT step FROM changes WHERE position > $1 AND position <= $2 LIMIT 1 OFFSET $3");
    Ok(query
        .bind(span.start)
        .bind(span.end)
        .bind(integer(changes))
        .brief()
        .fetch_optional(db)
        .await?
        .is_some())
}

pub async fn changed_posts(db: &mut Connection, span: &Range<i64>) -> Result<Vec<Arc<Post>>> {
    let query = sql::query_scalar(
        "SELECT doc FROM posts WHERE id IN (SELECT post FROM changes WHERE position > $1 AND position <= $2)",
    );
    posts::parse(query.bind(span.start).bind(span.end).fetch_all(db).await?)
}
