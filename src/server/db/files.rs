//! The bytes of originals and thumbnails, in parts, so that no transaction is long and no row is large.

use super::{Connection, sql};
use crate::{
    plan::{Code, Instant, MediaId, Result},
    server::fault,
};

/// Part of the stored format.
pub const PART_BYTES: u64 = 1 << 20;
const PARTS_REMOVED_AT_ONCE: i64 = 2;

pub const ORIGINAL: &str = "original";
pub const THUMBNAIL: &str = "thumbnail";

#[derive(Clone)]
pub struct File {
    pub id: String,
    pub media_type: String,
    pub bytes: u64,
}

impl File {
    pub fn new(media_type: &str, bytes: u64) -> Self {
        Self { id: hex::encode(rand::random::<[u8; 12]>()), media_type: media_type.to_owned(), bytes }
    }

    pub fn parts(&self) -> u64 {
        self.bytes.div_ceil(PART_BYTES)
    }
}

pub async fn find(db: &mut Connection, media: MediaId, size: &str) -> Result<Option<File>> {
    let query = sql::query_as("SELECT id, media_type, bytes FROM files WHERE media = $1 AND size = $2");
    let row: Option<(String, String, i64)> =
        query.bind(media.to_string()).bind(size).brief().fetch_optional(db).await?;
    Ok(row.map(|(id, media_type, bytes)| File { id, media_type, bytes: bytes.cast_unsigned() }))
}

/// Of every media.
pub(super) async fn all(db: &mut Connection) -> Result<Vec<File>> {
    let query = sql::query_as("SELECT id, media_type, bytes FROM files WHERE media IS NOT NULL");
    let rows: Vec<(String, String, i64)> = query.fetch_all(db).await?;
    Ok(rows
        .into_iter()
        .map(|(id, media_type, bytes)| File { id, media_type, bytes: bytes.cast_unsigned() })
        .collect())
}

/// `None` once the file has been removed.
pub async fn part(db: &mut Connection, file: &File, number: u64) -> Result<Option<Vec<u8>>> {
    let query = sql::query_scalar("SELECT bytes FROM file_parts WHERE file = $1 AND number = $2");
    Ok(query.bind(&file.id).bind(i64::try_from(number).map_err(fault)?).fetch_optional(db).await?)
}

/// It belongs to no media until [`finish`].
pub async fn begin(db: &mut Connection, file: &File, size: &str, now: Instant) -> Result<()> {
    let insert =
        sql::query("INSERT INTO files (id, size, media_type, bytes, written_at) VALUES ($1, $2, $3, $4, $5)");
    let insert = insert.bind(&file.id).bind(size).bind(&file.media_type).bind(file.bytes.cast_signed());
    Ok(insert.bind(now.0).execute(db).await?)
}

/// Fails if a sweep has taken the file for abandoned. Otherwise none can until the transaction ends.
async fn touch(db: &mut Connection, file: &File, now: Instant) -> Result<()> {
    let update =
        sql::query("UPDATE files SET written_at = $1 WHERE id = $2 AND written_at IS NOT NULL RETURNING id");
    let touched = update.bind(now.0).bind(&file.id).fetch_optional(db).await?;
    touched.ok_or_else(|| Code::Unavailable.because("Storing the file took too long. Send it again."))
}

pub async fn add_part(
    db: &mut Connection,
    file: &File,
    number: u64,
    bytes: Vec<u8>,
    now: Instant,
) -> Result<()> {
    touch(db, file, now).await?;
    let insert = sql::query("INSERT INTO file_parts (file, number, bytes) VALUES ($1, $2, $3)");
    Ok(insert.bind(&file.id).bind(number.cast_signed()).bind(bytes).execute(db).await?)
}

pub async fn finish(db: &mut Connection, file: &File, media: MediaId, now: Instant) -> Result<()> {
    touch(db, file, now).await?;
    let update = sql::query("UPDATE files SET media = $1 WHERE id = $2");
    Ok(update.bind(media.to_string()).bind(&file.id).execute(db).await?)
}

/// Marks it for removal, unless it has been finished.
pub async fn give_up(db: &mut Connection, file: &File) -> Result<()> {
    let update = sql::query("UPDATE files SET written_at = NULL WHERE id = $1 AND media IS NULL");
    Ok(update.bind(&file.id).execute(db).await?)
}

/// Marks for removal the unfinished files to which nothing has been added since then.
pub async fn give_up_idle(db: &mut Connection, since: Instant) -> Result<()> {
    let update = sql::query("UPDATE files SET written_at = NULL WHERE media IS NULL AND written_at < $1");
    Ok(update.bind(since.0).execute(db).await?)
}

pub async fn any_unfinished(db: &mut Connection) -> Result<bool> {
    Ok(sql::query("SELECT id FROM files WHERE media IS NULL LIMIT 1").fetch_optional(db).await?.is_some())
}

/// Removes a little of what is marked for removal. Returns whether there was anything.
pub async fn remove_some(db: &mut Connection) -> Result<bool> {
    let marked = sql::query_scalar("SELECT id FROM files WHERE media IS NULL AND written_at IS NULL LIMIT 1");
    let Some::<String>(id) = marked.fetch_optional(db).await? else { return Ok(false) };
    let parts = sql::query(
        "DELETE FROM file_parts
         WHERE file = $1 AND number IN (SELECT number FROM file_parts WHERE file = $1 LIMIT $2)",
    );
    parts.bind(&id).bind(PARTS_REMOVED_AT_ONCE).execute(db).await?;
    let file = sql::query(
        "DELETE FROM files WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM file_parts WHERE file = $1)",
    );
    file.bind(&id).execute(db).await?;
    Ok(true)
}
