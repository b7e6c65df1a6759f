//! The backup that somebody asks for.

use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

use super::{
    super::{postgres, sql, sqlite},
    check,
    draft::folder_of,
    readable, seal,
    snapshot::{draft_of_postgres, draft_of_sqlite},
};
use crate::server::Storage;

pub async fn make(storage: &Storage, file: &Path) -> anyhow::Result<()> {
    let existing = file.metadata().ok();
    if let Some(existing) = &existing {
        anyhow::ensure!(
            existing.is_file() && seal::is_sealed(file)?,
            "it exists and is not a backup; choose another name"
        );
    }
    let draft = draft_of(storage, folder_of(file)).await?;
    if existing.is_some() {
        check::worth_keeping(&draft)
            .await
            .context("the earlier backup is kept, since the new one is no good")?;
    }
    seal::finish(draft, file).await
}

async fn draft_of(storage: &Storage, folder: &Path) -> anyhow::Result<NamedTempFile> {
    let Some(url) = &storage.url else {
        let exists = sqlite::file_in(&storage.folder).try_exists()?;
        anyhow::ensure!(exists, "there is no database in {}", storage.folder.display());
        let (storage, _copy) = readable(storage.clone(), folder).await?;
        let _in_use = sqlite::share(&storage.folder).await?;
        return draft_of_sqlite(&sqlite::file_in(&storage.folder), folder).await;
    };

    let options = postgres::options(url)?;
    let mut connection = postgres::connect(&options).await?;
    let is_ours = sqlx::query_scalar::<_, bool>("SELECT to_regclass('post_words') IS NOT NULL");
    anyhow::ensure!(is_ours.fetch_one(&mut connection).await?, "that database holds nothing of Postboard's");
    postgres::migrate(connection).await?;
    let pool = postgres::for_copying(options);
    let mut snapshot = pool.begin().await?;
    sql::query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY").execute(&mut snapshot).await?;
    let draft = draft_of_postgres(&mut snapshot, folder).await?;
    snapshot.commit().await?;
    pool.close().await;
    Ok(draft)
}
