//! The log as the agent panel reads it.

use std::ops::Range;

use super::{Connection, from_json, id_from, sql::QueryBuilder};
use crate::plan::{
    Instant, Post, Result,
    change::Diff,
    wire::{Activity, Touched},
};

const RECENT_COMMANDS: i64 = 50;

fn select() -> QueryBuilder {
    QueryBuilder::new(
        "SELECT c.position, c.id, c.at, c.actor, c.tool, (SELECT COUNT(*) FROM undos WHERE undone = c.position),
             changes.diffs, posts.doc
         FROM commands c JOIN changes ON changes.position = c.position JOIN posts ON posts.id = changes.post
         WHERE c.tool IS NOT NULL AND c.position IN (",
    )
}

pub async fn recent(db: &mut Connection) -> Result<Vec<Activity>> {
    let mut sql = select();
    sql.push("SELECT position FROM commands WHERE tool IS NOT NULL ORDER BY position DESC LIMIT ");
    sql.push_bind(RECENT_COMMANDS);
    read(db, sql).await
}

/// The agents' commands in a span of the log, and those that were undone in it.
pub async fn touched_in(db: &mut Connection, span: &Range<i64>) -> Result<Vec<Activity>> {
    let mut sql = select();
    for source in ["SELECT position FROM commands", " UNION SELECT undone FROM undos"] {
        sql.push(source).push(" WHERE position > ").push_bind(span.start);
        sql.push(" AND position <= ").push_bind(span.end);
    }
    read(db, sql).await
}

async fn read(db: &mut Connection, mut sql: QueryBuilder) -> Result<Vec<Activity>> {
    type Row = (i64, String, i64, String, String, i64, String, String);
    let rows: Vec<Row> =
        sql.push(") ORDER BY c.position, changes.step").build_query_as().fetch_all(db).await?;
    let activity = |rows: &[Row]| {
        let (position, id, at, actor, tool, undos, ..) = &rows[0];
        Ok(Activity {
            command: id_from(id)?,
            position: *position,
            at: Instant(*at),
            actor: from_json(actor)?,
            tool: tool.clone(),
            posts: rows.iter().map(|(.., diffs, doc)| touched(diffs, doc)).collect::<Result<_>>()?,
            undone: *undos > 0,
        })
    };
    rows.chunk_by(|one, next| one.0 == next.0).map(activity).collect()
}

fn touched(diffs: &str, doc: &str) -> Result<Touched> {
    let (diffs, post): (Vec<Diff>, Post) = (from_json(diffs)?, from_json(doc)?);
    let moved_to = diffs.iter().find_map(|diff| match diff {
        Diff::Schedule(_, after) => after.as_ref().map(|schedule| schedule.at),
        _ => None,
    });
    let fields = diffs.iter().map(Diff::caption).collect();
    Ok(Touched {
        id: post.id,
        heading: post.heading(),
        moved_to,
        fields,
        marked: post.marked,
        revision: post.revision,
    })
}
