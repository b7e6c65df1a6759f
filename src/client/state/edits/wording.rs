//! What a toast says of a change.

use std::sync::Arc;

use crate::plan::{
    MediaId, Op, Outcome, Post, Settings, Skipped,
    change::Diff,
    limits::{counted, listed},
    media::{Kind, wording::only_in},
};

/// How many of the posts that stayed a toast names.
const MOST_NAMED: usize = 3;

pub fn subject(outcome: &Outcome) -> String {
    // A post has a change for each of its steps.
    let changed = outcome.changes.chunk_by(|one, next| one.post == next.post).count() + outcome.unlisted;
    match outcome.posts.last() {
        Some(last) if outcome.posts.iter().all(|post| post.id == last.id) => format!("“{}”", last.heading()),
        _ => counted(changed, "post"),
    }
}

/// The posts that the change took out of the queue.
pub fn unqueued(outcome: &Outcome) -> Vec<Arc<Post>> {
    let is_unqueued = |post: &&Arc<Post>| {
        let diffs =
            outcome.changes.iter().filter(|change| change.post == post.id).flat_map(|change| &change.diffs);
        let mut accounts = diffs.filter_map(|diff| match diff {
            Diff::Delivery(account, _) => Some(*account),
            _ => None,
        });
        accounts.any(|account| post.taken_out().any(|taken_out| taken_out == account))
    };
    outcome.posts.iter().filter(is_unqueued).cloned().collect()
}

pub fn with_unqueued(text: String, outcome: &Outcome) -> String {
    let subject = match unqueued(outcome).len() {
        0 => return text,
        _ if outcome.posts.len() == 1 => "it".to_owned(),
        some => counted(some, "post"),
    };
    format!("{}. That took {subject} out of the queue", text.trim_end_matches('.'))
}

/// `text`, and then which posts stayed as they were, and why.
pub fn with_skipped(text: String, skipped: &[Skipped]) -> String {
    let name = |post: &Skipped| format!("“{}” ({})", post.heading, post.reason.trim_end_matches('.'));
    let named = skipped.iter().take(MOST_NAMED).map(name);
    let rest =
        skipped.len().checked_sub(MOST_NAMED).filter(|rest| *rest > 0).map(|rest| format!("{rest} more"));
    if skipped.is_empty() { text } else { format!("{text}. {} stayed", listed(named.chain(rest))) }
}

/// `None` for a change that has no toast.
pub fn describe(
    op: &Op,
    outcome: &Outcome,
    settings: &Settings,
    spell_time_of: impl Fn(&Post) -> String,
) -> Option<String> {
    let what = subject(outcome);
    Some(match op {
        Op::Schedule(_) => match outcome.posts.as_slice() {
            [post] => format!("Moved {what} to {}", spell_time_of(post)),
            _ => format!("Moved {what}"),
        },
        Op::SetTimes { .. } => format!("Changed the times of {what}"),
        Op::AddAccount(account) => format!("Added {}", settings.caption(*account)),
        Op::Unschedule => format!("Moved {what} to the drafts"),
        Op::Create(_) => format!("Made a duplicate of {what}"),
        Op::Trash => format!("Moved {what} to the trash"),
        Op::Restore => format!("Restored {what}"),
        Op::AddLabel(label) => format!("Labelled {what} “{label}”"),
        Op::RemoveLabel(label) => format!("Took “{label}” off {what}"),
        Op::AddMedia(media) => format!("Added {}", media.kind.one()),
        Op::RemoveMedia(id) => match removed_files(outcome) {
            Some(_) => format!("Removed {}", kind_of(*id, outcome).one()),
            None => format!("The {} stays only where it has gone out", kind_of(*id, outcome).noun()),
        },
        Op::MoveMedia { media, to } => {
            format!("Moved the {} to place {}", kind_of(*media, outcome).noun(), to + 1)
        }
        Op::PlaceMedia(files) => match files.as_slice() {
            [(id, placement)] => {
                format!("The {} is for {}", kind_of(*id, outcome).noun(), placement.describe(settings))
            }
            _ => format!("Changed where {} files go", files.len()),
        },
        Op::MarkPosted { account, .. } => format!("Marked as posted on {}", settings.caption(*account)),
        Op::CorrectPosted { account, .. } => format!("Changed the record for {}", settings.caption(*account)),
        Op::LeaveOut(account) | Op::RemoveAccount(account) => {
            let files = removed_files(outcome).map(|files| format!(", with {files} that only it had"));
            format!("Left {} out{}", settings.caption(*account), files.unwrap_or_default())
        }
        Op::UnmarkPosted(account) => format!("No longer marked as posted on {}", settings.caption(*account)),
        Op::Edit { .. } => format!("Edited {what}"),
        Op::RestoreVersion(_) => "Restored that version".to_owned(),
        Op::SetOwner(_) => format!("Changed the owner of {what}"),
        Op::RequestReview => format!("Asked for a review of {what}"),
        Op::Approve { .. } => format!("Approved {what}"),
        Op::ClearReview => format!("Cleared the review of {what}"),
        Op::Queue(go_ahead) if go_ahead.now.is_some() => format!("Gave the go-ahead to post {what} now"),
        Op::Queue(_) => format!("Queued {what}"),
        Op::Unqueue(None) => format!("Took {what} out of the queue"),
        Op::Unqueue(Some(account)) => {
            format!("Took {what} out of the queue for {}", settings.caption(*account))
        }
        Op::DenyDelivery(account) => {
            format!("Noted that it did not go out on {}", settings.caption(*account))
        }
        Op::Keep | Op::TrashIfBlank | Op::Expect(_) | Op::Comment(_) | Op::RequestChanges(_) => {
            return None;
        }
    })
}

fn removed_files(outcome: &Outcome) -> Option<String> {
    outcome.changes.iter().flat_map(|change| &change.diffs).find_map(|diff| match diff {
        Diff::Media(before, after) => only_in(before, after),
        _ => None,
    })
}

/// Of a file that the post had before the change.
fn kind_of(id: MediaId, outcome: &Outcome) -> Kind {
    let kind = outcome.changes.iter().flat_map(|change| &change.diffs).find_map(|diff| match diff {
        Diff::Media(before, _) => Some(before.iter().find(|file| file.id == id)?.kind),
        _ => None,
    });
    kind.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::PostId;

    #[test]
    fn a_toast_names_three_of_the_posts_that_stayed_and_counts_the_rest() {
        let skipped = Vec::from_iter((0..5).map(|id| Skipped::new(&Post::blank(PostId::from_random(id)))));
        assert_eq!(with_skipped("Moved".into(), &[]), "Moved");
        let text = with_skipped("Moved".into(), &skipped);
        assert_eq!(text.matches("“Untitled”").count(), 3);
        assert!(text.starts_with("Moved. ") && text.ends_with(" and 2 more stayed"), "{text}");
    }
}
