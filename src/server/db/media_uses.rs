//! Which posts and accounts have each file, or had it and can still bring it back.

use std::collections::BTreeMap;

use super::{
    Connection,
    convert::{id_from, integer},
    log::change_from,
    sql::{self, QueryBuilder, ROWS_AT_ONCE},
};
use crate::plan::{
    Instant, Media, MediaId, Result, Settings,
    change::{Change, Diff},
};

/// For each file and its holder, when that dropped it, if it has.
type Uses = BTreeMap<(MediaId, String), Option<Instant>>;

/// Selects the uses of videos and PDFs that were dropped before a time, which must follow.
const LAPSED: &str =
    r#"FROM media_uses WHERE media IN (SELECT id FROM media WHERE kind <> '"image"') AND dropped_at < "#;

fn only_in<'a>(files: &'a [Media], others: &'a [Media]) -> impl Iterator<Item = MediaId> + 'a {
    files.iter().map(|file| file.id).filter(|id| others.iter().all(|other| other.id != *id))
}

fn follow(change: &Change, at: Instant, uses: &mut Uses) {
    for diff in &change.diffs {
        if let Diff::Media(before, after) = diff {
            uses.extend(only_in(before, after).map(|id| ((id, change.post.to_string()), Some(at))));
            uses.extend(only_in(after, before).map(|id| ((id, change.post.to_string()), None)));
        }
    }
}

async fn save(db: &mut Connection, uses: &Uses) -> Result<()> {
    for uses in Vec::from_iter(uses).chunks(ROWS_AT_ONCE) {
        let mut insert = QueryBuilder::new("INSERT INTO media_uses (media, holder, dropped_at) ");
        insert.push_values(uses, |row, ((media, holder), dropped_at)| {
            row.push_bind(media.to_string()).push_bind(holder).push_bind(dropped_at.map(|at| at.0));
        });
        insert.push(" ON CONFLICT (media, holder) DO UPDATE SET dropped_at = excluded.dropped_at");
        insert.build().execute(db).await?;
    }
    Ok(())
}

pub async fn note_changes(db: &mut Connection, changes: &[Change], now: Instant) -> Result<()> {
    let mut uses = Uses::new();
    changes.iter().for_each(|change| follow(change, now, &mut uses));
    save(db, &uses).await?;
    uses.retain(|_, dropped_at| dropped_at.is_none());
    let taken: Vec<String> = uses.keys().map(|(media, _)| media.to_string()).collect();
    for ids in taken.chunks(ROWS_AT_ONCE) {
        QueryBuilder::new("UPDATE media SET is_untaken = 0 WHERE id")
            .push_in(ids)
            .build()
            .execute(db)
            .await?;
    }
    Ok(())
}

pub async fn note_pictures(db: &mut Connection, settings: &Settings) -> Result<()> {
    let pictured = |key| Some(((settings.account(key).picture?, format!("account {key}")), None));
    save(db, &Uses::from_iter(settings.all_accounts().into_iter().filter_map(pictured))).await
}

/// Reads the posts' uses from the whole log.
pub(super) async fn derive(db: &mut Connection) -> Result<()> {
    let mut last = (0, 0);
    loop {
        let batch = sql::query_as(
            r#"SELECT position, step, post, revision, diffs, (SELECT at FROM commands WHERE position = changes.position)
               FROM changes
               WHERE (position, step) > ($1, $2) AND diffs LIKE '%{"images":%' ORDER BY position, step LIMIT $3"#,
        );
        let rows: Vec<(i64, i64, String, i64, String, i64)> =
            batch.bind(last.0).bind(last.1).bind(integer(ROWS_AT_ONCE)).fetch_all(db).await?;
        let Some((position, step, ..)) = rows.last() else { return Ok(()) };
        last = (*position, *step);
        let mut uses = Uses::new();
        for (.., post, revision, diffs, at) in &rows {
            follow(&change_from(id_from(post)?, *revision, diffs)?, Instant(*at), &mut uses);
        }
        save(db, &uses).await?;
    }
}

pub async fn any_lapsed(db: &mut Connection, dropped_before: Instant) -> Result<bool> {
    let mut query = QueryBuilder::new(format!("SELECT media {LAPSED}"));
    Ok(query.push_bind(dropped_before.0).push(" LIMIT 1").build().fetch_optional(db).await?.is_some())
}

pub async fn forget_lapsed(db: &mut Connection, dropped_before: Instant) -> Result<()> {
    Ok(QueryBuilder::new(format!("DELETE {LAPSED}")).push_bind(dropped_before.0).build().execute(db).await?)
}
