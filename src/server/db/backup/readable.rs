//! Reading a database whose disk is full or read-only, where SQLite cannot make the files that it needs beside it.

use std::{
    fs::{File, TryLockError},
    io::Write,
    path::Path,
};

use anyhow::Context;
use tempfile::TempDir;

use super::{
    super::sqlite,
    draft::{UNFINISHED, draft_in},
};
use crate::server::Storage;

/// More than the index of its log that SQLite writes on opening a database.
const PROBE_BYTES: usize = 256 * 1024;

/// The storage itself if its folder can be written to, or else a copy in `scratch` that lasts as long as the second part.
pub async fn readable(storage: Storage, scratch: &Path) -> anyhow::Result<(Storage, Option<TempDir>)> {
    let database = sqlite::file_in(&storage.folder);
    let probe = || draft_in(&storage.folder)?.write_all(&vec![0; PROBE_BYTES]);
    if storage.url.is_some() || !database.try_exists()? || probe().is_ok() {
        return Ok((storage, None));
    }
    // Whatever has it open may be writing, and has made those files already.
    let lock = File::open(sqlite::use_lock(&storage.folder)).ok();
    if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
        return Ok((storage, None));
    }
    let copy = tempfile::Builder::new().prefix(UNFINISHED).tempdir_in(scratch)?;
    let cannot = || {
        format!("the database's disk is full or read-only, and it cannot be copied to {}", scratch.display())
    };
    sqlite::copy_files(&database, &sqlite::file_in(copy.path())).with_context(cannot)?;
    Ok((Storage { folder: copy.path().to_owned(), url: None }, Some(copy)))
}
