//! `postboard backup` and `postboard restore`.

use std::path::Path;

use anyhow::Context;

use super::output::say;
use crate::{
    plan::limits::counted,
    server::{backups::Backups, storage::RestoreOptions},
};

pub async fn make(backups: &Backups, file: &Path) -> anyhow::Result<()> {
    backups.make(file).await.with_context(|| format!("cannot back up to {}", file.display()))
}

pub async fn restore(backups: &Backups, file: &Path, options: RestoreOptions) -> anyhow::Result<()> {
    let restored = backups.restore(file, options).await;
    let restored = restored.with_context(|| format!("cannot restore {}", file.display()))?;
    say(format_args!("Restored {}.", counted(restored.posts, "post")))?;
    if restored.missing_files > 0 {
        let files = counted(restored.missing_files, "file");
        say(format_args!(
            "Left out {files}, missing or damaged. Uploading one again puts it back on its posts."
        ))?;
    }
    if let Some(note) = restored.accounts_note {
        say(note)?;
    }
    if restored.is_publishing_paused {
        say("Publishing is paused. An admin resumes it in the page, after a look at what is queued.")?;
    }
    let Some(kept) = restored.replaced else { return Ok(()) };
    if kept.extension().is_some_and(|extension| extension == "db") {
        say("The database was damaged, so its copy is for salvage only, and cannot be restored.")?;
    }
    say(format_args!("What was there before is in {}", kept.display()))
}
