//! The backups that a server on SQLite takes by itself.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use chrono::NaiveDate;

use super::{
    super::{folder, pool::Pool, sql, sqlite},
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

/// What a backup takes, in bytes.
struct Needs {
    /// The database without its files.
    plan: u64,
    /// The files that no earlier backup has copied.
    new_files: u64,
}

impl Needs {
    async fn of(database: &Path, backups: &Path) -> anyhow::Result<Self> {
        let pool = Pool::sqlite(database, 1, "PRAGMA query_only = ON")?;
        let db = &mut *pool.acquire().await?;
        let plan = sql::query_scalar::<i64>(
            "SELECT (page_count - freelist_count) * page_size - (SELECT COALESCE(SUM(length(bytes)), 0) FROM file_parts)
             FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
        );
        let plan = plan.fetch_one(db).await?.try_into()?;
        Ok(Self {
            plan,
            new_files: shared_files::missing(db, backups).await?.iter().map(|file| file.bytes).sum(),
        })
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
    let database = sqlite::file_in(folder);
    let Needs { plan, new_files } = Needs::of(&database, &backups).await?;
    let (earlier, mut free) = (removable(folder, now)?, Room::of(folder)?.free);
    if is_sound && free + earlier.iter().map(|(_, size)| size).sum::<u64>() > plan + new_files {
        thin_out(&earlier, 0, plan + new_files, &mut free)?;
    }
    // Filling the disk would make saves fail too.
    anyhow::ensure!(free > plan + new_files, "the disk has no room for it");

    let draft = daily_draft(&database, &backups).await?;
    check::worth_keeping(&draft).await?;
    seal::finish(draft, &today).await?;
    let earlier = removable(folder, now)?;
    let surplus = earlier.len().saturating_sub(KEPT - FEWEST);
    thin_out(&earlier, surplus, SPARE_COPIES * plan, &mut Room::of(folder)?.free)?;
    shared_files::prune(&backups).await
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
