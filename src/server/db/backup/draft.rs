//! A backup or a restored database while it is being written.

use std::path::Path;

use tempfile::NamedTempFile;

use super::super::{failures::Failure, pool::Pool};

/// How the name of an unfinished file starts.
pub const UNFINISHED: &str = ".postboard-unfinished-";

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Readable by its owner alone, and removed unless it is finished.
pub fn draft_in(folder: &Path) -> std::io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(UNFINISHED).tempfile_in(folder)
}

/// A draft needs no journal on disk: it is synced once, when it is finished.
pub fn open_draft(draft: &NamedTempFile) -> Result<Pool, Failure> {
    Pool::sqlite(draft.path(), 1, "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
}
