//! A day of the month.

use leptos::prelude::*;

use crate::{
    client::{
        platform::locale,
        screens::calendar::{
            card::Card,
            keyed::{Keyed, KeyedItem},
            starters::{DayButton, FreeSlot},
            target::Target,
        },
        ui::classes,
    },
    plan::Month,
};

#[derive(PartialEq)]
pub struct Day {
    /// Of the grid that it is in.
    pub month: Month,
    pub button: DayButton,
    pub has_more_beside_number: bool,
    pub cards: Keyed<Card>,
    pub hidden: usize,
    pub whole_list: Option<Keyed<Card>>,
    pub slots: Vec<FreeSlot>,
}

impl KeyedItem for Day {
    fn key(&self) -> impl PartialEq {
        self.button.date
    }

    fn draw(&self) -> AnyView {
        let date = self.button.date;
        let class = classes(&[
            ("day", true),
            ("past", self.button.is_past()),
            ("outside", Month::of(date) != self.month),
            ("low", self.has_more_beside_number),
        ]);
        view! {
            <div class=class data-starts data-date=date.to_string() data-drop=Target::Day(date).to_string()>
                {self.button.draw()}
                {self.cards.clone()}
                {(self.hidden > 0).then(|| self.more())}
                {self.slots.iter().map(FreeSlot::draw).collect_view()}
            </div>
        }
        .into_any()
    }
}

impl Day {
    fn more(&self) -> impl IntoView + use<> {
        let date = self.button.date;
        let (id, name) = (format!("whole-{date}"), || locale::full_day(date));
        let list = |cards| {
            view! {
                <h2>{name()}</h2>
                <div class="whole-day">{cards}</div>
            }
        };
        view! {
            <button class="more" type="button" popovertarget=id.clone()>
                {format!("+{}", self.hidden)}
                <span class="wide-only">" more"</span>
            </button>
            <div
                id=id
                class="popover"
                popover="auto"
                role="group"
                aria-label=self.whole_list.is_some().then(name)
            >
                {self.whole_list.clone().map(list)}
            </div>
        }
    }
}
