//! The folder in which the daily backups share one copy of each file. Each copy is sealed as a backup is.

use std::{
    collections::{HashMap, HashSet},
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::Context;
use chrono::{Datelike, NaiveDate};
use tokio::io::AsyncWriteExt;

use super::{
    super::{
        Connection,
        failures::Failure,
        files::{self, File, PART_BYTES},
        folder, media,
        pool::Pool,
        sql,
    },
    draft::{draft_in, folder_of},
    seal,
};

/// The files whose bytes a backup leaves out, each with its media.
const LEFT_OUT: &str = "SELECT id, media FROM files
    WHERE media IS NOT NULL AND NOT EXISTS (SELECT 1 FROM file_parts WHERE file = files.id)";

fn path_of(backups: &Path, file: &str) -> PathBuf {
    backups.join("files").join(file)
}

/// Those of the database's files that have no copy yet.
pub async fn missing(db: &mut Connection, backups: &Path) -> anyhow::Result<Vec<File>> {
    let is_copied = |file: &File| {
        path_of(backups, &file.id).metadata().is_ok_and(|copy| copy.len() == file.bytes + seal::LENGTH)
    };
    Ok(files::all(db).await?.into_iter().filter(|file| !is_copied(file)).collect())
}

/// Removes the copies of the database's files that are not as they were sealed, so that they count as missing. Each is
/// read on one day of the week: here, those of the days after `last_backup`, up to `today`.
pub async fn discard_damaged(
    db: &mut Connection,
    backups: &Path,
    last_backup: Option<NaiveDate>,
    today: NaiveDate,
) -> anyhow::Result<()> {
    let days = today.iter_days().rev().take(7).take_while(|day| Some(*day) != last_backup);
    let weekdays: Vec<u32> = days.map(|day| day.weekday().num_days_from_monday()).collect();
    let is_due = |file: &&File| weekdays.contains(&(file.id.bytes().map(u32::from).sum::<u32>() % 7));
    let due: Vec<PathBuf> =
        files::all(db).await?.iter().filter(is_due).map(|file| path_of(backups, &file.id)).collect();
    let reading = tokio::task::spawn_blocking(move || {
        for path in due.iter().filter(|path| path.exists()) {
            if let Err(error) = seal::unpack(path, io::sink()) {
                tracing::warn!("{} will be copied again: {error}", path.display());
                fs::remove_file(path)?;
            }
        }
        Ok(())
    });
    reading.await?
}

/// Copies those of `files` that leave `spare` bytes on the disk, the smallest first. One that cannot be copied stays
/// missing, and is no reason to go without the others or the plan's text.
pub async fn add(db: &mut Connection, mut files: Vec<File>, backups: &Path, spare: u64) -> io::Result<()> {
    files.sort_by_key(|file| file.bytes);
    for file in &files {
        if fs4::available_space(backups)? < file.bytes + spare {
            tracing::error!("the disk has no room to back up a file of {} bytes", file.bytes);
            break;
        }
        if let Err(error) = copy(db, file, backups).await {
            tracing::error!("cannot back up the file {}: {error:#}", file.id);
        }
    }
    Ok(())
}

/// The files that `backup` needs and that have no copy, of those that the database still has, each with its media.
pub async fn lacked_by(db: &mut Connection, backup: &Path) -> anyhow::Result<Vec<(File, String)>> {
    let missing = missing(db, folder_of(backup)).await?;
    if missing.is_empty() {
        return Ok(Vec::new());
    }
    let mut needed: HashMap<String, String> = left_out_of(backup).await?.into_iter().collect();
    Ok(missing.into_iter().filter_map(|file| needed.remove(&file.id).map(|media| (file, media))).collect())
}

async fn copy(db: &mut Connection, file: &File, backups: &Path) -> anyhow::Result<()> {
    let (draft, path) = (draft_in(backups)?, path_of(backups, &file.id));
    let mut copy = tokio::fs::File::from_std(draft.reopen()?);
    for number in 0..file.parts() {
        let part = files::part(db, file, number).await?.context("a part of a file is missing")?;
        copy.write_all(&part).await?;
    }
    copy.flush().await?;
    folder::create(folder_of(&path))?;
    seal::finish(draft, &path).await
}

/// Removes the copies that the next backup will not need, nor any in the folder, whatever somebody has renamed it to.
pub async fn prune(db: &mut Connection, backups: &Path) -> anyhow::Result<()> {
    let shared = backups.join("files");
    if !shared.try_exists()? {
        return Ok(());
    }
    let mut needed: HashSet<PathBuf> =
        files::all(db).await?.iter().map(|file| shared.join(&file.id)).collect();
    for entry in backups.read_dir()? {
        let path = entry?.path();
        if path.is_file() && seal::is_sealed(&path)? {
            match left_out_of(&path).await {
                Ok(files) => needed.extend(files.into_iter().map(|(id, _)| shared.join(id))),
                Err(error) if error.is_damage() => tracing::warn!("{} is damaged: {error}", path.display()),
                Err(error) => return Err(error.into()),
            }
        }
    }
    for entry in shared.read_dir()? {
        let path = entry?.path();
        if !needed.contains(&path) {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}

async fn left_out_of(backup: &Path) -> Result<Vec<(String, String)>, Failure> {
    let pool = Pool::sqlite(backup, 1, "PRAGMA query_only = ON")?;
    let db = &mut *pool.acquire().await?;
    // An earlier format's backup holds its images itself.
    let table = sql::query("SELECT name FROM sqlite_schema WHERE name = 'file_parts'");
    if table.fetch_optional(db).await?.is_none() {
        return Ok(Vec::new());
    }
    sql::query_as(LEFT_OUT).fetch_all(db).await
}

/// Gives `db`, a copy of `backup`, the files that it leaves out. Returns how many media it has gone without, which
/// it does only if it `may_skip` them.
pub async fn put_back(db: &mut Connection, backup: &Path, may_skip: bool) -> anyhow::Result<usize> {
    let mut lost = Vec::new();
    for (id, media) in sql::query_as::<(String, String)>(LEFT_OUT).fetch_all(db).await? {
        let path = path_of(folder_of(backup), &id);
        match seal::unpack(&path, io::sink()) {
            Ok(()) => insert_parts(db, &id, &path).await?,
            Err(_) if may_skip => lost.push(media),
            Err(error) => {
                return Err(error.context(format!(
                    "a daily backup needs the folder `files` beside it, unless you pass --skip-missing-files; {}",
                    path.display()
                )));
            }
        }
    }
    lost.sort();
    lost.dedup();
    media::remove(db, &lost).await?;
    Ok(lost.len())
}

async fn insert_parts(db: &mut Connection, file: &str, path: &Path) -> anyhow::Result<()> {
    let mut copy = fs::File::open(path)?.take(path.metadata()?.len() - seal::LENGTH);
    for number in 0_i64.. {
        let mut part = Vec::new();
        if copy.by_ref().take(PART_BYTES).read_to_end(&mut part)? == 0 {
            break;
        }
        let insert = sql::query("INSERT INTO file_parts (file, number, bytes) VALUES ($1, $2, $3)");
        insert.bind(file).bind(number).bind(part).execute(db).await?;
    }
    Ok(())
}
