//! The backups that a server on SQLite takes by itself.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use chrono::NaiveDate;

use super::{
    super::{folder, sqlite},
    check,
    draft::UNFINISHED,
    seal,
    snapshot::draft_of_sqlite,
};
use crate::plan::{Instant, calendar::parse_date};

const KEPT: usize = 7;
/// So many stay however little room there is.
const FEWEST: usize = 2;
/// A restore needs room for two copies of the database and leaves one of them behind. Taking it back needs two again.
const SPARE_COPIES: u64 = 3;

/// In bytes.
#[derive(Default)]
pub struct Room {
    pub database: u64,
    pub free: u64,
}

impl Room {
    pub fn of(folder: &Path) -> io::Result<Self> {
        let file = sqlite::file_in(folder);
        let log = file.with_extension("db-wal").metadata().map_or(0, |log| log.len());
        let backups = Some(folder.join("backups")).filter(|backups| backups.exists());
        let free =
            fs4::available_space(folder)?.min(fs4::available_space(backups.as_deref().unwrap_or(folder))?);
        Ok(Self { database: file.metadata()?.len() + log, free })
    }

    fn holds(&self, copies: u64) -> bool {
        self.free > self.database * copies
    }
}

/// Unless the database `is_sound`, no backup makes room for one that would fail.
pub async fn take_if_due(folder: &Path, is_sound: bool, now: Instant) -> anyhow::Result<()> {
    let backups = folder::backups(folder)?;
    let today = backups.join(format!("daily-{}.backup", now.utc().date()));
    if today.try_exists()? {
        return Ok(());
    }
    remove_unfinished(&backups)?;
    let mut room = Room::of(folder)?;
    let earlier = removable(folder, now)?;
    if is_sound && room.free + earlier.iter().map(|(_, size)| size).sum::<u64>() > room.database {
        thin_out(&earlier, 0, 1, &mut room)?;
    }
    // Filling the disk would make saves fail too.
    anyhow::ensure!(room.holds(1), "the disk has no room for it");

    let draft = draft_of_sqlite(&sqlite::file_in(folder), &backups).await?;
    check::worth_keeping(&draft).await?;
    seal::finish(draft, &today).await?;
    let earlier = removable(folder, now)?;
    let surplus = earlier.len().saturating_sub(KEPT - FEWEST);
    Ok(thin_out(&earlier, surplus, SPARE_COPIES, &mut Room::of(folder)?)?)
}

/// One that cannot be removed only takes room, which is no reason to go without a backup.
fn remove_unfinished(backups: &Path) -> io::Result<()> {
    for (_, path) in files_in(backups)?.into_iter().filter(|(name, _)| name.starts_with(UNFINISHED)) {
        let removed = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
        if let Err(error) = removed {
            tracing::warn!("cannot remove {}: {error}", path.display());
        }
    }
    Ok(())
}

/// All but the latest few, the oldest first, each with its size.
fn removable(folder: &Path, now: Instant) -> io::Result<Vec<(PathBuf, u64)>> {
    let mut backups = kept(folder, now)?;
    backups.truncate(backups.len().saturating_sub(FEWEST));
    backups.into_iter().map(|(_, file)| file.metadata().map(|metadata| (file, metadata.len()))).collect()
}

/// Removes the first `surplus` of `backups`, and more until `room` holds so many `copies` of the database.
fn thin_out(backups: &[(PathBuf, u64)], surplus: usize, copies: u64, room: &mut Room) -> io::Result<()> {
    for (index, (file, size)) in backups.iter().enumerate() {
        if index >= surplus && room.holds(copies) {
            break;
        }
        fs::remove_file(file)?;
        room.free += size;
    }
    Ok(())
}

/// The oldest first. One that is dated after today was taken while the clock was wrong, and so before today's.
pub fn kept(folder: &Path, now: Instant) -> io::Result<Vec<(NaiveDate, PathBuf)>> {
    let backups = folder.join("backups");
    // People keep backups of their own in this folder too.
    let dated = |(name, file): (String, PathBuf)| {
        Some((parse_date(name.strip_prefix("daily-")?.strip_suffix(".backup")?)?, file))
    };
    let files = if backups.try_exists()? { files_in(&backups)? } else { Vec::new() };
    let mut files: Vec<_> = files.into_iter().filter_map(dated).collect();
    files.sort_by_key(|(day, _)| (*day <= now.utc().date(), *day));
    Ok(files)
}

fn files_in(folder: &Path) -> io::Result<Vec<(String, PathBuf)>> {
    let named = |entry: fs::DirEntry| (entry.file_name().to_string_lossy().into_owned(), entry.path());
    folder.read_dir()?.map(|entry| entry.map(named)).collect()
}

/// A first set-up or an export beside the backups of a lost database would hide the loss.
pub fn check_none_is_kept(folder: &Path, now: Instant) -> anyhow::Result<()> {
    let Some((_, latest)) = kept(folder, now)?.pop() else { return Ok(()) };
    anyhow::bail!(
        "the database is missing or empty, but there are backups of one. Bring it back with `postboard restore {}`, \
         or move the backups away to start anew",
        latest.display()
    )
}
