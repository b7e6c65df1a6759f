//! What upgrading shares on both databases.

use sqlx::migrate::{MigrateError, Migrator};

/// Whether a database with those migrations is an earlier release's, whose server would not understand ours.
pub fn is_behind(applied: &[i64], migrations: &Migrator) -> bool {
    applied.last().is_some_and(|last| migrations.version_exists(*last))
        && migrations.iter().any(|migration| !applied.contains(&migration.version))
}

pub fn explain_migration(error: MigrateError) -> anyhow::Error {
    match error {
        MigrateError::VersionMissing(_) => {
            anyhow::anyhow!("it was written by a newer Postboard; upgrade to open it")
        }
        other => other.into(),
    }
}
