//! Which of a day's posts fit in it.

use std::sync::Arc;

use crate::{
    client::platform::dom::style_number,
    plan::{Post, PostId},
};

/// What the month's parts take, in pixels, gaps included.
#[derive(Clone, Copy, PartialEq)]
pub struct Heights {
    weekdays: usize,
    lowest_week: usize,
    day_number: usize,
    /// `None` where every card is tight.
    card: Option<usize>,
    tight_card: usize,
    /// A free slot, or "+3 more".
    line: usize,
}

pub struct Fit {
    pub shown: Vec<Arc<Post>>,
    pub is_tight: bool,
    pub slots: usize,
}

impl Heights {
    pub fn in_style_sheet(is_phone: bool) -> Self {
        let height = |name| style_number(name).max(1);
        Self {
            weekdays: height("--weekdays-height"),
            lowest_week: height("--lowest-week"),
            day_number: height("--day-number-room"),
            card: (!is_phone).then(|| height("--card-room")),
            tight_card: height("--tight-card-room"),
            line: height("--line-room"),
        }
    }

    /// What a day has for cards and slots, in a month of that height.
    pub fn room(self, month: usize, weeks: usize) -> usize {
        (month.saturating_sub(self.weekdays) / weeks.max(1))
            .max(self.lowest_week)
            .saturating_sub(self.day_number)
    }

    /// On a full day, the post that the person is following and those that an agent touched come before the rest.
    pub fn fit(self, posts: &[Arc<Post>], room: usize, followed: Option<PostId>) -> Fit {
        let roomy = self.card.filter(|card| posts.len() * card <= room);
        let (card, is_tight) = (roomy.unwrap_or(self.tight_card), roomy.is_none());
        if let Some(left) = room.checked_sub(posts.len() * card) {
            return Fit { shown: posts.to_vec(), is_tight, slots: left / self.line };
        }
        let most = (room.saturating_sub(self.line) / card).max(1);
        let rank = |post: &Post| if Some(post.id) == followed { 0 } else { 2 - u8::from(post.marked) };
        let ranked = (0..=2).flat_map(|wanted| posts.iter().filter(move |post| rank(post) == wanted));
        let chosen: Vec<PostId> = ranked.take(most).map(|post| post.id).collect();
        Fit {
            shown: posts.iter().filter(|post| chosen.contains(&post.id)).cloned().collect(),
            is_tight,
            slots: 0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEIGHTS: Heights =
        Heights { weekdays: 30, lowest_week: 90, day_number: 30, card: Some(50), tight_card: 40, line: 25 };

    fn posts(count: u32) -> Vec<Arc<Post>> {
        let post =
            |number| Post { number, marked: number == 3, ..Post::blank(PostId::from_random(number.into())) };
        (0..count).map(post).map(Arc::new).collect()
    }

    #[test]
    fn cards_tighten_before_any_is_left_out_and_slots_take_what_is_left() {
        let room = HEIGHTS.room(780, 5);
        let fit = |count| HEIGHTS.fit(&posts(count), room, None);
        let summary = |fit: Fit| (fit.shown.len(), fit.is_tight, fit.slots);
        assert_eq!(
            [1, 2, 3, 4].map(fit).map(summary),
            [(1, false, 2), (2, false, 0), (3, true, 0), (2, true, 0)]
        );
    }

    #[test]
    fn a_full_day_shows_the_followed_post_and_an_agents_in_their_order() {
        let posts = posts(6);
        let shown = |room| {
            Vec::from_iter(HEIGHTS.fit(&posts, room, Some(posts[5].id)).shown.iter().map(|post| post.number))
        };
        assert_eq!(shown(145), [0, 3, 5]);
        assert_eq!(shown(0), [5]);
    }
}
