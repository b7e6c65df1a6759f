//! Watches over the data folder: checks the database and backs it up each day, and says how that went.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::{
    Clock, Storage,
    db::{self, Database, backup::daily},
};
use crate::{
    plan::Instant,
    wire::health::{FolderHealth, Health, Trouble},
};

const WAKE_EVERY: Duration = Duration::from_secs(3_600);
const CHECK_EVERY_SECONDS: i64 = 24 * 3_600;
/// Monitors give up after ten seconds or so.
const PATIENCE: Duration = Duration::from_secs(5);
/// No worker leaves a job waiting for so long.
const STALLED_SECONDS: i64 = 120;
/// Less than this, or than a backup takes, is little room.
const SPARE_BYTES: u64 = 100 << 20;

#[derive(Clone, Default)]
struct Findings {
    sound_at: Option<Instant>,
    damage: Option<String>,
    backup_trouble: Option<Trouble>,
}

#[derive(Clone)]
pub struct Monitor {
    db: Database,
    clock: Clock,
    /// Where the database is SQLite.
    folder: Option<PathBuf>,
    findings: Arc<Mutex<Findings>>,
}

impl Monitor {
    pub fn new(db: &Database, clock: &Clock, storage: &Storage) -> Self {
        Self {
            db: db.clone(),
            clock: clock.clone(),
            folder: storage.url.is_none().then(|| storage.folder.clone()),
            findings: Arc::default(),
        }
    }

    fn findings(&self) -> MutexGuard<'_, Findings> {
        self.findings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// On SQLite it never ends.
    pub async fn watch_the_folder(self) {
        while let Some(folder) = &self.folder {
            let now = self.clock.now();
            self.check_for_damage(folder, now).await;
            let trouble = match self.back_up(folder, now).await {
                Ok(0) => None,
                Ok(files) => Some(Trouble::FilesLeftOut(files)),
                Err(error) => {
                    tracing::error!("cannot take the daily backup: {error:#}");
                    Some(Trouble::BackupFailed(format!("{error:#}")))
                }
            };
            self.findings().backup_trouble = trouble;
            tokio::time::sleep(WAKE_EVERY).await;
        }
    }

    /// Unless it was found sound within the last day.
    async fn check_for_damage(&self, folder: &Path, now: Instant) {
        if self.findings().sound_at.is_some_and(|at| (0..CHECK_EVERY_SECONDS).contains(&(now.0 - at.0))) {
            return;
        }
        match db::backup::damage_in(folder).await {
            Ok(None) => {
                let mut findings = self.findings();
                (findings.sound_at, findings.damage) = (Some(now), None);
            }
            Ok(Some(damage)) => {
                tracing::error!("the database is damaged: {damage}");
                self.findings().damage = Some(damage);
            }
            Err(error) => tracing::error!("cannot check the database: {error:#}"),
        }
    }

    /// Returns how many files today's backup lacks.
    async fn back_up(&self, folder: &Path, now: Instant) -> anyhow::Result<usize> {
        // Backups of a database that has been lost and made anew must not push out the good ones.
        if !db::users::any(&mut *self.db.reader().await?).await? {
            return Ok(0);
        }
        let is_sound = self.findings().damage.is_none() && db::damage_met().is_none();
        daily::keep_up(folder, is_sound, now).await
    }

    pub async fn report(&self) -> Health {
        let asking = async { db::jobs::waiting_since(&mut *self.db.reader().await?).await };
        let answer = tokio::time::timeout(PATIENCE, asking).await.ok().and_then(Result::ok);
        let has_stalled =
            answer.flatten().is_some_and(|since| self.clock.now().0 - since.0 > STALLED_SECONDS);
        let Findings { sound_at, damage, backup_trouble } = self.findings().clone();
        let is_gone = self.folder.as_deref().is_some_and(|folder| !db::is_in(folder));
        let damage = damage.or_else(db::damage_met).or_else(|| {
            is_gone.then(|| "its file has been deleted, and is lost when the server stops".to_owned())
        });
        let folder = self.folder.as_deref().map(|folder| {
            let (backups, room) = (
                daily::kept(folder, self.clock.now()).unwrap_or_default(),
                daily::Room::of(folder).unwrap_or_default(),
            );
            FolderHealth {
                last_backup: backups.last().map(|(day, _)| *day),
                backups: backups.len(),
                database_bytes: room.database,
                free_bytes: room.free,
                sound_at,
            }
        });
        let has_little_room = !is_gone
            && folder
                .as_ref()
                .is_some_and(|folder| folder.free_bytes < folder.database_bytes.max(SPARE_BYTES));
        let troubles = [
            answer.is_none().then_some(Trouble::NoAnswer),
            has_stalled.then_some(Trouble::QueueStalled),
            damage.map(Trouble::Damaged),
            backup_trouble,
            has_little_room.then_some(Trouble::LittleRoom),
        ];
        Health { troubles: troubles.into_iter().flatten().collect(), folder }
    }

    pub async fn check_nothing_is_lost(&self) -> anyhow::Result<()> {
        match &self.folder {
            Some(folder) if !db::users::any(&mut *self.db.reader().await?).await? => {
                daily::check_none_is_kept(folder, self.clock.now())
            }
            _ => Ok(()),
        }
    }
}
