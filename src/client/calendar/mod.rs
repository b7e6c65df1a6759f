//! The calendar: month, week and list, the drafts tray, and moving posts among them.

mod card;
mod drag;
mod due;
mod keys;
mod list;
mod month;
mod move_dialog;
mod notice;
mod period;
mod review_chip;
mod selection;
mod target;
mod trash;
mod tray;
mod week;

pub use drag::listen_to_pointer;
pub use keys::listen_to_keys;
use leptos::prelude::*;
pub use move_dialog::MoveDialog;
pub use notice::Notice;
pub use period::suggested_time;
pub use selection::SelectionBar;
pub use trash::Trash;
pub use tray::Tray;
pub use week::WeekGrid;

use super::{
    address::View,
    later::{later, needed},
    shell::use_screen,
};

#[component]
pub fn Calendar() -> impl IntoView {
    let view = use_screen().view;
    provide_context(period::Period::new());
    let kind = Memo::new(move |_| std::mem::discriminant(&view.get()));
    let content = move || match kind.with(|_| view.get_untracked()) {
        View::Month(_) => view! { <month::MonthGrid /> }.into_any(),
        View::Week(_) => needed(|parts| parts.week).into_any(),
        View::List => view! { <list::Agenda /> }.into_any(),
    };
    view! {
        <main class="calendar">
            <div class="strip"><review_chip::ReviewChip /><due::DueStrip /></div>
            <div class="sheet">{content} {later(|parts| parts.notice)}</div>
            {later(|parts| parts.selection_bar)}
        </main>
    }
}
