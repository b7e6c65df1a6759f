//! Keeps the data folder to its owner, also if it was made or copied with looser permissions.

use std::{
    fs::{self, Permissions},
    io::{ErrorKind, Result},
    os::unix::fs::PermissionsExt,
    path::Path,
};

use anyhow::Context;

/// A folder that also holds other things, such as a home folder, keeps its permissions; our files in it do not.
pub fn keep_to_owner(folder: &Path) -> anyhow::Result<()> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        entries => entries.and_then(Iterator::collect::<Result<Vec<_>>>),
    };
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let (ours, others): (Vec<_>, Vec<_>) =
        entries.iter().partition(|entry| is_ours(&entry.file_name().to_string_lossy()));
    for path in ours.iter().map(|entry| entry.path()) {
        close(&path).with_context(|| format!("cannot keep other users out of {}", path.display()))?;
    }
    // A mounted volume may belong to another user. The files in it are private all the same.
    if others.is_empty()
        && let Err(error) = close(folder)
    {
        tracing::warn!("other users can list {}: {error}", folder.display());
    }
    Ok(())
}

fn is_ours(name: &str) -> bool {
    name.starts_with("postboard.db") || ["postboard.lock", "in-use.lock", "backups"].contains(&name)
}

fn close(path: &Path) -> Result<()> {
    let closed = path.metadata().and_then(|metadata| match metadata.permissions().mode() {
        mode if mode & 0o077 == 0 => Ok(()),
        mode => fs::set_permissions(path, Permissions::from_mode(mode & 0o700)),
    });
    // Another process may have removed its journal meanwhile.
    closed.or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
