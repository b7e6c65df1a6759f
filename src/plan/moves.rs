//! What a move means for each of the posts that it takes along. Every gesture that moves posts ends here.

use std::sync::Arc;

use chrono::{NaiveDate, NaiveDateTime, TimeDelta};

use super::{Op, Post, PostId, Start, Status, Step, Team, When, calendar::shifted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Drafts,
    NextFreeSlots,
    /// Each dated post, by this much on the wall clock. Drafts stay.
    Later(TimeDelta),
    /// The leading post goes there. Dated posts keep their distances, and drafts take the free slots from there on.
    Day(NaiveDate),
    At(NaiveDateTime),
}

/// `lead` is the post that was dragged. Without one, the earliest leads.
pub fn steps(posts: &[Arc<Post>], lead: Option<PostId>, to: Destination, team: &Team) -> Vec<Step> {
    let mut posts: Vec<&Post> = posts.iter().map(Arc::as_ref).collect();
    // Dated posts go first, so that a draft finds the slots as they will be.
    posts.sort_by_key(|post| (post.at().is_none(), post.at(), Some(post.id) != lead, post.number));
    let earliest = posts.iter().find(|post| post.status() != Status::Posted).or(posts.first());
    let Some(lead) = posts.iter().find(|post| Some(post.id) == lead).or(earliest) else { return Vec::new() };

    let first = team.local_time(lead).or(earliest.and_then(|post| team.local_time(post)));
    let distance = match (to, first) {
        (Destination::Later(by), _) => by,
        (Destination::At(to), Some(from)) if lead.at().is_some() => to - from,
        (Destination::At(to), Some(from)) => to.date() - from.date(),
        (Destination::Day(to), Some(from)) => to - from.date(),
        _ => TimeDelta::zero(),
    };
    let mut drafts_placed = 0;
    let mut place_draft = |post: &Post, date: NaiveDate| {
        drafts_placed += 1;
        let account = team.settings.slot_account(post.content.accounts());
        match team.settings.slots_of(account).next().is_none() {
            true => When::Day(shifted(date, drafts_placed)),
            false => When::FreeSlot { from: Start::Date(date), to: None },
        }
    };
    let step = |post: &&Post| {
        let when = match (to, team.local_time(post)) {
            (Destination::Drafts, _) => return Some(Step { post: post.id, op: Op::Unschedule }),
            (Destination::NextFreeSlots, _) => When::NEXT_FREE_SLOT,
            (_, Some(from)) => When::between(Some(from), from.checked_add_signed(distance)?),
            (Destination::Later(_), None) => return None,
            (Destination::Day(date), None) if post.id == lead.id => When::Day(date),
            (Destination::At(to), None) if post.id == lead.id => When::between(None, to),
            (Destination::Day(date), None) => place_draft(post, date),
            (Destination::At(to), None) => place_draft(post, to.date()),
        };
        Some(Step { post: post.id, op: Op::Schedule(when) })
    };
    posts.iter().filter_map(step).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::{
        Schedule,
        calendar::time_of_day,
        fixtures::{date, team},
    };

    fn at(day: &str, hour: u32) -> NaiveDateTime {
        date(day).and_time(time_of_day(hour * 60))
    }

    /// Of a post on Monday at 9, one on Wednesday at 15, and two drafts.
    fn wishes(lead: Option<u64>, to: Destination) -> Vec<(u64, When)> {
        let (team, times) = (team(), [Some(at("2027-02-01", 9)), Some(at("2027-02-03", 15)), None, None]);
        let post = |(id, local): (u64, Option<NaiveDateTime>)| {
            let mut post = Post::blank(PostId::from_random(id));
            post.content.schedule =
                local.map(|local| Schedule::new(team.zone.read(local).earliest(), &team.zone));
            Arc::new(post)
        };
        let posts: Vec<_> = (0..).zip(times).map(post).collect();
        let wish = |step: Step| (step.post.to_string().parse().unwrap(), step.op.when().unwrap().clone());
        steps(&posts, lead.map(PostId::from_random), to, &team).into_iter().map(wish).collect()
    }

    #[test]
    fn a_week_later_is_each_posts_own_week() {
        let expected = [(0, When::Day(date("2027-02-08"))), (1, When::Day(date("2027-02-10")))];
        assert_eq!(wishes(None, Destination::Later(TimeDelta::weeks(1))), expected);
    }

    #[test]
    fn another_hour_of_the_same_day_moves_them_all_by_as_much() {
        let expected = [(0, When::Time(time_of_day(11 * 60))), (1, When::Time(time_of_day(17 * 60)))];
        assert_eq!(wishes(Some(1), Destination::At(at("2027-02-03", 17)))[..2], expected);
    }

    #[test]
    fn dragging_by_a_draft_keeps_the_others_apart() {
        let day = date("2027-03-01");
        let expected = [
            (0, When::Day(day)),
            (1, When::Day(date("2027-03-03"))),
            (3, When::Day(day)),
            (2, When::FreeSlot { from: Start::Date(day), to: None }),
        ];
        assert_eq!(wishes(Some(3), Destination::Day(day)), expected);
    }
}
