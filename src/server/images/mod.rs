//! Images on their way in and out.

mod examine;
mod metadata;

use std::io::Write;

use super::{
    db::{self, Database},
    spool::{self, Spool},
    turns::{DOWNLOADS, PICTURES},
};
use crate::plan::{Media, MediaId, Result};

pub struct Download {
    pub media_type: String,
    pub file: Spool,
}

#[derive(Clone)]
pub struct Images {
    db: Database,
}

impl Images {
    pub fn new(db: &Database) -> Self {
        Self { db: db.clone() }
    }

    pub async fn add(&self, file: Spool) -> Result<Media> {
        let turn = PICTURES.take().await?;
        let upload = turn.run(move || examine::examine(spool::bytes(file)?)).await??;
        let image = upload.image.clone();
        let mut transaction = self.db.writer().await?;
        db::images::insert(&mut transaction, upload).await?;
        transaction.commit().await?;
        Ok(image)
    }

    /// Without where and when it was taken. `size` is `original` or `thumbnail`.
    pub async fn download(&self, id: MediaId, size: &str) -> Result<Option<Download>> {
        // A calendar asks for many thumbnails at once, and they are small.
        let _turn = if size == db::images::ORIGINAL { Some(DOWNLOADS.take().await?) } else { None };
        let Some(stored) = db::images::file(&mut *self.db.reader().await?, id, size).await? else {
            return Ok(None);
        };
        let mut file = spool::new();
        file.write_all(&metadata::without_metadata(&stored.bytes)).map_err(spool::failure)?;
        Ok(Some(Download { media_type: stored.media_type, file }))
    }
}
