//! The log as the agent panel reads it.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use super::{
    Connection,
    convert::{from_json, id_from},
    log::UNDONE,
    runs,
    sql::QueryBuilder,
};
use crate::{
    plan::{Instant, Post, Result, change::Diff},
    wire::{Activity, Touched},
};

const RECENT_COMMANDS: i64 = 50;
/// So that one long run does not hide those before it.
const RECENT_RUNS: i64 = 20;

fn select() -> QueryBuilder {
    QueryBuilder::new(format!(
        "SELECT c.position, c.id, c.at, c.actor, c.tool, ({UNDONE} AND u.undone = c.position LIMIT 1),
             (SELECT MAX(r.position) FROM runs r WHERE r.actor = c.actor AND r.position <= c.position),
             changes.revision, changes.diffs, posts.doc
         FROM commands c JOIN changes ON changes.position = c.position JOIN posts ON posts.id = changes.post
         WHERE c.tool IS NOT NULL AND c.position IN ("
    ))
}

pub async fn recent(db: &mut Connection) -> Result<Vec<Activity>> {
    let (as_of, mut sql) = (super::counters::read(db).await?.position, select());
    sql.push(
        "SELECT * FROM (SELECT position FROM commands WHERE tool IS NOT NULL ORDER BY position DESC LIMIT ",
    );
    sql.push_bind(RECENT_COMMANDS).push(") AS latest");
    sql.push(" UNION SELECT * FROM (SELECT last_position FROM runs ORDER BY position DESC LIMIT ");
    sql.push_bind(RECENT_RUNS).push(") AS ends");
    read(db, sql, as_of).await
}

/// The agents' commands in a span of the log, those that were undone or redone in it, and the last of each run
/// that was closed in it.
pub async fn touched_in(db: &mut Connection, span: &Range<i64>) -> Result<Vec<Activity>> {
    let mut sql = select();
    for (source, column) in [
        ("SELECT position FROM commands", "position"),
        (" UNION SELECT undone FROM undos", "position"),
        (
            " UNION SELECT undo.undone FROM undos redo JOIN undos undo ON undo.position = redo.undone",
            "redo.position",
        ),
        (" UNION SELECT last_position FROM runs", "closed"),
    ] {
        sql.push(format!("{source} WHERE {column} > ")).push_bind(span.start);
        sql.push(format!(" AND {column} <= ")).push_bind(span.end);
    }
    read(db, sql, span.end).await
}

async fn read(db: &mut Connection, mut sql: QueryBuilder, as_of: i64) -> Result<Vec<Activity>> {
    type Row = (i64, String, i64, String, String, Option<i64>, i64, i64, String, String);
    let rows: Vec<Row> =
        sql.push(") ORDER BY c.position, changes.step").build_query_as().fetch_all(&mut *db).await?;
    let mut runs = BTreeMap::new();
    for id in rows.iter().map(|(.., run, _, _, _)| *run).collect::<BTreeSet<_>>() {
        runs.insert(id, runs::find(db, id).await?);
    }
    let activity = |rows: &[Row]| {
        let (position, id, at, actor, tool, undone, run, ..) = &rows[0];
        Ok(Activity {
            command: id_from(id)?,
            position: *position,
            at: Instant(*at),
            actor: from_json(actor)?,
            tool: tool.clone(),
            posts: rows
                .iter()
                .map(|(.., revision, diffs, doc)| touched(*revision, diffs, doc))
                .collect::<Result<_>>()?,
            undone: undone.is_some(),
            run: runs[run],
            as_of,
        })
    };
    rows.chunk_by(|one, next| one.0 == next.0).map(activity).collect()
}

fn touched(revision: i64, diffs: &str, doc: &str) -> Result<Touched> {
    let (diffs, post): (Vec<Diff>, Post) = (from_json(diffs)?, from_json(doc)?);
    let moved_to = diffs.iter().find_map(|diff| match diff {
        Diff::Schedule(_, after) => after.as_ref().map(|schedule| schedule.at),
        _ => None,
    });
    let is_side_effect = |diff: &&Diff| matches!(diff, Diff::Emptied(..) | Diff::Delivery(..));
    let unqueues = diffs.iter().any(|diff| matches!(diff, Diff::Delivery(_, state) if !state.is_waiting()));
    let fields = diffs.iter().filter(|diff| !is_side_effect(diff)).map(Diff::caption).collect();
    Ok(Touched {
        id: post.id,
        heading: post.heading(),
        moved_to,
        fields,
        unqueued_in: revision.try_into().ok().filter(|_| unqueues),
        marked: post.marked,
        revision: post.revision,
    })
}
