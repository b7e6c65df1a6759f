//! What each operation does to a post, and when it is refused.

use std::{collections::BTreeMap, sync::Arc};

use crate::plan::{
    Actor, Code, Content, Error, Field, Op, Post, Result, Review, Revision, Settings, Status, Team, Warning,
    WarningCode, When, account::no_such_account, delivery::State, labels, limits, own_times::Times,
    post::Stamp, scheduling::Placing,
};

/// The content that `op` gives `post`. A post at revision 0 does not exist yet.
pub fn apply(
    post: &Post,
    op: &Op,
    by: &Actor,
    placing: &Placing,
    warnings: &mut Vec<Warning>,
) -> Result<Content> {
    let mut content = post.content.clone();
    let settings = &placing.team.settings;
    match op {
        Op::Create(_) if post.revision > 0 => {}
        Op::Create(new) => {
            content.owner = by.user;
            write(&mut content, &new.text, settings)?;
            content.chosen.clone_from(&new.chosen);
            content.labels = settings.spell_labels(&new.labels)?;
            new.media.iter().try_for_each(|media| content.add_media(media, settings))?;
            if new.when.is_some() || !new.times.is_empty() {
                schedule(&mut content, new.when.as_ref(), &new.times, placing, warnings)?;
            }
        }
        _ if post.revision == 0 => return Err(Error::no_such_post()),
        Op::Expect(seen) if post.changed > *seen => {
            return Err(conflict(post, "The post changed after it was shown, so nothing was done."));
        }
        Op::Keep | Op::Expect(_) => {}
        Op::Comment(text) => check_comment(text)?,
        Op::Restore => content.trashed = false,
        Op::Trash => content.trashed = true,
        Op::TrashIfBlank => content.trashed |= content.is_blank() && post.comments == 0,
        _ if content.trashed => return Err(Error::no_such_post()),
        Op::Edit { base, text, labels, .. } => {
            write(&mut content, text, settings)?;
            if let Some(labels) = labels {
                content.labels = settings.spell_labels(labels)?;
            }
            check_unedited(post, &content, *base, settings)?;
        }
        Op::AddLabel(name) => content.labels = settings.spell_labels(content.labels.iter().chain([name]))?,
        Op::RemoveLabel(name) => content.labels.retain(|label| !labels::same(label, name)),
        Op::Schedule(when) => schedule(&mut content, Some(when), &Times::new(), placing, warnings)?,
        Op::SetTimes { when, times } => schedule(&mut content, when.as_ref(), times, placing, warnings)?,
        Op::AddAccount(account) => content.add_account(*account, settings)?,
        Op::RemoveAccount(account) => content.remove_account(*account, settings)?,
        Op::Unschedule if !content.posted.is_empty() => return Err(already_posted("date")),
        Op::Unschedule => content.schedule = None,
        Op::AddMedia(_) | Op::RemoveMedia(_) | Op::MoveMedia { .. } | Op::PlaceMedia(_)
            if content.status() == Status::Posted =>
        {
            return Err(already_posted("images"));
        }
        Op::AddMedia(media) => content.add_media(media, settings)?,
        Op::PlaceMedia(placements) => content.place_media(placements, settings)?,
        Op::RemoveMedia(id) => content.remove_media(*id),
        Op::MoveMedia { media, to } => {
            if let Some(from) = content.media.iter().position(|held| held.id == *media) {
                let media = content.media.remove(from);
                content.media.insert((*to).min(content.media.len()), media);
            }
        }
        Op::MarkPosted { account, link, copy } => {
            let field = Field::Copy(*account);
            let is_other = |copy: &&String| *copy != content.text(field) && !content.is_history(field);
            if let Some(copy) = copy.as_ref().filter(is_other) {
                write(&mut content, &[(field, copy.clone())].into(), settings)?;
                content.settle_approval(by);
                let message =
                    format!("The {} is now as it went out; the later text is in History.", field.caption());
                warnings.push(WarningCode::CopyPutBack.because(message));
            }
            // If what got no answer is there, it went out when it was sent.
            let unknown = post.deliveries.get(account).filter(|delivery| delivery.state == State::Unknown);
            let now = unknown.map_or(placing.now, |unknown| unknown.due.min(placing.now));
            content.mark_posted(*account, link, &Placing { now, ..*placing })?;
        }
        Op::CorrectPosted { account, link, time } => {
            content.correct_posted(*account, link.as_deref(), *time, placing)?;
        }
        Op::UnmarkPosted(account) => {
            content.posted.remove(account);
            content.settle_posting();
        }
        Op::LeaveOut(account) => content.emptied.retain(|emptied| emptied != account),
        // Only the log has the old content: see `restored`.
        Op::RestoreVersion(_) => {}
        Op::SetOwner(Some(owner)) if placing.team.person(*owner).is_none() => {
            return Err(Error::invalid("owner", "That person is not in the team."));
        }
        Op::SetOwner(owner) => content.owner = *owner,
        Op::RequestReview | Op::RequestChanges(_) | Op::Approve { .. } | Op::ClearReview
            if content.status() == Status::Posted =>
        {
            return Err(already_posted("review"));
        }
        Op::RequestReview => content.review = Some(Review::Requested { by: by.name.clone(), again: false }),
        Op::RequestChanges(comment) => {
            check_comment(comment)?;
            content.review = Some(Review::ChangesRequested { by: by.name.clone() });
        }
        Op::Approve { seen } => content.review = Some(post.approval(by, *seen, settings)?),
        Op::ClearReview => content.review = None,
        // What they do to the deliveries is in `Post::decide`.
        Op::Queue(_) | Op::Unqueue(_) => {}
        Op::DenyDelivery(account) => {
            if post.deliveries.get(account).is_some_and(|delivery| delivery.state == State::HandedOver) {
                content.posted.remove(account);
            }
        }
    }
    post.content.check_posted_files_stay(&content, settings)?;
    Ok(content)
}

/// `content` with the text, accounts, labels and media of `old`. Its date, review and owner stay.
pub fn restored(now: &Content, old: &Content, team: &Team) -> Result<Content> {
    let (mut content, settings) = (now.clone(), &team.settings);
    if content.status() == Status::Posted && content.media != old.media {
        return Err(already_posted("images"));
    }
    let fields = content.texts().keys().chain(old.texts().keys());
    let text = fields.map(|field| (*field, old.text(*field).to_owned())).collect();
    write(&mut content, &text, settings)?;
    content.chosen.clone_from(&old.chosen);
    content.restore_own_times(now, old, &team.zone);
    content.labels = settings.spell_labels(&old.labels)?;
    content.media.clone_from(&old.media);
    now.check_posted_files_stay(&content, settings)?;
    Ok(content)
}

pub fn check_comment(text: &str) -> Result<()> {
    if text.trim().is_empty() {
        return Err(Error::invalid("comment", "Write the comment first."));
    }
    limits::check_text("comment", text, limits::COMMENT)
}

pub(super) fn write(
    content: &mut Content,
    text: &BTreeMap<Field, String>,
    settings: &Settings,
) -> Result<()> {
    let before = content.clone();
    for (field, typed) in text {
        let text = field.clean(typed);
        limits::check_text(field, &text, field.limit())?;
        if let Some(account) = field.account().filter(|_| !text.is_empty()) {
            if !settings.has_account(account) {
                return Err(no_such_account(field, account));
            }
            if !Field::of(account).any(|known| known == *field) {
                return Err(Error::invalid(field, format!("There can be no {}.", field.caption())));
            }
        }
        if text != before.text(*field) && before.is_history(*field) {
            return Err(already_posted(field));
        }
        content.rewrite(*field, text);
    }
    Ok(())
}

fn check_unedited(post: &Post, wanted: &Content, base: Revision, settings: &Settings) -> Result<()> {
    if base > post.revision {
        let message = format!("The post has no revision {base}; it is at revision {}.", post.revision);
        return Err(conflict(post, message).at("revision"));
    }
    let clash = |caption: &str, stamp: &Stamp| {
        conflict(post, format!("The {caption} changed in the meantime, edited by {}.", stamp.by))
    };
    for (field, stamp) in &post.edits {
        if stamp.revision > base && wanted.text(*field) != post.content.text(*field) {
            return Err(clash(&field.caption_in(settings), stamp).at(field));
        }
    }
    match &post.labels_edit {
        Some(stamp) if stamp.revision > base && wanted.labels != post.content.labels => {
            Err(clash("labels", stamp).at("labels"))
        }
        _ => Ok(()),
    }
}

/// Without `when`, the post stays where it is.
fn schedule(
    content: &mut Content,
    when: Option<&When>,
    times: &Times,
    placing: &Placing,
    warnings: &mut Vec<Warning>,
) -> Result<()> {
    let current = content.schedule.as_ref().map(|schedule| schedule.at);
    let is_posted = content.status() == Status::Posted;
    let mut schedule = match (when.map(|when| placing.place(when, current, warnings)), &content.schedule) {
        (None, Some(schedule)) => schedule.clone(),
        (Some(Ok(placed)), Some(schedule)) if placed.at == schedule.at => schedule.clone(),
        (Some(_), _) if is_posted => return Err(already_posted("date")),
        (Some(placed), _) => placed?,
        (None, None) => return Err(Error::invalid("times", "Give the post a date first.")),
    };
    schedule.own = placing.own_times(content, schedule.at, times, warnings)?;
    if is_posted && !times.is_empty() && content.schedule.as_ref() != Some(&schedule) {
        return Err(already_posted("times"));
    }
    if !is_posted {
        content.schedule = Some(schedule);
    }
    Ok(())
}

fn already_posted(field: impl std::fmt::Display) -> Error {
    Code::AlreadyPosted
        .because(
            "This has been posted, so its copy, files and date are history. Make a new post to say it again.",
        )
        .at(field)
}

fn conflict(post: &Post, message: impl Into<String>) -> Error {
    Error { current: Some(Arc::new(post.clone())), ..Code::Conflict.because(message) }
}
