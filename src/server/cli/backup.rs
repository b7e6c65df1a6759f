//! `postboard backup` and `postboard restore`.

use std::path::Path;

use anyhow::Context;

use super::say;
use crate::{
    plan::{Instant, limits::counted},
    server::{Storage, db::backup},
};

pub async fn make(storage: &Storage, file: &Path) -> anyhow::Result<()> {
    backup::make(storage, file).await.with_context(|| format!("cannot back up to {}", file.display()))
}

pub async fn restore(storage: &Storage, file: &Path, now: Instant) -> anyhow::Result<()> {
    let restored = backup::restore(storage, file, now).await;
    let restored = restored.with_context(|| format!("cannot restore {}", file.display()))?;
    say(format_args!("Restored {}.", counted(restored.posts, "post")))?;
    restored
        .replaced
        .map_or(Ok(()), |kept| say(format_args!("What was there before is in {}", kept.display())))
}
