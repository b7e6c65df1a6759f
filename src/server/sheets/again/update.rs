//! What a post becomes when its rows have changed.

use super::scope::Scope;
use crate::{
    plan::{Content, Field, Post, PostId, Team, calendar::spell, change::Diff},
    server::sheets::posts::{Incoming, TITLE_BYTES},
    wire::sheets::Difference,
};

/// `held` with what the rows now say. What has gone out stays, and so does what the rows leave open.
pub fn updated(held: &Content, new: &Incoming, scope: &Scope, team: &Team) -> Content {
    let (mut content, said) = (held.clone(), &new.post.content);
    // A post that several sheets have written keeps the title, notes and labels that the first one gave it.
    let is_whole = held.accounts().all(|network| scope.networks.contains(&network));
    let title = (new.has_title || (is_whole && has_automatic_title(held))).then_some(Field::Title);
    let notes = ((is_whole && scope.has_notes) || held.text(Field::Notes).is_empty()).then_some(Field::Notes);
    for field in scope.networks.iter().copied().map(Field::Copy).chain(title).chain(notes) {
        let has_gone_out = held.is_history(field) && !held.text(field).is_empty();
        if !has_gone_out && held.text(field).trim() != said.text(field).trim() {
            content.set_text(field, said.text(field).to_owned());
        }
    }
    if (is_whole && scope.has_labels) || held.labels.is_empty() {
        content.labels.clone_from(&said.labels);
    }
    content.owner = said.owner.or(held.owner);

    let [before, after] =
        [held, said].map(|content| content.schedule.as_ref().map(|schedule| team.zone.local(schedule.at)));
    let is_same = before == after
        || (new.is_untimed && before.map(|local| local.date()) == after.map(|local| local.date()));
    if held.posted.is_empty() && !is_same && (scope.has_dates || after.is_some()) {
        content.schedule.clone_from(&said.schedule);
    }
    for (network, mark) in &said.posted {
        // That its date has passed meanwhile is no news of a post that was waiting here.
        let was_waiting = held.unposted().any(|waiting| waiting == *network) || held.posted.is_empty();
        let is_news = !(new.is_taken_as_posted && was_waiting && mark.link.is_empty());
        if is_news && content.schedule.is_some() && content.accounts().any(|written| written == *network) {
            let held = content.posted.entry(*network).or_insert_with(|| mark.clone());
            if !mark.link.is_empty() {
                held.link.clone_from(&mark.link);
            }
        }
    }
    content
}

fn has_automatic_title(content: &Content) -> bool {
    let post = Post { content: content.clone(), ..Post::blank(PostId::from_random(0)) };
    content.text(Field::Title) == post.preview(TITLE_BYTES)
}

/// Images and reviews do not count: a sheet has none, and an update leaves them.
pub fn is_edited(imported: &Content, now: &Content) -> bool {
    let counts =
        |diff: &Diff| !matches!(diff, Diff::Media(..) | Diff::Review(..) | Diff::Text(Field::Alt(_), _));
    Diff::between(imported, now).iter().any(counts)
}

pub fn differences(before: &Content, after: &Content, team: &Team) -> Vec<Difference> {
    let shown = |diff: &Diff, content: &Content| match diff {
        Diff::Text(field, _) => content.text(*field).to_owned(),
        Diff::Labels(..) => content.labels.join(", "),
        Diff::Schedule(..) => content
            .schedule
            .as_ref()
            .map_or("none".to_owned(), |schedule| spell(team.zone.local(schedule.at))),
        Diff::Owner(..) => content
            .owner
            .and_then(|owner| team.person(owner))
            .map_or("nobody", |owner| &owner.name)
            .to_owned(),
        _ => {
            let mark = diff.accounts().first().and_then(|network| content.posted.get(network));
            mark.map_or("none".to_owned(), |mark| format!("posted {}", mark.link).trim_end().to_owned())
        }
    };
    let difference = |diff: Diff| Difference {
        field: diff.caption(),
        before: shown(&diff, before),
        after: shown(&diff, after),
    };
    Diff::between(before, after).into_iter().map(difference).collect()
}
