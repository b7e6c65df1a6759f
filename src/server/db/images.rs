//! Stored images. None is ever removed, so that undo and the trash can bring any back.

use super::{Connection, sql};
use crate::plan::{Media, MediaId, Result};

pub const ORIGINAL: &str = "original";
pub const THUMBNAIL: &str = "thumbnail";

pub struct Upload {
    pub image: Media,
    pub original: File,
    pub thumbnail: File,
}

pub struct File {
    pub media_type: String,
    pub bytes: Vec<u8>,
}

pub async fn exists(db: &mut Connection, image: &Media) -> Result<bool> {
    let query = sql::query("SELECT id FROM images WHERE id = $1 AND width = $2 AND height = $3");
    let query = query.bind(image.id.to_string()).bind(i64::from(image.width)).bind(i64::from(image.height));
    Ok(query.fetch_optional(db).await?.is_some())
}

pub async fn insert(db: &mut Connection, upload: Upload) -> Result<()> {
    let Upload { image, original, thumbnail } = upload;
    if exists(db, &image).await? {
        return Ok(());
    }
    sql::query("INSERT INTO images (id, width, height) VALUES ($1, $2, $3)")
        .bind(image.id.to_string())
        .bind(i64::from(image.width))
        .bind(i64::from(image.height))
        .execute(&mut *db)
        .await?;
    for (size, file) in [(ORIGINAL, original), (THUMBNAIL, thumbnail)] {
        sql::query("INSERT INTO image_files (image, size, media_type, bytes) VALUES ($1, $2, $3, $4)")
            .bind(image.id.to_string())
            .bind(size)
            .bind(file.media_type)
            .bind(file.bytes)
            .execute(&mut *db)
            .await?;
    }
    Ok(())
}

pub async fn file(db: &mut Connection, id: MediaId, size: &str) -> Result<Option<File>> {
    let query = sql::query_as("SELECT media_type, bytes FROM image_files WHERE image = $1 AND size = $2");
    let row = query.bind(id.to_string()).bind(size).fetch_optional(db).await?;
    Ok(row.map(|(media_type, bytes)| File { media_type, bytes }))
}
