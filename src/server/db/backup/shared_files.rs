//! The folder in which the daily backups share one copy of each file. Each copy is sealed as a backup is.

use std::{
    collections::HashSet,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use anyhow::Context;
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

pub async fn add(db: &mut Connection, file: &File, backups: &Path) -> anyhow::Result<()> {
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

/// Removes the copies that no backup in the folder needs, whatever somebody has renamed it to.
pub async fn prune(backups: &Path) -> anyhow::Result<()> {
    let shared = backups.join("files");
    if !shared.try_exists()? {
        return Ok(());
    }
    let mut needed = HashSet::new();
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
