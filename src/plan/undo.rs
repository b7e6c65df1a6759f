//! Taking back logged changes without silently overwriting later ones.

use super::{
    Code, Content, Field, Post, Result, Review, Settings, Status,
    change::{Change, Diff},
};

/// One of a post's log entries.
pub struct Logged {
    pub change: Change,
    pub by: String,
    /// Whether it is among those to take back.
    pub chosen: bool,
    /// Whether the person who is undoing made it.
    pub is_own: bool,
}

impl Logged {
    fn touches(&self, field: &Diff) -> bool {
        self.change.diffs.iter().any(|diff| diff.same_field(field))
    }

    /// Whether it asked for changes, or took an approval away by choice and not by editing.
    fn objects(&self) -> bool {
        let diffs = &self.change.diffs;
        let edits =
            |diff: &Diff| matches!(diff, Diff::Text(Field::Copy(_) | Field::Alt(_), _) | Diff::Images(..));
        diffs.iter().any(|diff| match diff {
            Diff::Review(_, Some(Review::ChangesRequested { .. })) => true,
            Diff::Review(Some(Review::Approved { .. }), None | Some(Review::Requested { .. })) => {
                !diffs.iter().any(edits)
            }
            _ => false,
        })
    }
}

/// The content of `post` without its chosen changes. `log` runs from the first of them to the present.
///
/// Undoing a post's making moves it to the trash, words and all.
pub fn without_chosen(post: &Post, log: &[Logged], overwrite: bool) -> Result<Content> {
    let contents = contents_around(post, log)?;
    let made = log.iter().any(|entry| entry.chosen && entry.change.revision == 1);
    if made && post.content.trashed {
        return Ok(post.content.clone());
    }

    let mut wanted = post.content.clone();
    if made {
        wanted.trashed = true;
    } else {
        // Each field goes back to before the first chosen change to it. Others may have changed the rest.
        for (entry, before) in log.iter().zip(&contents).rev().filter(|(entry, _)| entry.chosen) {
            for diff in Diff::between(before, &wanted).iter().filter(|diff| entry.touches(diff)) {
                diff.revert(&mut wanted);
            }
        }
    }
    if !overwrite {
        check_nothing_is_lost(post, log, &contents, &wanted, made)?;
    }
    let rewrites_history = |diff: &Diff| match diff {
        Diff::Text(field, _) => wanted.is_history(*field) && post.content.is_history(*field),
        Diff::Schedule(_, None) => !wanted.posted.is_empty(),
        Diff::Schedule(..) | Diff::Images(..) => {
            wanted.status() == Status::Posted && post.status() == Status::Posted
        }
        _ => false,
    };
    if Diff::between(&post.content, &wanted).iter().any(rewrites_history) {
        let message = format!("“{}” has been posted since, so that cannot be undone.", post.heading());
        return Err(Code::AlreadyPosted.because(message));
    }
    Ok(wanted)
}

/// Keeps an undo from overruling a reviewer, or from marking as posted what may not go out.
pub fn within_review(
    post: &Post,
    log: &[Logged],
    mut wanted: Content,
    settings: &Settings,
) -> Result<Content> {
    if wanted.is_approved()
        && wanted.review != post.content.review
        && let Some(objection) = log.iter().rfind(|entry| !entry.is_own && entry.objects())
    {
        wanted.review.clone_from(&post.content.review);
        if wanted == post.content {
            let (by, heading) = (&objection.by, post.heading());
            return Err(Code::Forbidden
                .because(format!("{by} took back the approval of “{heading}”. Ask for a new review.")));
        }
    }
    wanted.settle_approval();
    if wanted.posted.keys().any(|network| !post.content.posted.contains_key(network)) {
        wanted.check_may_go_out(settings)?;
    }
    Ok(wanted)
}

/// Turns the content after `change` into the content before it.
pub fn revert(change: &Change, content: &mut Content) -> Result<()> {
    let reverted = change.diffs.iter().try_for_each(|diff| diff.revert(content));
    reverted.ok_or_else(|| Code::Conflict.because("The post’s history does not fit its text."))
}

/// The content before each entry, then the present content.
fn contents_around(post: &Post, log: &[Logged]) -> Result<Vec<Content>> {
    let mut content = post.content.clone();
    let mut contents = vec![content.clone()];
    for entry in log.iter().rev() {
        revert(&entry.change, &mut content)?;
        contents.push(content.clone());
    }
    contents.reverse();
    Ok(contents)
}

/// Refuses if a stretch of other changes had a net effect on a field that the undo would rewrite.
fn check_nothing_is_lost(
    post: &Post,
    log: &[Logged],
    contents: &[Content],
    wanted: &Content,
    made: bool,
) -> Result<()> {
    let rewritten = Diff::between(&post.content, wanted);
    let is_rewritten = |diff: &Diff, earlier: &[Logged]| {
        (made || earlier.iter().any(|entry| entry.chosen && entry.touches(diff)))
            && rewritten.iter().any(|other| other.same_field(diff) || matches!(other, Diff::Trashed(_, true)))
    };
    let mut start = 0;
    for stretch in log.chunk_by(|one, next| one.chosen == next.chosen) {
        let end = start + stretch.len();
        let net = Diff::between(&contents[start], &contents[end]);
        if let Some(lost) = net.iter().find(|diff| !stretch[0].chosen && is_rewritten(diff, &log[..start])) {
            let last = stretch.iter().rfind(|entry| entry.touches(lost));
            let (by, field, heading) = (last.map_or("", |entry| &entry.by), lost.caption(), post.heading());
            return Err(Code::Conflict.because(format!(
                "The {field} of “{heading}” changed later, edited by {by}. Undoing would take that back too."
            )));
        }
        start = end;
    }
    Ok(())
}
