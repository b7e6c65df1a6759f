//! Removing what nothing uses. Each decision is taken as a writer, so any number of instances may sweep at once.

use super::service::MediaStore;
use crate::{
    plan::Result,
    server::{db, turns::FILE_PARTS},
};

/// For a tab to attach its upload, which may first be closed or offline for a while.
const GRACE_SECONDS: i64 = 7 * 24 * 3_600;
/// For history and undo to bring back a video or a PDF that was taken off its post. Images are small, and stay.
const DROPPED_SECONDS: i64 = 30 * 24 * 3_600;
/// A file that has got no part for this long was left by a server that was killed.
const IDLE_SECONDS: i64 = 3_600;

impl MediaStore {
    pub async fn sweep(&self) -> Result<()> {
        let now = self.clock.now();
        let uploaded_before = now.plus(-GRACE_SECONDS);
        let dropped_before = now.plus(-DROPPED_SECONDS);
        {
            let db = &mut *self.db.reader().await?;
            if db::media::unused(db, uploaded_before).await?.is_empty()
                && !db::media_uses::any_lapsed(db, dropped_before).await?
                && !db::files::any_unfinished(db).await?
            {
                return Ok(());
            }
        }
        let mut transaction = self.db.writer().await?;
        db::media_uses::forget_lapsed(&mut transaction, dropped_before).await?;
        let unused = db::media::unused(&mut transaction, uploaded_before).await?;
        db::media::remove(&mut transaction, &unused).await?;
        db::files::give_up_idle(&mut transaction, now.plus(-IDLE_SECONDS)).await?;
        transaction.commit().await?;
        self.remove_marked_files().await
    }

    pub(super) async fn remove_marked_files(&self) -> Result<()> {
        loop {
            let _turn = FILE_PARTS.take().await?;
            let mut transaction = self.db.writer().await?;
            if !db::files::remove_some(&mut transaction).await? {
                return Ok(());
            }
            transaction.commit().await?;
        }
    }
}
