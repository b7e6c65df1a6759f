//! Bringing back what a post held before, under the names that its labels have today and with the files that are left.

use crate::{
    plan::{
        Content, Error, Post, Result, Revision, Settings, Team, Warning, WarningCode, labels::LabelChanges,
        media::wording::only_in, rules, undo::revert,
    },
    server::db,
};

/// What `post` would hold with the text, labels and files of that revision, and a warning of any files left out.
pub async fn restored(
    db: &mut db::Connection,
    post: &Post,
    revision: Revision,
    team: &Team,
) -> Result<(Content, Option<Warning>)> {
    if !(1..=post.revision).contains(&revision) {
        return Err(Error::invalid("revision", "The post has no such version."));
    }
    let mut later = db::log::history(db, post.id, revision + 1).await?;
    // Outside a transaction, the log may have gone on since the post was read.
    later.retain(|entry| entry.change.revision <= post.revision);
    let mut old = post.content.clone();
    later.iter().rev().try_for_each(|entry| revert(&entry.change, &mut old))?;
    if let Some(first) = later.first() {
        let since = db::log::label_changes(db, first.position).await?;
        old.labels =
            labels_today(&old.labels, post, since.iter().map(|(_, changes)| changes), &team.settings);
    }
    let left_out = leave_out_removed_files(db, post, &mut old).await?;
    Ok((rules::restored(&post.content, &old, team)?, left_out))
}

/// Takes out of `old`, which `post` is to hold again, the files that are no longer stored.
pub async fn leave_out_removed_files(
    db: &mut db::Connection,
    post: &Post,
    old: &mut Content,
) -> Result<Option<Warning>> {
    let named = std::mem::take(&mut old.media);
    for file in &named {
        if post.content.media.iter().any(|held| held.id == file.id)
            || db::media::find(db, file.id).await?.is_some()
        {
            old.media.push(file.clone());
        }
    }
    Ok(only_in(&named, &old.media).map(|files| {
        let heading = post.heading();
        WarningCode::FileLeftOut
            .because(format!("“{heading}” goes without {files} that the server no longer keeps."))
    }))
}

/// Follows each of `labels` through the renamings `since`, and leaves out any that the team has removed.
pub fn labels_today<'a>(
    labels: &[String],
    post: &Post,
    since: impl Iterator<Item = &'a LabelChanges> + Clone,
    settings: &Settings,
) -> Vec<String> {
    let today = |name: &String| {
        if post.content.labels.contains(name) {
            return Some(name.clone());
        }
        let name = since.clone().fold(name.as_str(), |name, changes| changes.renamed(name).unwrap_or(name));
        settings.label(name).map(|label| label.name.clone())
    };
    labels.iter().filter_map(today).collect()
}
