//! Moving posts, and moving among days, by keyboard.

use chrono::{NaiveDate, TimeDelta};
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::elements;
use crate::{
    client::{
        platform::events::{self, listen},
        state::{address::View, use_edits, use_screen, use_store},
        ui::focus::focus_stop,
    },
    plan::{PostId, calendar::shifted, moves::Destination},
};

const NUDGE_MINUTES: i64 = 30;

#[derive(Debug, PartialEq)]
enum Meaning {
    Nudge(PostId, TimeDelta),
    /// So many days on.
    Walk(i64),
    Menu(PostId),
    Select(PostId),
    Delete(PostId),
}

/// `post` has the focus, and the person may change it.
fn meaning(key: &str, with_shift: bool, post: Option<PostId>, view: View) -> Option<Meaning> {
    let days: i64 = match key {
        "m" => return post.map(Meaning::Menu),
        "x" | " " => return post.map(Meaning::Select),
        "delete" | "backspace" => return post.map(Meaning::Delete),
        "arrowleft" => -1,
        "arrowright" => 1,
        "arrowup" => -7,
        "arrowdown" => 7,
        _ => return None,
    };
    match (post.filter(|_| with_shift), view) {
        (Some(post), View::Week(_)) if days.abs() > 1 => {
            Some(Meaning::Nudge(post, TimeDelta::minutes(days.signum() * NUDGE_MINUTES)))
        }
        (Some(post), _) => Some(Meaning::Nudge(post, TimeDelta::days(days))),
        (None, View::List) => None,
        (None, _) => Some(Meaning::Walk(days)),
    }
}

pub fn listen_to_keys() {
    let (store, screen, edits) = (use_store(), use_screen(), use_edits());
    let bring_into_view = move |date: NaiveDate| {
        if screen.days.get().is_some_and(|days| !days.contains(date)) {
            screen.show_day(date);
        }
    };

    listen(&document(), "keydown", move |event: &KeyboardEvent| {
        let (post, date) = (elements::card_at(event).map(|(post, _)| post), elements::date_at(event));
        if (post.is_none() && date.is_none()) || event.ctrl_key() || event.meta_key() || event.alt_key() {
            return;
        }
        let post = post.filter(|_| store.can_edit());
        match (meaning(&events::key(event), event.shift_key(), post, screen.view.get()), date) {
            (None, _) | (Some(Meaning::Walk(_)), None) => return,
            (Some(Meaning::Walk(days)), Some(date)) => {
                bring_into_view(shifted(date, days));
                focus_stop(shifted(date, days));
            }
            (Some(Meaning::Nudge(post, _)), _) if store.local_time_of(post).is_none() => {}
            (Some(Meaning::Nudge(post, by)), _) => {
                edits.move_to(&screen.with_selection(post), None, Destination::Later(by));
                if let Some(to) = store.local_time_of(post) {
                    bring_into_view(to.date());
                }
                focus_stop(post);
            }
            (Some(Meaning::Menu(post)), _) => screen.offer_moves(post),
            (Some(Meaning::Select(post)), _) => screen.toggle_selected(post),
            (Some(Meaning::Delete(post)), date) => {
                edits.trash(&screen.with_selection(post));
                if let Some(date) = date {
                    focus_stop(date);
                }
            }
        }
        event.prevent_default();
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrows_walk_and_with_shift_move_the_post_by_what_the_view_shows() {
        let post = PostId::from_random(1);
        let [month, week] = ["/month/2027-03", "/week/2027-03-15"].map(|path| View::from_path(path).unwrap());
        let nudge = |by| Some(Meaning::Nudge(post, by));
        assert_eq!(meaning("arrowup", true, Some(post), month), nudge(TimeDelta::weeks(-1)));
        assert_eq!(meaning("arrowup", true, Some(post), week), nudge(TimeDelta::minutes(-30)));
        assert_eq!(meaning("arrowright", true, Some(post), week), nudge(TimeDelta::days(1)));
        assert_eq!(meaning("arrowdown", false, Some(post), month), Some(Meaning::Walk(7)));
        assert_eq!(meaning("arrowdown", true, None, month), Some(Meaning::Walk(7)));
        assert_eq!(meaning("arrowdown", false, Some(post), View::List), None);
        assert_eq!(meaning("delete", false, None, month), None);
    }
}
