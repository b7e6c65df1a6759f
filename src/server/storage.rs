//! Where a team's data is, and how to replace it.

use std::path::PathBuf;

/// Not `Debug`, since the URL may hold a password.
#[derive(Clone)]
pub struct Storage {
    pub folder: PathBuf,
    /// Of a PostgreSQL database. Without one, the database is a file in the folder.
    pub url: Option<String>,
}

#[derive(Clone, Copy)]
pub struct RestoreOptions {
    /// Takes the backup's people and secrets too.
    pub old_accounts: bool,
    /// Goes without the files that a daily backup cannot find.
    pub skip_missing_files: bool,
}
