//! Where a team's data is.

use std::path::PathBuf;

/// Not `Debug`, since the URL may hold a password.
#[derive(Clone)]
pub struct Storage {
    pub folder: PathBuf,
    /// Of a PostgreSQL database. Without one, the database is a file in the folder.
    pub url: Option<String>,
}
