//! Taking back logged changes without silently overwriting later ones.

use std::collections::BTreeSet;

use super::{
    Actor, Code, Content, Error, Post, Result, Review, Settings, Status,
    change::{Change, Diff},
    limits::{counted, listed},
};

/// How many posts a refusal names.
const MOST_NAMED: usize = 5;

/// One of a post's log entries.
pub struct Logged {
    pub position: i64,
    pub change: Change,
    pub by: String,
    /// Whether it is among those to take back.
    pub chosen: bool,
    /// Whether it is chosen, and no earlier undo has cancelled it out.
    pub stands: bool,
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
        let edits = |diff: &Diff| match diff {
            Diff::Text(field, _) => field.goes_out(),
            _ => matches!(diff, Diff::Media(..)),
        };
        diffs.iter().any(|diff| match diff {
            Diff::Review(_, Some(Review::ChangesRequested { .. })) => true,
            Diff::Review(Some(Review::Approved { .. }), None | Some(Review::Requested { .. })) => {
                !diffs.iter().any(edits)
            }
            _ => false,
        })
    }
}

/// A post without some of its changes.
pub struct Undone {
    pub content: Content,
    pub overwritten: Overwritten,
}

/// The later changes that an undo takes back too.
#[derive(Default)]
pub struct Overwritten {
    /// As in "the date (Ben)".
    pub names: Vec<String>,
    /// The position of the last of them.
    pub latest: Option<i64>,
}

/// `post` without its chosen changes. `log` runs from the first of them to the present.
///
/// Undoing a post's making moves it to the trash, words and all. What has gone out since is refused.
pub fn without_chosen(post: &Post, log: &[Logged]) -> Result<Undone> {
    let contents = contents_around(post, log)?;
    let made = log.iter().any(|entry| entry.stands && entry.change.revision == 1);
    if made && post.content.trashed {
        return Ok(Undone { content: post.content.clone(), overwritten: Overwritten::default() });
    }

    let mut wanted = post.content.clone();
    if made {
        wanted.trashed = true;
    } else {
        // Each field goes back to before the first chosen change to it. Others may have changed the rest.
        let still_changed = |diff: &&Diff| log.iter().rev().any(|entry| entry.stands && entry.touches(diff));
        let chosen = log.iter().zip(&contents).filter(|(entry, _)| entry.chosen && entry.change.revision > 1);
        for (entry, before) in chosen.rev() {
            let diffs = Diff::between(before, &wanted);
            for diff in diffs.iter().filter(|diff| entry.touches(diff)).filter(still_changed) {
                diff.revert(&mut wanted);
            }
        }
    }
    // A draft got its date by being marked, and another network's mark still needs it.
    if wanted.schedule.is_none() && !wanted.posted.is_empty() {
        wanted.schedule = post.content.schedule.clone().filter(|schedule| schedule.instead_of.is_some());
    }
    let is_marked_since = |entry: &Logged| {
        let mut accounts = entry.change.diffs.iter().flat_map(Diff::accounts);
        !entry.chosen && accounts.any(|account| post.content.posted.contains_key(&account))
    };
    let rewrites_history = |diff: &Diff| match diff {
        Diff::Text(field, _) => wanted.is_history(*field) && post.content.is_history(*field),
        Diff::Schedule(_, None) => !wanted.posted.is_empty(),
        Diff::Trashed(_, true) => log.iter().any(is_marked_since),
        // Only the record of when it went out may still move.
        Diff::Schedule(Some(now), Some(then)) if now.instead_of.is_some() || then.instead_of.is_some() => {
            false
        }
        Diff::Schedule(..) => wanted.status() == Status::Posted && post.status() == Status::Posted,
        Diff::Media(..) => post.content.posted_with_other_files(&wanted).is_some(),
        _ => false,
    };
    if Diff::between(&post.content, &wanted).iter().any(rewrites_history) {
        let message = format!("“{}” has been posted since, so that cannot be undone.", post.heading());
        return Err(Code::AlreadyPosted.because(message));
    }
    Ok(Undone { overwritten: overwritten(post, log, &contents, &wanted, made), content: wanted })
}

/// The refusal of an undo that would overwrite later changes. It takes each post's heading, and what it would lose.
pub fn would_overwrite(posts: &[(String, Overwritten)]) -> Error {
    let named = posts
        .iter()
        .take(MOST_NAMED)
        .map(|(heading, lost)| format!("{} of “{heading}”", listed(&lost.names)));
    let rest = posts.len().saturating_sub(MOST_NAMED);
    let rest = (rest > 0).then(|| format!("and those to {}", counted(rest, "more post")));
    let all: Vec<String> = named.chain(rest).collect();
    let message = format!("Undoing would also take back later changes: {}.", all.join("; "));
    Error { as_of: posts.iter().filter_map(|(_, lost)| lost.latest).max(), ..Code::Conflict.because(message) }
}

/// Keeps an undo from overruling a reviewer, or from marking as posted what may not go out.
pub fn within_review(
    post: &Post,
    log: &[Logged],
    mut wanted: Content,
    by: &Actor,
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
    wanted.settle_approval(by);
    if wanted.posted.keys().any(|account| !post.content.posted.contains_key(account)) {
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

/// Each field that the undo would rewrite, and on which a stretch of other changes had a net effect.
fn overwritten(
    post: &Post,
    log: &[Logged],
    contents: &[Content],
    wanted: &Content,
    made: bool,
) -> Overwritten {
    let rewritten = Diff::between(&post.content, wanted);
    let is_rewritten = |diff: &Diff, earlier: &[Logged]| {
        (made || earlier.iter().any(|entry| entry.chosen && entry.touches(diff)))
            && rewritten.iter().any(|other| other.same_field(diff) || matches!(other, Diff::Trashed(_, true)))
    };
    let (mut start, mut overwritten) = (0, Overwritten::default());
    for stretch in log.chunk_by(|one, next| one.chosen == next.chosen) {
        let end = start + stretch.len();
        let net = Diff::between(&contents[start], &contents[end]);
        for lost in net.iter().filter(|diff| !stretch[0].chosen && is_rewritten(diff, &log[..start])) {
            let entries = stretch.iter().filter(|entry| entry.touches(lost));
            let by: BTreeSet<&str> = entries.clone().map(|entry| &*entry.by).collect();
            let loss = format!("the {} ({})", lost.caption(), listed(by));
            if !overwritten.names.contains(&loss) {
                overwritten.names.push(loss);
            }
            overwritten.latest = overwritten.latest.max(entries.map(|entry| entry.position).max());
        }
        start = end;
    }
    overwritten
}
