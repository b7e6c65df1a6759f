//! What a post becomes when its rows have changed.

use std::collections::BTreeSet;

use super::scope::Scope;
use crate::{
    plan::{
        AccountKey, Content, Field, Post, PostId, Schedule, Team,
        calendar::{spell, spell_time},
        change::Diff,
    },
    server::sheets::posts::{Incoming, TITLE_BYTES},
    wire::sheets::Difference,
};

/// `held` with what the rows now say. What has gone out stays, and so does what the rows leave open.
/// `timed` are the accounts whose own times the rows decide.
pub fn updated(
    held: &Content,
    new: &Incoming,
    scope: &Scope,
    timed: &BTreeSet<AccountKey>,
    team: &Team,
) -> Content {
    let (mut content, said) = (held.clone(), &new.post.content);
    // A post that several sheets have written keeps the title, notes and labels that the first one gave it.
    let is_whole = held.accounts().all(|account| scope.accounts.contains(&account));
    let title = (new.has_title || (is_whole && has_automatic_title(held))).then_some(Field::Title);
    let notes = ((is_whole && scope.has_notes) || held.text(Field::Notes).is_empty()).then_some(Field::Notes);
    for field in scope.fields.iter().copied().chain(title).chain(notes) {
        let has_gone_out =
            held.is_history(field) && !(held.text(field).is_empty() && matches!(field, Field::Copy(_)));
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
    if let Some(schedule) = &mut content.schedule {
        settle_own_times(schedule, held, said, timed, team);
    }
    for (account, mark) in &said.posted {
        // That its date has passed meanwhile is no news of a post that was waiting here.
        let was_waiting = held.unposted().any(|waiting| waiting == *account) || held.posted.is_empty();
        let is_news = !(new.is_taken_as_posted && was_waiting && mark.link.is_empty());
        if is_news && content.schedule.is_some() && content.accounts().any(|written| written == *account) {
            let held = content.posted.entry(*account).or_insert_with(|| mark.clone());
            if !mark.link.is_empty() {
                held.link.clone_from(&mark.link);
            }
        }
    }
    content
}

/// Those that the rows do not decide keep their time of day, on whichever day the post now has.
fn settle_own_times(
    schedule: &mut Schedule,
    held: &Content,
    said: &Content,
    timed: &BTreeSet<AccountKey>,
    team: &Team,
) {
    let is_decided = |account: &AccountKey| timed.contains(account) && !held.posted.contains_key(account);
    schedule.own.clear();
    for (from, is_from_the_rows) in [(&held.schedule, false), (&said.schedule, true)] {
        let Some(from) = from else { continue };
        let moved = from.own_moved(schedule.at, &team.zone).into_iter();
        schedule.own.extend(moved.filter(|(account, _)| is_decided(account) == is_from_the_rows));
    }
}

fn has_automatic_title(content: &Content) -> bool {
    let post = Post { content: content.clone(), ..Post::blank(PostId::from_random(0)) };
    content.text(Field::Title) == post.preview(TITLE_BYTES)
}

/// What an update leaves alone does not count: media, reviews, the choice of accounts, and whatever own times, first
/// comments, content warnings and further accounts the sheet does not speak of.
pub fn is_edited(imported: &Content, now: &Content, scope: &Scope, timed: &BTreeSet<AccountKey>) -> bool {
    let spoken_of = |schedule: &Option<Schedule>| {
        let mut schedule = schedule.clone()?;
        schedule.own.retain(|account, _| timed.contains(account));
        Some(schedule)
    };
    let counts = |diff: &Diff| match diff {
        Diff::Media(..) | Diff::Review(..) | Diff::Chosen(..) | Diff::Text(Field::Alt(_), _) => false,
        Diff::Text(Field::Copy(account), _) if account.is_first() => true,
        Diff::Text(field, _) => field.account().is_none() || scope.fields.contains(field),
        Diff::Schedule(before, after) => spoken_of(before) != spoken_of(after),
        _ => true,
    };
    Diff::between(imported, now).iter().any(counts)
}

/// The post's time, then each own time, as in ", X at 17:00".
fn spelled(schedule: &Schedule, team: &Team) -> String {
    let own = schedule.own.iter().map(|(account, at)| {
        format!(", {} at {}", team.settings.caption(*account), spell_time(team.zone.local(*at).time()))
    });
    std::iter::once(spell(team.zone.local(schedule.at))).chain(own).collect()
}

pub fn differences(before: &Content, after: &Content, team: &Team) -> Vec<Difference> {
    let shown = |diff: &Diff, content: &Content| match diff {
        Diff::Text(field, _) => content.text(*field).to_owned(),
        Diff::Labels(..) => content.labels.join(", "),
        Diff::Schedule(..) => {
            content.schedule.as_ref().map_or("none".to_owned(), |schedule| spelled(schedule, team))
        }
        Diff::Owner(..) => content
            .owner
            .and_then(|owner| team.person(owner))
            .map_or("nobody", |owner| &owner.name)
            .to_owned(),
        _ => {
            let mark = diff.accounts().first().and_then(|account| content.posted.get(account));
            mark.map_or("none".to_owned(), |mark| format!("posted {}", mark.link).trim_end().to_owned())
        }
    };
    let difference = |diff: Diff| Difference {
        field: match diff {
            Diff::Text(Field::Copy(account), _) => format!("{} copy", team.settings.caption(account)),
            _ => diff.caption(),
        },
        before: shown(&diff, before),
        after: shown(&diff, after),
    };
    Diff::between(before, after).into_iter().map(difference).collect()
}
