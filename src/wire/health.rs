//! How the server's storage is doing, as admins are told.

use serde::{Deserialize, Serialize};

use crate::plan::Instant;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Health {
    /// The worst first.
    pub troubles: Vec<Trouble>,
    /// `None` on PostgreSQL, whose disk and backups are its operator's.
    pub folder: Option<FolderHealth>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FolderHealth {
    /// The day, in UTC, of the latest daily backup.
    pub last_backup: Option<chrono::NaiveDate>,
    pub backups: usize,
    pub database_bytes: u64,
    pub free_bytes: u64,
    /// When the database was last found sound.
    pub sound_at: Option<Instant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Trouble {
    NoAnswer,
    /// These two with their causes.
    Damaged(String),
    BackupFailed(String),
    /// Today's backup has the plan's text, but lacks so many files.
    FilesLeftOut(usize),
    LittleRoom,
    QueueStalled,
}

impl Trouble {
    /// As `/readyz` names it.
    pub fn key(&self) -> &'static str {
        match self {
            Self::NoAnswer => "database_unreachable",
            Self::Damaged(_) => "database_damaged",
            Self::BackupFailed(_) => "backup_failed",
            Self::FilesLeftOut(_) => "backup_incomplete",
            Self::LittleRoom => "disk_nearly_full",
            Self::QueueStalled => "queue_stalled",
        }
    }

    pub fn advice(&self) -> &'static str {
        match self {
            Self::NoAnswer => "The database does not answer, so nothing can be saved.",
            Self::Damaged(_) => {
                "The database is damaged. Export the posts now, and have the server’s operator restore the last backup."
            }
            Self::BackupFailed(_) => {
                "Today’s backup failed. Tell the server’s operator; it is tried again each hour."
            }
            Self::FilesLeftOut(_) => {
                "Today’s backup has all the text, but not every file. Have the server’s operator look at its disk and its log."
            }
            Self::QueueStalled => {
                "The queue has stalled, so posts are not going out. Have the server’s operator look at its log and restart it."
            }
            Self::LittleRoom => {
                "The server’s disk is nearly full. Have its operator make room, or backups and saving will fail."
            }
        }
    }
}
