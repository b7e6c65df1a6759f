//! Which of a day's posts fit in it, and in what shape.

use std::sync::Arc;

use crate::{
    client::{platform::dom::style_number, screens::calendar::card::Shape},
    plan::{Post, PostId},
};

/// "+3 more" takes a line of its own only if it leaves this many to the posts.
const FEWEST_LINES: usize = 3;

/// What the month's parts take, in pixels, gaps included.
#[derive(Clone, Copy, PartialEq)]
pub struct Heights {
    weekdays: usize,
    lowest_week: usize,
    day_number: usize,
    card: usize,
    tight_card: usize,
    line_card: usize,
    /// A free slot, or "+3 more".
    button: usize,
    /// Every card is tight there.
    is_phone: bool,
}

pub struct Fit {
    pub shown: Vec<Arc<Post>>,
    /// Takes the card's width.
    pub shape: fn(usize) -> Shape,
    pub slots: usize,
    pub has_more_beside_number: bool,
}

impl Heights {
    pub fn in_style_sheet(is_phone: bool) -> Self {
        let height = |name| style_number(name).max(1);
        Self {
            weekdays: height("--weekdays-height"),
            lowest_week: height("--lowest-week"),
            day_number: height("--day-number-room"),
            card: height("--card-room"),
            tight_card: height("--tight-card-room"),
            line_card: height("--line-card-room"),
            button: height("--button-room"),
            is_phone,
        }
    }

    /// What a day has for cards and slots, in a month of that height.
    pub fn room(self, month: usize, weeks: usize) -> usize {
        (month.saturating_sub(self.weekdays) / weeks.max(1))
            .max(self.lowest_week)
            .saturating_sub(self.day_number)
    }

    /// In the largest shape that shows them all, if there is one.
    pub fn fit(self, posts: &[Arc<Post>], room: usize, followed: Option<PostId>) -> Fit {
        let all_as = |shape: fn(usize) -> Shape, height: usize| {
            let slots = room.checked_sub(posts.len() * height)? / self.button;
            Some(Fit { shown: posts.to_vec(), shape, slots, has_more_beside_number: false })
        };
        let all = match self.is_phone {
            true => all_as(Shape::Tight, self.tight_card),
            false => all_as(Shape::Roomy, self.card)
                .or_else(|| all_as(Shape::Tight, self.tight_card))
                .or_else(|| all_as(Shape::Line, self.line_card)),
        };
        all.unwrap_or_else(|| self.overflow(posts, room, followed))
    }

    fn overflow(self, posts: &[Arc<Post>], room: usize, followed: Option<PostId>) -> Fit {
        let some_as = |shape: fn(usize) -> Shape, most: usize, has_more_beside_number| Fit {
            shown: foremost(posts, most.max(1), followed),
            shape,
            slots: 0,
            has_more_beside_number,
        };
        let above_more = room.saturating_sub(self.button);
        let (tight, lines) = (above_more / self.tight_card, above_more / self.line_card);
        // Lines would still hide most of such a day, and a month of them is twice as many cards to draw.
        let is_packed = tight > 1 && posts.len() > 2 * lines;
        if self.is_phone || is_packed {
            some_as(Shape::Tight, tight, false)
        } else if lines < FEWEST_LINES {
            some_as(Shape::Line, room / self.line_card, true)
        } else {
            some_as(Shape::Line, lines, false)
        }
    }
}

/// The post that the person is following, and those that an agent touched, come before the rest. They keep their order.
fn foremost(posts: &[Arc<Post>], most: usize, followed: Option<PostId>) -> Vec<Arc<Post>> {
    let rank = |post: &Post| if Some(post.id) == followed { 0 } else { 2 - u8::from(post.marked) };
    let ranked = (0..=2).flat_map(|wanted| posts.iter().filter(move |post| rank(post) == wanted));
    let chosen: Vec<PostId> = ranked.take(most).map(|post| post.id).collect();
    posts.iter().filter(|post| chosen.contains(&post.id)).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::{Shape::*, *};

    const HEIGHTS: Heights = Heights {
        weekdays: 26,
        lowest_week: 80,
        day_number: 25,
        card: 55,
        tight_card: 40,
        line_card: 24,
        button: 26,
        is_phone: false,
    };

    fn posts(count: u32) -> Vec<Arc<Post>> {
        let post =
            |number| Post { number, marked: number == 3, ..Post::blank(PostId::from_random(number.into())) };
        (0..count).map(post).map(Arc::new).collect()
    }

    fn shown(heights: Heights, count: u32, room: usize) -> (usize, Shape) {
        let fit = heights.fit(&posts(count), room, None);
        (fit.shown.len(), (fit.shape)(0))
    }

    #[test]
    fn cards_shrink_before_any_is_left_out_and_slots_take_what_is_left() {
        let room = HEIGHTS.room(826, 5);
        assert_eq!(
            [2, 3, 5, 6, 9].map(|count| shown(HEIGHTS, count, room)),
            [(2, Roomy(0)), (3, Tight(0)), (5, Line(0)), (4, Line(0)), (2, Tight(0))]
        );
        assert_eq!(
            [0, 1, 2, 4, 6].map(|count| HEIGHTS.fit(&posts(count), room, None).slots),
            [5, 3, 0, 1, 0]
        );
    }

    #[test]
    fn a_low_day_gives_all_its_lines_to_posts() {
        let room = HEIGHTS.room(608, 6);
        assert_eq!(
            [2, 3, 20].map(|count| shown(HEIGHTS, count, room)),
            [(2, Line(0)), (3, Line(0)), (3, Line(0))]
        );
        assert!(HEIGHTS.fit(&posts(4), room, None).has_more_beside_number);
        assert_eq!(shown(HEIGHTS, 3, HEIGHTS.room(0, 6)), (2, Line(0)));
    }

    #[test]
    fn a_phone_has_only_tight_cards() {
        let phone = Heights { is_phone: true, ..HEIGHTS };
        assert_eq!(
            [1, 2, 3].map(|count| shown(phone, count, 80)),
            [(1, Tight(0)), (2, Tight(0)), (1, Tight(0))]
        );
    }

    #[test]
    fn a_full_day_shows_the_followed_post_and_an_agents_in_their_order() {
        let posts = posts(6);
        let shown = |room| {
            Vec::from_iter(HEIGHTS.fit(&posts, room, Some(posts[5].id)).shown.iter().map(|post| post.number))
        };
        assert_eq!(shown(100), [0, 3, 5]);
        assert_eq!(shown(0), [5]);
    }
}
