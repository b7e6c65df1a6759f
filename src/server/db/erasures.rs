//! Erasing a post: the one thing that is ever taken out of the log.

use std::ops::Range;

use super::{Connection, convert::id_from, media, sql};
use crate::plan::{Post, PostId, Result};

/// `position` is of the command that erases it, which must be in the log.
pub async fn erase(db: &mut Connection, post: &Post, position: i64) -> Result<()> {
    for by_number in [
        "DELETE FROM post_words WHERE rowid = $1",
        "DELETE FROM post_facets WHERE post = $1",
        "DELETE FROM imported_rows WHERE post = $1",
    ] {
        sql::query(by_number).bind(i64::from(post.number)).execute(db).await?;
    }
    for by_id in [
        // A fingerprint is a hash of the text, against which guesses could be checked.
        "UPDATE commands SET fingerprint = NULL, has_lost_changes = 1
         WHERE position IN (SELECT position FROM changes WHERE post = $1)",
        "DELETE FROM changes WHERE post = $1",
        "DELETE FROM deliveries WHERE post = $1",
        "DELETE FROM posts WHERE id = $1",
    ] {
        sql::query(by_id).bind(post.id.to_string()).execute(db).await?;
    }
    media::release(db, post.id).await?;
    let insert =
        sql::query("INSERT INTO erasures (position, post, number, is_scrubbed) VALUES ($1, $2, $3, 0)");
    Ok(insert.bind(position).bind(post.id.to_string()).bind(i64::from(post.number)).execute(db).await?)
}

pub async fn is_erased(db: &mut Connection, post: PostId) -> Result<bool> {
    let query = sql::query("SELECT position FROM erasures WHERE post = $1 LIMIT 1").bind(post.to_string());
    Ok(query.brief().fetch_optional(db).await?.is_some())
}

/// The posts that were erased in a span of the log.
pub async fn during(db: &mut Connection, span: &Range<i64>) -> Result<Vec<PostId>> {
    let query = sql::query_scalar("SELECT post FROM erasures WHERE position > $1 AND position <= $2");
    let ids: Vec<String> = query.bind(span.start).bind(span.end).brief().fetch_all(db).await?;
    ids.iter().map(|id| id_from(id)).collect()
}

/// Whether the command at `position` changed a post that has since been erased.
pub async fn has_lost_changes(db: &mut Connection, position: i64) -> Result<bool> {
    let query = sql::query("SELECT id FROM commands WHERE position = $1 AND has_lost_changes = 1");
    Ok(query.bind(position).brief().fetch_optional(db).await?.is_some())
}

/// The position of the latest that may have left traces.
pub async fn last_unscrubbed(db: &mut Connection) -> Result<Option<i64>> {
    Ok(sql::query_scalar("SELECT MAX(position) FROM erasures WHERE is_scrubbed = 0").fetch_one(db).await?)
}

pub async fn note_scrubbed(db: &mut Connection, up_to: i64) -> Result<()> {
    let update = sql::query("UPDATE erasures SET is_scrubbed = 1 WHERE position <= $1 AND is_scrubbed = 0");
    Ok(update.bind(up_to).execute(db).await?)
}
