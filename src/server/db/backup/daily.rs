//! The backups that a server on SQLite takes by itself.

use std::{
    collections::HashSet,
    fs, io,
    path::{Path, PathBuf},
};

use chrono::NaiveDate;

use super::{
    super::{Connection, folder, pool::Pool, sql, sqlite},
    check,
    draft::UNFINISHED,
    seal, shared_files,
    snapshot::daily_draft,
};
use crate::plan::{Instant, calendar::parse_date};

const KEPT: usize = 7;
/// So many stay however little room there is.
const FEWEST: usize = 2;
/// A restore needs room for two copies of the database and leaves one of them behind. Taking it back needs two again.
/// The files are not counted, since removing backups makes no room for them.
const SPARE_COPIES: u64 = 3;
/// The copy of a file leaves this much beside those, for saves.
const SPARE_BYTES: u64 = 32 << 20;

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
}

/// The database without its files, in bytes.
async fn size_of_plan(db: &mut Connection) -> anyhow::Result<u64> {
    let size = sql::query_scalar::<i64>(
        "SELECT (page_count - freelist_count) * page_size - (SELECT COALESCE(SUM(length(bytes)), 0) FROM file_parts)
         FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    );
    Ok(size.fetch_one(db).await?.try_into()?)
}

fn room_to_leave(plan: u64) -> u64 {
    SPARE_COPIES * plan + SPARE_BYTES
}

/// Takes today's backup unless it is there, and copies the files that it lacks. Returns how many it still lacks.
pub async fn keep_up(folder: &Path, is_sound: bool, now: Instant) -> anyhow::Result<usize> {
    let backups = folder::backups(folder)?;
    let today = backups.join(format!("daily-{}.backup", now.utc().date()));
    let pool = Pool::sqlite(&sqlite::file_in(folder), 1, "PRAGMA query_only = ON")?;
    let db = &mut *pool.acquire().await?;
    if !today.try_exists()? {
        take(db, folder, &today, is_sound, now).await?;
    }
    let lacked = shared_files::lacked_by(db, &today).await?;
    if lacked.is_empty() {
        return Ok(0);
    }
    let spare = room_to_leave(size_of_plan(db).await?);
    shared_files::add(db, lacked.into_iter().map(|(file, _)| file).collect(), &backups, spare).await?;
    let lacked = shared_files::lacked_by(db, &today).await?;
    Ok(lacked.into_iter().map(|(_, media)| media).collect::<HashSet<_>>().len())
}

/// Unless the database `is_sound`, no backup makes room for one that would fail, and no copy is given up for its bytes.
async fn take(
    db: &mut Connection,
    folder: &Path,
    today: &Path,
    is_sound: bool,
    now: Instant,
) -> anyhow::Result<()> {
    let backups = folder::backups(folder)?;
    remove_unfinished(&backups)?;
    prune(db, &backups).await;
    let plan = size_of_plan(db).await?;
    let (earlier, mut free) = (removable(folder, now)?, Room::of(folder)?.free);
    if is_sound && free + earlier.iter().map(|(_, size)| size).sum::<u64>() > plan {
        thin_out(&earlier, 0, plan, &mut free)?;
    }
    // Filling the disk would make saves fail too.
    anyhow::ensure!(free > plan, "the disk has no room for it");

    let last_backup = kept(folder, now)?.pop().map(|(day, _)| day);
    if is_sound
        && let Err(error) = shared_files::discard_damaged(db, &backups, last_backup, now.utc().date()).await
    {
        tracing::error!("cannot check the copies of files: {error:#}");
    }
    let draft = daily_draft(&sqlite::file_in(folder), &backups, room_to_leave(plan)).await?;
    check::worth_keeping(&draft).await?;
    seal::finish(draft, today).await?;
    let earlier = removable(folder, now)?;
    let surplus = earlier.len().saturating_sub(KEPT - FEWEST);
    thin_out(&earlier, surplus, SPARE_COPIES * plan, &mut Room::of(folder)?.free)?;
    prune(db, &backups).await;
    Ok(())
}

/// A copy that stays only takes room.
async fn prune(db: &mut Connection, backups: &Path) {
    if let Err(error) = shared_files::prune(db, backups).await {
        tracing::warn!("cannot remove the copies of files that no backup needs: {error:#}");
    }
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

/// Removes the first `surplus` of `backups`, and more until more than `wanted` bytes are `free`.
fn thin_out(backups: &[(PathBuf, u64)], surplus: usize, wanted: u64, free: &mut u64) -> io::Result<()> {
    for (index, (file, size)) in backups.iter().enumerate() {
        if index >= surplus && *free > wanted {
            break;
        }
        fs::remove_file(file)?;
        *free += size;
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
