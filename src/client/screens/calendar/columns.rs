//! The seven columns of the month and the week, and the room that they have.

use chrono::{Datelike, Weekday};
use leptos::prelude::*;

use super::period;
use crate::client::{
    platform::dom::Size,
    state::{store::Load, use_screen, use_store},
};

// A column's share of the width.
const WIDE: usize = 5;
const NARROW: usize = 2;
/// A day's border and padding, in pixels.
const DAY_EDGES: usize = 9;
/// A card's width is rounded down to this, so that resizing the window seldom redraws it.
const WIDTH_STEP: usize = 4;

/// What a view is drawn on.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub size: Memo<Option<Size>>,
    pub columns: Memo<Columns>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Columns {
    are_narrow: [bool; 7],
}

impl Columns {
    /// Those of the days in view. During a drag they stay as they are, so that nothing shifts under the pointer.
    pub fn in_view(is_dragging: ReadSignal<bool>) -> Memo<Self> {
        let (store, screen) = (use_store(), use_screen());
        Memo::new(move |before: Option<&Self>| {
            let before = before.copied().unwrap_or_default();
            match screen.days.get() {
                _ if !store.team().settings.narrow_weekends => Self::default(),
                Some(days) if !is_dragging.get() && store.load_of(days) == Load::Done => {
                    Self::narrowing_weekends(&period::days(store, &screen.filter.get(), days))
                }
                _ => before,
            }
        })
    }

    /// `days` are whole weeks. A post or a free slot in any of them keeps its column wide.
    fn narrowing_weekends(days: &[period::Day]) -> Self {
        let is_idle = |day: &period::Day| {
            matches!(day.date.weekday(), Weekday::Sat | Weekday::Sun)
                && day.posts.is_empty()
                && day.free_slots.is_empty()
        };
        Self { are_narrow: std::array::from_fn(|column| days.iter().skip(column).step_by(7).all(is_idle)) }
    }

    fn shares(self) -> [usize; 7] {
        self.are_narrow.map(|is_narrow| if is_narrow { NARROW } else { WIDE })
    }

    /// For `grid-template-columns`.
    pub fn tracks(self) -> String {
        self.shares().iter().map(|share| format!(" minmax(var(--narrowest-day), {share}fr)")).collect()
    }

    /// In a wide column, where all seven have `width` pixels.
    pub fn card_width(self, width: usize) -> usize {
        let column = width * WIDE / self.shares().iter().sum::<usize>();
        column.saturating_sub(DAY_EDGES) / WIDTH_STEP * WIDTH_STEP
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::plan::{Month, Post, PostId, fixtures::date, team::USUAL_TIME};

    fn january(starts_on: Weekday) -> Vec<period::Day> {
        let day = |date| period::Day { date, posts: Vec::new(), free_slots: Vec::new() };
        Month::of(date("2027-01-01")).grid(starts_on).days().map(day).collect()
    }

    #[test]
    fn a_weekend_column_is_narrow_only_while_every_day_in_it_is_empty() {
        let shares = |days: &[period::Day]| Columns::narrowing_weekends(days).shares();
        assert_eq!(shares(&january(Weekday::Sun)), [2, 5, 5, 5, 5, 5, 2]);
        let mut days = january(Weekday::Mon);
        days[19].posts.push(Arc::new(Post::blank(PostId::from_random(1))));
        assert_eq!(shares(&days), [5, 5, 5, 5, 5, 5, 2]);
        days[34].free_slots.push(USUAL_TIME);
        assert_eq!(shares(&days), [5; 7]);
    }

    #[test]
    fn the_other_days_get_the_room() {
        assert_eq!(Columns::default().card_width(1090), 144);
        assert_eq!(Columns::narrowing_weekends(&january(Weekday::Mon)).card_width(1090), 176);
    }
}
