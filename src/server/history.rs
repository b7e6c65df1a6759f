//! A post's log as people read it: a stretch of typing is one entry, and text differs word by word.

use std::time::Duration;

use similar::{ChangeTag, TextDiff};

use super::db::log::Recorded;
use crate::plan::{
    Channel, Content, Post, Result, Revision,
    change::Diff,
    undo::revert,
    wire::{History, Piece, Version},
};

const VERSIONS_AT_ONCE: usize = 30;
/// Typing with no longer pause in it is one stretch.
const PAUSE_SECONDS: i64 = 10 * 60;
/// Past this, two very different texts get a coarser difference instead of a long wait.
const PATIENCE: Duration = Duration::from_millis(50);
/// Of a long unchanged passage, about this many bytes are shown at each end.
const CONTEXT: usize = 80;

/// The versions up to revision `up_to`, newest first. `log` is the whole of the post's log.
pub fn versions(post: &Post, mut log: Vec<Recorded>, up_to: Revision) -> Result<History> {
    log.retain(|entry| entry.change.revision <= post.revision && entry.change.alters_content());
    let mut content = post.content.clone();
    let shown = log.partition_point(|entry| entry.change.revision <= up_to);
    log[shown..].iter().rev().try_for_each(|entry| revert(&entry.change, &mut content))?;

    let mut stretches = log[..shown].chunk_by(continues).rev();
    let mut versions = Vec::new();
    for stretch in stretches.by_ref().take(VERSIONS_AT_ONCE) {
        let after = content.clone();
        stretch.iter().rev().try_for_each(|entry| revert(&entry.change, &mut content))?;
        versions.extend(version(stretch, &content, &after));
    }
    let earlier = stretches.next().and_then(<[_]>::last).map(|entry| entry.change.revision);
    Ok(History { versions, earlier })
}

fn continues(one: &Recorded, next: &Recorded) -> bool {
    let types = |entry: &Recorded| entry.change.diffs.iter().any(|diff| matches!(diff, Diff::Text(..)));
    let is_plain = |entry: &Recorded| {
        entry.actor.channel == Channel::Page && !entry.is_undo && restored(entry).is_none()
    };
    // The editor makes an empty post, may give it a date, and then types. A post made whole is a version to keep.
    let leads_into_typing = if types(one) { one.change.revision > 1 } else { one.change.revision <= 2 };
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

fn version(stretch: &[Recorded], before: &Content, after: &Content) -> Option<Version> {
    let (first, last) = (stretch.first()?, stretch.last()?);
    let (mut texts, mut others) = (Vec::new(), Vec::from_iter(restored(last).map(Diff::Restored)));
    for diff in Diff::between(before, after) {
        match diff {
            Diff::Text(field, _) => texts.push((field, pieces(before.text(field), after.text(field)))),
            other => others.push(other),
        }
    }
    let is_first = first.change.revision == 1;
    (is_first || !texts.is_empty() || !others.is_empty()).then(|| Version {
        revision: last.change.revision,
        at: last.at,
        actor: last.actor.clone(),
        is_first,
        is_undo: last.is_undo,
        texts,
        others,
    })
}

fn pieces(before: &str, after: &str) -> Vec<Piece> {
    let diff = TextDiff::configure().timeout(PATIENCE).diff_words(before, after);
    let (mut pieces, mut removed, mut added) = (Vec::new(), String::new(), String::new());
    let words: Vec<_> = diff.iter_all_changes().collect();
    let mut runs = words.chunk_by(|one, next| one.tag() == next.tag()).peekable();
    while let Some(run) = runs.next() {
        let text: String = run.iter().map(similar::Change::value).collect();
        match run[0].tag() {
            ChangeTag::Delete => removed += &text,
            ChangeTag::Insert => added += &text,
            // A space that happens to match would chop a rewritten phrase into pieces.
            ChangeTag::Equal
                if text == " " && !removed.is_empty() && !added.is_empty() && runs.peek().is_some() =>
            {
                removed += &text;
                added += &text;
            }
            ChangeTag::Equal => {
                pieces.extend(replacement(&mut removed, &mut added));
                pieces.push(Piece::Kept(abridged(text)));
            }
        }
    }
    pieces.extend(replacement(&mut removed, &mut added));
    pieces
}

fn replacement(removed: &mut String, added: &mut String) -> impl Iterator<Item = Piece> {
    let taken = |text: &mut String| Some(std::mem::take(text)).filter(|text| !text.is_empty());
    taken(removed).map(Piece::Removed).into_iter().chain(taken(added).map(Piece::Added))
}

fn abridged(text: String) -> String {
    if text.len() <= 3 * CONTEXT {
        return text;
    }
    let (head, tail) = (text.floor_char_boundary(CONTEXT), text.ceil_char_boundary(text.len() - CONTEXT));
    format!("{} … {}", &text[..head], &text[tail..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rewritten_phrase_is_one_removal_and_one_addition() {
        let expected =
            [Piece::Removed("The quick".into()), Piece::Added("A slow".into()), Piece::Kept(" fox".into())];
        assert_eq!(pieces("The quick fox", "A slow fox"), expected);
    }
}
