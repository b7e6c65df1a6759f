//! The calendar: month, week and list, the drafts tray, and moving posts among them.

mod card;
mod clicks;
mod drag;
mod due;
mod elements;
mod ghost;
mod keyed;
mod keys;
mod list;
mod month;
mod notice;
mod period;
mod press;
mod review_chip;
mod starters;
mod target;
mod tray;
mod week;

use leptos::prelude::*;
pub use tray::Tray;

use crate::client::state::{address::View, use_screen};

/// `children` float over it.
#[component]
pub fn Calendar(children: Children) -> impl IntoView {
    let spent_click = clicks::listen_to_clicks();
    drag::listen_to_drags(spent_click);
    keys::listen_to_keys();
    let view = use_screen().view;
    let kind = Memo::new(move |_| std::mem::discriminant(&view.get()));
    let content = move || match kind.with(|_| view.get_untracked()) {
        View::Month(month) => view! { <month::MonthView first=month /> }.into_any(),
        View::Week(_) => view! { <week::WeekGrid /> }.into_any(),
        View::List => view! { <list::Agenda /> }.into_any(),
    };
    view! {
        <main class="calendar">
            <div class="strip">
                <review_chip::ReviewChip />
                <due::DueStrip />
            </div>
            <div class="sheet">{content} <notice::Notice /></div>
            {children()}
        </main>
    }
}
