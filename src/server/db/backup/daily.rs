//! The backups that a server on SQLite takes by itself.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::Context;

use super::{
    super::{Database, folder, sqlite, users},
    UNFINISHED, of_sqlite,
    restore::check_worth_keeping,
};
use crate::{
    plan::{Instant, calendar::parse_date},
    server::Clock,
};

const KEPT: usize = 7;
const LOOK_EVERY: Duration = Duration::from_secs(3_600);

/// Never ends. A failure is logged, and the next look tries again.
pub async fn daily(db: Database, folder: PathBuf, clock: Clock) {
    loop {
        if let Err(error) = take_if_due(&db, &folder, clock.now()).await {
            tracing::error!("cannot take the daily backup: {error:#}");
        }
        tokio::time::sleep(LOOK_EVERY).await;
    }
}

async fn take_if_due(db: &Database, folder: &Path, now: Instant) -> anyhow::Result<()> {
    // Backups of a database that has been lost and made anew must not push out the good ones.
    if !users::any(&mut *db.reader().await?).await? {
        return Ok(());
    }
    let backups = folder::backups(folder)?;
    let today = backups.join(format!("daily-{}.backup", jiff::Timestamp::from_second(now.0)?.strftime("%F")));
    if today.try_exists()? {
        return Ok(());
    }
    starting_with(&backups, UNFINISHED)?.iter().try_for_each(fs::remove_file)?;
    of_sqlite(&sqlite::file_in(folder), &today).await?;
    let others =
        starting_with(&backups, "daily-")?.into_iter().filter(|file| *file != today && is_daily(file));
    let old: Vec<PathBuf> = others.rev().skip(KEPT - 1).collect();
    if !old.is_empty() {
        check_worth_keeping(&today, &backups)
            .await
            .context("the earlier ones are kept, since today's is no good")?;
    }
    Ok(old.iter().try_for_each(fs::remove_file)?)
}

/// People keep backups of their own in this folder too.
fn is_daily(file: &Path) -> bool {
    let date = || file.file_name()?.to_str()?.strip_prefix("daily-")?.strip_suffix(".backup");
    date().and_then(parse_date).is_some()
}

/// In order of name.
fn starting_with(folder: &Path, start: &str) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        if entry.file_name().to_string_lossy().starts_with(start) {
            files.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}
