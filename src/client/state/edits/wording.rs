//! What a toast says of a change.

use crate::plan::{
    MediaId, Op, Outcome, Post, Settings, Skipped,
    change::Diff,
    limits::{counted, listed},
    media::{Kind, wording::only_in},
};

/// How many of the posts that stayed a toast names.
const MOST_NAMED: usize = 3;

pub fn subject(outcome: &Outcome) -> String {
    match outcome.posts.as_slice() {
        [post] => format!("“{}”", post.heading()),
        _ => counted(outcome.changed_posts(), "post"),
    }
}

/// `text`, and then which posts stayed as they were, and why.
pub fn with_skipped(text: String, skipped: &[Skipped]) -> String {
    let named = skipped.iter().take(MOST_NAMED).map(|post| format!("“{}” ({})", post.heading, post.reason));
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
