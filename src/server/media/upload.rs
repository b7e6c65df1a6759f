//! Storing an upload. It counts only once its last part is in, so until then nothing can see or use it.

use std::io::{Read, Seek, SeekFrom};

use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use super::{
    examine::{Content, Examined, Family, examine},
    service::MediaStore,
};
use crate::{
    plan::{Code, Error, Media, Result},
    server::{
        db::{
            self,
            files::{File, ORIGINAL, PART_BYTES, THUMBNAIL},
        },
        fault,
        spool::{self, Spool},
        turns::{FILE_PARTS, PICTURES, VIDEOS},
    },
};

/// A file of several parts leaves this much room. On a full disk, not even its own parts could be removed again.
const SPARE_BYTES: u64 = 32 << 20;

/// As a fault, so that a tab keeps the file, and waits to be told to send it again.
fn no_room() -> Error {
    Code::Fault
        .because("The server's disk has no room for that file. Tell an admin, and try again once it has.")
}

impl MediaStore {
    pub async fn add(&self, file: Spool, family: Family) -> Result<Media> {
        let turns = if family == Family::Video { &VIDEOS } else { &PICTURES };
        let examined = turns.take().await?.run(move || examine(file, family)).await??;
        // In a task of its own, which cleans up even after a sender who hangs up.
        let (store, hung_up) = (self.clone(), CancellationToken::new());
        let _on_hanging_up = hung_up.clone().drop_guard();
        tokio::spawn(async move { store.keep(examined, &hung_up).await }.in_current_span())
            .await
            .map_err(fault)?
            .map_err(|error| if error == db::disk_full() { no_room() } else { error })
    }

    async fn keep(&self, examined: Examined, hung_up: &CancellationToken) -> Result<Media> {
        // As a writer, so that a sweep has either removed it already or will see this upload.
        let mut transaction = self.db.writer().await?;
        if let Some(stored) = db::media::renew(&mut transaction, examined.media.id, self.clock.now()).await? {
            transaction.commit().await?;
            return Ok(stored);
        }
        drop(transaction);

        let mut begun = Vec::new();
        let stored = self.store(examined, &mut begun, hung_up).await;
        if let Err(error) = self.remove_unless_finished(&begun).await {
            tracing::warn!("an unfinished file is left for the sweep: {error}");
        }
        stored
    }

    /// Leaves in `unfinished` the files that it has begun and not finished.
    async fn store(
        &self,
        Examined { media, original, thumbnail }: Examined,
        unfinished: &mut Vec<File>,
        hung_up: &CancellationToken,
    ) -> Result<Media> {
        for (size, content) in [(ORIGINAL, Some(original)), (THUMBNAIL, thumbnail)] {
            let Some(Content { media_type, file: mut spool }) = content else { continue };
            let file = File::new(media_type, spool.seek(SeekFrom::End(0)).map_err(spool::failure)?);
            unfinished.push(file.clone());
            for number in 0..file.parts() {
                if hung_up.is_cancelled() {
                    return Err(Code::Unavailable.because("The upload was cancelled."));
                }
                spool = self.store_part(&file, size, number, spool).await?;
            }
        }
        let (mut transaction, now) = (self.db.writer().await?, self.clock.now());
        // Somebody else may have sent the same bytes meanwhile.
        if let Some(stored) = db::media::renew(&mut transaction, media.id, now).await? {
            transaction.commit().await?;
            return Ok(stored);
        }
        db::media::insert(&mut transaction, &media, now).await?;
        for file in unfinished.iter() {
            db::files::finish(&mut transaction, file, media.id, now).await?;
        }
        transaction.commit().await?;
        unfinished.clear();
        Ok(media)
    }

    async fn store_part(&self, file: &File, size: &str, number: u64, mut spool: Spool) -> Result<Spool> {
        let turn = FILE_PARTS.take().await?;
        let left = file.bytes - number * PART_BYTES;
        if file.parts() > 1 && self.db.room().await?.is_some_and(|room| room < left + SPARE_BYTES) {
            tracing::error!("the database's disk has no room for a file of {} bytes", file.bytes);
            return Err(no_room());
        }
        let reading = turn.run(move || {
            let mut part = Vec::with_capacity(PART_BYTES.try_into().unwrap_or_default());
            spool.seek(SeekFrom::Start(number * PART_BYTES))?;
            spool.by_ref().take(PART_BYTES).read_to_end(&mut part).map(|_| (spool, part))
        });
        let (spool, part) = reading.await?.map_err(spool::failure)?;
        let (mut transaction, now) = (self.db.begin().await?, self.clock.now());
        if number == 0 {
            db::files::begin(&mut transaction, file, size, now).await?;
        }
        db::files::add_part(&mut transaction, file, number, part, now).await?;
        transaction.commit().await?;
        Ok(spool)
    }

    async fn remove_unless_finished(&self, files: &[File]) -> Result<()> {
        if files.is_empty() {
            return Ok(());
        }
        let mut transaction = self.db.writer().await?;
        for file in files {
            db::files::give_up(&mut transaction, file).await?;
        }
        transaction.commit().await?;
        self.remove_marked_files().await
    }
}
