//! A post's log as people read it: a stretch of typing is one entry, and text differs word by word.

use crate::{
    plan::{
        Channel, Content, Field, Post, Result, Revision,
        change::{Diff, Splice},
        delivery::State,
        text::{REWRITE_BYTES, pieces},
        undo::revert,
    },
    server::db::log::Recorded,
    wire::{History, Version},
};

const VERSIONS_AT_ONCE: usize = 30;
/// Typing with no longer pause in it is one stretch.
const PAUSE_SECONDS: i64 = 10 * 60;

/// The versions up to revision `up_to`, newest first. `log` is the whole of the post's log.
pub fn versions(post: &Post, mut log: Vec<Recorded>, up_to: Revision) -> Result<History> {
    let is_told = |entry: &Recorded| entry.change.alters_content() || deliveries(entry).next().is_some();
    log.retain(|entry| entry.change.revision <= post.revision && is_told(entry));
    let mut content = post.content.clone();
    let mut end = log.partition_point(|entry| entry.change.revision <= up_to);
    log[end..].iter().rev().try_for_each(|entry| revert(&entry.change, &mut content))?;

    let mut versions = Vec::new();
    while end > 0 && versions.len() < VERSIONS_AT_ONCE {
        let after = content.clone();
        let start = revert_last_stretch(&log[..end], &mut content)?;
        if let Some(version) = version(&log[start..end], &content, &after, &post.content) {
            versions.push(version);
        }
        end = start;
    }
    Ok(History { versions, earlier: log[..end].last().map(|entry| entry.change.revision) })
}

/// Takes `content` back to before the stretch that ends `log`, and returns where that starts.
fn revert_last_stretch(log: &[Recorded], content: &mut Content) -> Result<usize> {
    let mut removed = 0;
    for (index, entry) in log.iter().enumerate().rev() {
        revert(&entry.change, content)?;
        let Some(earlier) = log[..index].last().filter(|earlier| continues(earlier, entry)) else {
            return Ok(index);
        };
        removed += splices(entry).map(|(_, splice)| splice.removed_bytes()).sum::<usize>();
        // Holding Backspace deletes over several saves, and the version to keep lies before the first.
        let was_deleting = splices(earlier).next().is_some_and(|(_, splice)| splice.only_removes());
        if !was_deleting {
            let length: usize = splices(entry).map(|(field, _)| content.text(field).len()).sum();
            if removed >= REWRITE_BYTES || (removed > 0 && 2 * removed >= length) {
                return Ok(index);
            }
            removed = 0;
        }
    }
    Ok(0)
}

fn splices(entry: &Recorded) -> impl Iterator<Item = (Field, &Splice)> {
    entry.change.diffs.iter().filter_map(|diff| match diff {
        Diff::Text(field, splice) => Some((*field, splice)),
        _ => None,
    })
}

/// Who queued it and what came of that, without the server's steps on the way.
fn deliveries(entry: &Recorded) -> impl Iterator<Item = &Diff> {
    let is_a_step = |state: &State| entry.actor.channel == Channel::Queue && state.is_under_way();
    entry
        .change
        .diffs
        .iter()
        .filter(move |diff| matches!(diff, Diff::Delivery(_, state) if !is_a_step(state)))
}

fn continues(one: &Recorded, next: &Recorded) -> bool {
    let types = |entry: &Recorded| splices(entry).next().is_some();
    let is_plain = |entry: &Recorded| {
        entry.actor.channel == Channel::Page
            && !entry.is_undo
            && restored(entry).is_none()
            && entry.change.alters_content()
    };
    // The editor makes an empty post, may give it a date, and then types. A post made whole is a version to keep.
    let leads_into_typing = match types(one) {
        true => one.change.revision > 1 && !next.change.diffs.contains(&Diff::Reopened),
        false => one.change.revision <= 2,
    };
    let is_placing = next.change.revision == 2 && !types(one) && next.at.0 - one.at.0 <= 1;
    let is_one_go = one.actor == next.actor && next.at.0 - one.at.0 <= PAUSE_SECONDS;
    is_one_go && is_plain(one) && is_plain(next) && (is_placing || (types(next) && leads_into_typing))
}

fn restored(entry: &Recorded) -> Option<Revision> {
    entry.change.diffs.iter().find_map(|diff| match diff {
        Diff::Restored(revision) => Some(*revision),
        _ => None,
    })
}

fn version(stretch: &[Recorded], before: &Content, after: &Content, now: &Content) -> Option<Version> {
    let (first, last) = (stretch.first()?, stretch.last()?);
    let (mut texts, mut others) = (Vec::new(), Vec::from_iter(restored(last).map(Diff::Restored)));
    for diff in Diff::between(before, after) {
        match diff {
            Diff::Text(field, _) => texts.push((field, pieces(before.text(field), after.text(field)))),
            // The delivery says so itself.
            Diff::Posted(..) if last.actor.channel == Channel::Queue && deliveries(last).next().is_some() => {
            }
            other => others.push(other),
        }
    }
    others.extend(stretch.iter().flat_map(deliveries).cloned());
    let is_first = first.change.revision == 1;
    (is_first || !texts.is_empty() || !others.is_empty()).then(|| Version {
        revision: last.change.revision,
        at: last.at,
        actor: last.actor.clone(),
        is_first,
        is_undo: last.is_undo,
        is_current: (after.texts(), &after.labels, &after.media) == (now.texts(), &now.labels, &now.media),
        texts,
        others,
    })
}
