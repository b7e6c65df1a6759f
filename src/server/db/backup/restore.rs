//! Restoring: a copy of the backup is checked and upgraded, what is there is kept, and then one step replaces it.

use std::{
    fs::TryLockError,
    io,
    path::{Path, PathBuf},
};

use anyhow::Context;
use tempfile::NamedTempFile;

use super::{
    super::{
        bulk,
        failures::{Failure, IN_USE},
        folder,
        pool::Pool,
        postgres, sql, sqlite, users,
    },
    accounts::{self, Accounts},
    check, copy, deliveries,
    draft::{draft_in, folder_of, open_draft},
    seal, shared_files,
    snapshot::{allow_pauses, draft_of_postgres, of_sqlite},
};
use crate::{
    plan::Instant,
    server::{Storage, storage::RestoreOptions},
};

pub struct Restored {
    pub posts: usize,
    pub missing_files: usize,
    /// Where the data that it replaced now is, if there was any.
    pub replaced: Option<PathBuf>,
    pub accounts: Accounts,
    pub is_publishing_paused: bool,
}

struct Checked {
    draft: NamedTempFile,
    pool: Pool,
    posts: usize,
    missing_files: usize,
    has_old_accounts: bool,
}

impl Checked {
    /// For once what it replaces is in a file of its own.
    async fn take_the_place_of(&self, replaced: Option<PathBuf>, now: Instant) -> anyhow::Result<Restored> {
        let accounts = match replaced.as_deref().filter(|_| !self.has_old_accounts) {
            Some(replaced) => accounts::keep(&self.pool, replaced).await?,
            None => Accounts::AsInBackup,
        };
        let is_publishing_paused = deliveries::keep(&self.pool, replaced.as_deref(), now).await?;
        Ok(Restored {
            posts: self.posts,
            missing_files: self.missing_files,
            replaced,
            accounts,
            is_publishing_paused,
        })
    }
}

pub async fn restore(
    storage: &Storage,
    backup: &Path,
    options: RestoreOptions,
    now: Instant,
) -> anyhow::Result<Restored> {
    let Storage { folder, url } = storage;
    folder::create(folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    let restoring = async {
        let checked = checked_copy(backup, folder, options).await?;
        match url {
            Some(url) => into_postgres(checked, url, folder, now).await,
            None => into_sqlite(checked, folder, now).await,
        }
    };
    match restoring.await {
        Err(error) if is_lack_of_room_in_the_folder(&error) => Err(error.context(format!(
            "a restore needs room for the database twice; move some files from {} to another disk",
            folder.join("backups").display()
        ))),
        restored => restored,
    }
}

fn is_lack_of_room_in_the_folder(error: &anyhow::Error) -> bool {
    let in_sqlite = |failure: &Failure| matches!(failure, Failure::Sqlite(_)) && failure.is_lack_of_room();
    error.downcast_ref().is_some_and(in_sqlite)
        || error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::StorageFull)
}

async fn checked_copy(backup: &Path, folder: &Path, options: RestoreOptions) -> anyhow::Result<Checked> {
    const DAMAGED: &str = "it is damaged";
    let mut draft = draft_in(folder)?;
    seal::unpack(backup, &mut draft)?;
    let pool = open_draft(&draft).context(DAMAGED)?;
    let mut db = pool.acquire().await?;
    check::structure(&mut db).await.context(DAMAGED)?;
    anyhow::ensure!(
        !sqlite::applied_migrations(&mut db).await?.is_empty(),
        "it holds nothing of Postboard's"
    );
    sqlite::migrate(draft.path()).await?;

    let posts = check::documents(&mut db).await.context(DAMAGED)?;
    let missing_files = shared_files::put_back(&mut db, backup, options.skip_missing_files).await?;
    sql::query("UPDATE counters SET epoch = $1")
        .bind(rand::random_range(1..i64::MAX))
        .execute(&mut db)
        .await?;
    sql::query("DELETE FROM presence").execute(&mut db).await?;
    Ok(Checked { draft, pool, posts, missing_files, has_old_accounts: options.old_accounts })
}

async fn into_sqlite(checked: Checked, folder: &Path, now: Instant) -> anyhow::Result<Restored> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let would_lock_out = checked.draft.as_file().metadata()?.uid() == 0 && folder.metadata()?.uid() != 0;
        anyhow::ensure!(
            !would_lock_out,
            "the folder's owner could not open a database of root's; restore as that user"
        );
    }
    let lock = folder::private_file().create(true).open(sqlite::use_lock(folder))?;
    match lock.try_lock() {
        Err(TryLockError::WouldBlock) => anyhow::bail!(IN_USE),
        locked => locked?,
    }
    let database = sqlite::file_in(folder);
    let kept = if database.try_exists()? { Some(keep_sqlite(&database, folder, now).await?) } else { None };
    let restored = checked.take_the_place_of(kept, now).await?;
    checked.pool.close().await;
    sqlite::remove_journals(&database)?;
    seal::put_in_place(checked.draft, &database)?;
    Ok(restored)
}

/// As a backup or, if SQLite cannot read it, as it is.
async fn keep_sqlite(database: &Path, folder: &Path, now: Instant) -> anyhow::Result<PathBuf> {
    let kept = unused_name(folder, "before-restore", "backup", now)?;
    match of_sqlite(database, &kept).await {
        Err(error) if error.downcast_ref().is_some_and(Failure::is_damage) => {
            let kept = unused_name(folder, "damaged", "db", now)?;
            sqlite::copy_files(database, &kept)?;
            Ok(kept)
        }
        done => done.map(|()| kept).context("cannot keep what is there now"),
    }
}

async fn into_postgres(checked: Checked, url: &str, folder: &Path, now: Instant) -> anyhow::Result<Restored> {
    let options = postgres::options(url)?;
    postgres::migrate(postgres::connect(&options).await?).await?;
    let pool = postgres::for_copying(options);
    let mut target = pool.begin().await?;
    allow_pauses(&mut target).await?;
    // The sessions of a server that has just stopped take a moment to end.
    sql::query("SET LOCAL lock_timeout = '2s'").execute(&mut target).await?;
    let alone = sql::query("SELECT pg_advisory_xact_lock(hashtext('postboard'), hashtext(current_schema()))");
    match alone.execute(&mut target).await {
        Err(error) if error.has_code(&["55P03"]) => anyhow::bail!(IN_USE),
        locked => locked?,
    }
    sql::query("SET LOCAL lock_timeout = '20s'").execute(&mut target).await?;

    let has_posts = sql::query("SELECT id FROM posts LIMIT 1").fetch_optional(&mut target).await?.is_some();
    let mut kept = None;
    if has_posts || users::any(&mut target).await? {
        let file = kept.insert(unused_name(folder, "before-restore", "backup", now)?);
        let draft =
            draft_of_postgres(&mut target, folder_of(file)).await.context("cannot keep what is there now")?;
        seal::finish(draft, file).await?;
    }
    let restored = checked.take_the_place_of(kept, now).await?;
    let mut source = checked.pool.acquire().await?;
    copy::replace(&copy::tables(&mut source).await?, &mut source, &mut target).await?;
    bulk::refresh_statistics(&mut target).await?;
    target.commit().await?;
    pool.close().await;
    Ok(restored)
}

fn unused_name(folder: &Path, start: &str, extension: &str, now: Instant) -> anyhow::Result<PathBuf> {
    let backups = folder::backups(folder)?;
    let mut time = jiff::Timestamp::from_second(now.0)?;
    loop {
        let file = backups.join(format!("{start}-{}.{extension}", time.strftime("%Y-%m-%d-%H%M%S")));
        if !file.try_exists()? {
            return Ok(file);
        }
        time += jiff::SignedDuration::from_secs(1);
    }
}
