//! Reading a stored file. Between two parts, a slow reader holds no turn and no connection.

use std::{
    io::{Read, Seek, SeekFrom},
    ops::Range,
};

use futures::{
    StreamExt,
    stream::{self, BoxStream},
};

use super::{
    fitting::{Image, ImageLimits, fit},
    metadata,
    service::MediaStore,
};
use crate::{
    plan::{Code, MediaId, Result},
    server::{
        db::{
            self, Database,
            files::{File, ORIGINAL, PART_BYTES},
        },
        fault,
        spool::{self, Spool},
        turns::{DOWNLOADS, PICTURES},
    },
};

/// Of an image that waits in a spool.
const CHUNK_BYTES: u64 = 128 * 1024;

pub struct Download {
    pub media_type: String,
    pub bytes: u64,
    source: Source,
}

enum Source {
    Stored(Database, File),
    Prepared(Spool),
}

impl MediaStore {
    /// `size` is `original` or `thumbnail`. An image comes without where and when it was taken.
    pub async fn download(&self, id: MediaId, size: &str) -> Result<Option<Download>> {
        let Some(file) = db::files::find(&mut *self.db.reader().await?, id, size).await? else {
            return Ok(None);
        };
        let (media_type, bytes) = (file.media_type.clone(), file.bytes);
        // A thumbnail is made without metadata.
        if size != ORIGINAL || !media_type.starts_with("image/") {
            return Ok(Some(Download { media_type, bytes, source: Source::Stored(self.db.clone(), file) }));
        }
        let turn = DOWNLOADS.take().await?;
        let whole = whole(&self.db, &file).await?;
        let preparing = turn.run(move || {
            let kept = metadata::without_metadata(&whole);
            spool::holding(&kept).map(|spool| (kept.len() as u64, spool))
        });
        let (bytes, spool) = preparing.await??;
        Ok(Some(Download { media_type, bytes, source: Source::Prepared(spool) }))
    }

    pub async fn fitted(&self, id: MediaId, limits: ImageLimits) -> Result<Option<Image>> {
        let Some(file) = db::files::find(&mut *self.db.reader().await?, id, ORIGINAL).await? else {
            return Ok(None);
        };
        let turn = PICTURES.take().await?;
        let whole = whole(&self.db, &file).await?;
        turn.run(move || fit(&whole, &limits)).await?.map(Some)
    }
}

impl Download {
    pub async fn of(Image { bytes, media_type, .. }: Image) -> Result<Self> {
        let length = bytes.len() as u64;
        let spool = tokio::task::spawn_blocking(move || spool::holding(&bytes)).await.map_err(fault)??;
        Ok(Self { media_type: media_type.to_owned(), bytes: length, source: Source::Prepared(spool) })
    }

    /// `range` lies within the file.
    pub fn read(self, range: Range<u64>) -> BoxStream<'static, Result<Vec<u8>>> {
        let chunks = stream::try_unfold((self.source, range), async |(source, range)| {
            if range.is_empty() {
                return Ok(None);
            }
            let (source, chunk) = source.start_of(range.clone()).await?;
            let rest = range.start + chunk.len() as u64..range.end;
            Ok(Some((chunk, (source, rest))))
        });
        chunks.boxed()
    }
}

impl Source {
    /// At least one byte.
    async fn start_of(self, range: Range<u64>) -> Result<(Self, Vec<u8>)> {
        let length = |bytes: u64| usize::try_from(bytes).map_err(fault);
        match self {
            Self::Stored(db, file) => {
                let mut chunk = part(&db, &file, range.start / PART_BYTES).await?;
                let skipped = length(range.start % PART_BYTES)?;
                if skipped >= chunk.len() {
                    return Err(fault("a stored file is shorter than its row says"));
                }
                chunk.drain(..skipped);
                chunk.truncate(length(range.end - range.start)?);
                Ok((Self::Stored(db, file), chunk))
            }
            Self::Prepared(mut spool) => {
                let mut chunk = vec![0; length(CHUNK_BYTES.min(range.end - range.start))?];
                let reading = tokio::task::spawn_blocking(move || {
                    spool.seek(SeekFrom::Start(range.start))?;
                    spool.read_exact(&mut chunk).map(|()| (Self::Prepared(spool), chunk))
                });
                reading.await.map_err(fault)?.map_err(spool::failure)
            }
        }
    }
}

pub fn extension_of(media_type: &str) -> &str {
    if media_type == "video/quicktime" { "mov" } else { media_type.rsplit('/').next().unwrap_or_default() }
}

async fn whole(db: &Database, file: &File) -> Result<Vec<u8>> {
    let mut whole = Vec::with_capacity(file.bytes.try_into().map_err(fault)?);
    for number in 0..file.parts() {
        whole.extend(part(db, file, number).await?);
    }
    Ok(whole)
}

async fn part(db: &Database, file: &File, number: u64) -> Result<Vec<u8>> {
    let part = db::files::part(&mut *db.reader().await?, file, number).await?;
    part.ok_or_else(|| Code::NotFound.because("That file has just been removed."))
}
