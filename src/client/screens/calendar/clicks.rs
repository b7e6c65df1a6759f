//! Clicks on the calendar: selecting a card, its menu, and starting a post.

use chrono::NaiveDateTime;
use leptos::prelude::*;
use web_sys::{Event, MouseEvent};

use super::{
    elements::{self, Hit},
    period::suggested_time,
    target::Target,
};
use crate::{
    client::{
        platform::{dom, events::listen},
        state::{use_screen, use_store},
    },
    plan::PostId,
};

/// The click that ends a drag, or that closes a popover, must do nothing else.
#[derive(Clone, Copy)]
pub struct SpentClick(StoredValue<bool>);

impl SpentClick {
    pub fn spend(self) {
        self.0.set_value(true);
    }
}

#[derive(Clone, Copy, Default)]
struct Click {
    is_spent: bool,
    /// With Shift or Ctrl, or while other posts are selected.
    is_selecting: bool,
}

#[derive(Debug, PartialEq)]
enum Meaning {
    Nothing,
    /// The card is a link, and the router follows it.
    Open,
    Menu(PostId),
    Select(PostId),
    Write(NaiveDateTime),
}

impl Click {
    fn meaning(
        self,
        hit: Hit,
        now: NaiveDateTime,
        moment: impl FnOnce(Target) -> Option<NaiveDateTime>,
    ) -> Meaning {
        let write = |at: Option<NaiveDateTime>| at.map_or(Meaning::Nothing, Meaning::Write);
        match hit {
            Hit::Card(_) | Hit::CardMenu(_) | Hit::Blank(_) if self.is_spent => Meaning::Nothing,
            Hit::CardMenu(post) => Meaning::Menu(post),
            Hit::Card(post) if self.is_selecting => Meaning::Select(post),
            Hit::Card(_) => Meaning::Open,
            Hit::Starter(target) => write(moment(target).filter(|at| at.date() >= now.date())),
            Hit::Blank(target) => write(moment(target).filter(|at| *at > now)),
        }
    }
}

pub fn listen_to_clicks() -> SpentClick {
    let (store, screen, page, is_spent) = (use_store(), use_screen(), document(), StoredValue::new(false));

    listen(&page, "pointerdown", move |event: &Event| {
        is_spent.set_value(dom::open_popover().is_some() && elements::card_at(event).is_none());
    });
    listen(&page, "contextmenu", move |event: &Event| {
        if let Some((post, _)) =
            elements::card_at(event).filter(|_| store.can_edit() && !event.default_prevented())
        {
            event.prevent_default();
            screen.offer_moves(post);
        }
    });
    // On the document, this runs before the router's listener on the window, which respects `preventDefault`.
    listen(&page, "click", move |event: &MouseEvent| {
        let (was_spent, is_by_pointer) = (std::mem::take(&mut *is_spent.write_value()), event.detail() > 0);
        let Some(hit) = elements::hit(event).filter(|_| store.can_edit()) else { return };
        let has_modifier = event.shift_key() || event.ctrl_key() || event.meta_key();
        let click = Click {
            is_spent: is_by_pointer && was_spent,
            is_selecting: is_by_pointer && (has_modifier || !screen.selection.read().is_empty()),
        };
        let account = store.team().settings.slot_account(screen.filter.get().account);
        let moment = |target: Target| target.moment(None, |date| suggested_time(store, account, date));
        match click.meaning(hit, store.team().zone.local(store.now()), moment) {
            Meaning::Open => return,
            Meaning::Nothing => {}
            Meaning::Menu(post) => screen.offer_moves(post),
            Meaning::Select(post) => screen.toggle_selected(post),
            Meaning::Write(at) => screen.start_post(Some(at)),
        }
        event.prevent_default();
    });
    SpentClick(is_spent)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(time: &str) -> NaiveDateTime {
        format!("2027-03-{time}:00").parse().unwrap()
    }

    fn meaning(click: Click, hit: Hit, moment: &str) -> Meaning {
        click.meaning(hit, at("16T12:00"), |_| Some(at(moment)))
    }

    #[test]
    fn a_card_opens_unless_the_click_selects_or_ends_a_drag() {
        let post = PostId::from_random(1);
        let on_card =
            |is_spent, is_selecting| meaning(Click { is_spent, is_selecting }, Hit::Card(post), "16T12:00");
        assert_eq!(on_card(false, false), Meaning::Open);
        assert_eq!(on_card(false, true), Meaning::Select(post));
        assert_eq!(on_card(true, true), Meaning::Nothing);
    }

    #[test]
    fn a_blank_starts_a_post_only_in_the_future_and_a_button_all_day() {
        let (blank, button, plain) =
            (Hit::Blank(Target::Drafts), Hit::Starter(Target::Drafts), Click::default());
        assert_eq!(meaning(plain, blank, "16T13:00"), Meaning::Write(at("16T13:00")));
        assert_eq!(meaning(plain, blank, "16T11:00"), Meaning::Nothing);
        assert_eq!(meaning(Click { is_spent: true, ..plain }, blank, "16T13:00"), Meaning::Nothing);
        assert_eq!(meaning(plain, button, "16T11:00"), Meaning::Write(at("16T11:00")));
        assert_eq!(meaning(plain, button, "15T13:00"), Meaning::Nothing);
    }
}
