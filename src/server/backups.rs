//! Backing up and restoring. They work on the storage itself, which need not be fit to open.

use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::{
    Clock, Storage,
    db::{
        self,
        backup::{self, Accounts, Restored, daily},
    },
    storage::RestoreOptions,
};

/// What a restore did, for telling the person.
pub struct Report {
    pub posts: usize,
    pub missing_files: usize,
    /// Where the data that it replaced now is, if there was any.
    pub replaced: Option<PathBuf>,
    pub accounts_note: Option<&'static str>,
    pub is_publishing_paused: bool,
}

pub struct Backups {
    storage: Storage,
    clock: Clock,
}

impl Backups {
    pub fn new(storage: Storage, clock: &Clock) -> Self {
        Self { storage, clock: clock.clone() }
    }

    pub async fn make(&self, file: &Path) -> anyhow::Result<()> {
        backup::make(&self.storage, file).await
    }

    pub async fn restore(&self, file: &Path, options: RestoreOptions) -> anyhow::Result<Report> {
        let now = self.clock.now();
        let Restored { posts, missing_files, replaced, accounts, is_publishing_paused } =
            backup::restore(&self.storage, file, options, now).await?;
        let had_a_database =
            replaced.is_some() || daily::kept(&self.storage.folder, now).is_ok_and(|kept| !kept.is_empty());
        let accounts_note = match accounts {
            Accounts::AsNow => Some("People, passwords and tokens stay as they were before the restore."),
            Accounts::WithoutSecrets => Some(
                "People and passwords stay as they were. Sign-ins, tokens and feeds could not be read, and have all ended.",
            ),
            Accounts::AsInBackup | Accounts::Unreadable => had_a_database.then_some(
                "People, passwords and tokens are the backup's. Remove people, revoke tokens and reset passwords again \
                 where that was done since.",
            ),
        };
        Ok(Report { posts, missing_files, replaced, accounts_note, is_publishing_paused })
    }

    /// The storage itself or, if its disk is full or read-only, a copy that lasts as long as the second part.
    pub async fn storage_to_read(&self) -> anyhow::Result<(Storage, Option<TempDir>)> {
        let Storage { folder, url } = &self.storage;
        if url.is_none() && !db::is_in(folder) {
            daily::check_none_is_kept(folder, self.clock.now())?;
        }
        backup::readable(self.storage.clone(), &std::env::temp_dir()).await
    }
}
