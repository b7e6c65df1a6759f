//! The calendar: month, week and list, the drafts tray, and moving posts among them.

mod card;
mod clicks;
mod columns;
mod drag;
mod due;
mod elements;
mod ghost;
mod keyed;
mod keys;
mod list;
mod month;
mod need_chips;
mod notice;
mod period;
mod press;
mod starters;
mod target;
mod tray;
mod week;

use columns::{Columns, Sheet};
use leptos::prelude::*;
pub use tray::Tray;

use crate::client::{
    platform::dom,
    state::{address::View, use_screen},
};

/// `children` float over it.
#[component]
pub fn Calendar(children: Children) -> impl IntoView {
    let spent_click = clicks::listen_to_clicks();
    let is_dragging = drag::listen_to_drags(spent_click);
    keys::listen_to_keys();
    let (view, element) = (use_screen().view, NodeRef::new());
    let sheet = Sheet { size: dom::size_of(element), columns: Columns::in_view(is_dragging) };
    let kind = Memo::new(move |_| std::mem::discriminant(&view.get()));
    let content = move || match kind.with(|_| view.get_untracked()) {
        View::Month(month) => view! { <month::MonthView first=month sheet /> }.into_any(),
        View::Week(_) => view! { <week::WeekGrid sheet /> }.into_any(),
        View::List => view! { <list::Agenda /> }.into_any(),
    };
    view! {
        <main class="calendar">
            <div class="strip">
                <need_chips::NeedChips />
                <due::DueStrip />
            </div>
            <div node_ref=element class="sheet">
                {content}
                <notice::Notice />
            </div>
            {children()}
        </main>
    }
}
