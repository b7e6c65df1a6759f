//! Bringing back what a post held before, under the names that its labels have today.

use crate::{
    plan::{
        Content, Error, Post, Result, Revision, Settings, Team, labels::LabelChanges, rules, undo::revert,
    },
    server::db,
};

/// What `post` would hold with the text, labels and files of that revision.
pub async fn restored(
    db: &mut db::Connection,
    post: &Post,
    revision: Revision,
    team: &Team,
) -> Result<Content> {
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
    rules::restored(&post.content, &old, team)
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
