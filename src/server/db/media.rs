//! What is known of each stored image, video and PDF. The bytes are in `files`.

use super::{
    Connection,
    convert::{from_json, to_json},
    sql::{self, QueryBuilder, ROWS_AT_ONCE},
};
use crate::{
    plan::{Instant, Media, MediaId, PostId, Result},
    server::fault,
};

pub async fn find(db: &mut Connection, id: MediaId) -> Result<Option<Media>> {
    let query = sql::query_as("SELECT width, height, kind FROM media WHERE id = $1").bind(id.to_string());
    let row: Option<(i64, i64, String)> = query.brief().fetch_optional(db).await?;
    let Some((width, height, kind)) = row else { return Ok(None) };
    let (width, height) = (width.try_into().map_err(fault)?, height.try_into().map_err(fault)?);
    Ok(Some(Media::new(id, width, height, from_json(&kind)?)))
}

pub async fn insert(db: &mut Connection, media: &Media, now: Instant) -> Result<()> {
    sql::query(
        "INSERT INTO media (id, width, height, kind, uploaded_at, is_untaken) VALUES ($1, $2, $3, $4, $5, 1)",
    )
    .bind(media.id.to_string())
    .bind(i64::from(media.width))
    .bind(i64::from(media.height))
    .bind(to_json(&media.kind)?)
    .bind(now.0)
    .execute(db)
    .await?;
    Ok(())
}

/// Notes another upload of the same bytes, and returns what is stored of them, if anything.
pub async fn renew(db: &mut Connection, id: MediaId, now: Instant) -> Result<Option<Media>> {
    let update = sql::query("UPDATE media SET uploaded_at = $1, is_untaken = 1 WHERE id = $2");
    update.bind(now.0).bind(id.to_string()).execute(db).await?;
    find(db, id).await
}

/// Those that nothing uses, and that were last uploaded before then.
pub async fn unused(db: &mut Connection, before: Instant) -> Result<Vec<String>> {
    let query = sql::query_scalar(
        "SELECT id FROM media
         WHERE uploaded_at < $1 AND NOT EXISTS (SELECT 1 FROM media_uses WHERE media_uses.media = media.id)",
    );
    Ok(query.bind(before.0).fetch_all(db).await?)
}

/// Their files are left for the sweep, which removes them a few parts at a time.
pub async fn remove(db: &mut Connection, ids: &[String]) -> Result<()> {
    for ids in ids.chunks(ROWS_AT_ONCE) {
        for start in
            ["UPDATE files SET media = NULL, written_at = NULL WHERE media", "DELETE FROM media WHERE id"]
        {
            QueryBuilder::new(start).push_in(ids).build().execute(db).await?;
        }
    }
    Ok(())
}

/// Forgets what the post used, and removes what nothing else uses. What has been uploaded again since is left to
/// the sweep, since the command that attaches it to another post may be on its way.
pub(super) async fn release(db: &mut Connection, post: PostId) -> Result<()> {
    let only_its_own = sql::query_scalar(
        "SELECT media FROM media_uses ours WHERE holder = $1
         AND NOT EXISTS (SELECT 1 FROM media WHERE id = ours.media AND is_untaken = 1)
         AND NOT EXISTS (SELECT 1 FROM media_uses other WHERE other.media = ours.media AND other.holder <> $1)",
    );
    let ids = only_its_own.bind(post.to_string()).fetch_all(db).await?;
    sql::query("DELETE FROM media_uses WHERE holder = $1").bind(post.to_string()).execute(db).await?;
    remove(db, &ids).await
}
