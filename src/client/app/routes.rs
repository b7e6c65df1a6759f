//! What lies over the calendar, which stays mounted underneath.

use leptos::prelude::*;
use leptos_router::{
    components::{FlatRoutes, Route},
    hooks::use_matched,
    path,
};

use super::{lazy, loading::lazy_dialog};
use crate::client::{
    screens::palette::Palette,
    state::{Overlay, address::View, use_screen},
    ui::Modal,
};

#[component]
pub fn Routes() -> impl IntoView {
    view! {
        <FlatRoutes fallback=|| ()>
            <Route path=path!("/") view=|| () />
            <Route path=path!("/list") view=|| () />
            <Route path=path!("/month/:month") view=OutsideTheCalendar />
            <Route path=path!("/week/:date") view=OutsideTheCalendar />
            <Route path=path!("/post/:id") view=|| lazy_dialog(lazy::editor) />
            <Route path=path!("/settings/:section?") view=|| lazy_dialog(lazy::settings) />
            <Route path=path!("/connect/:account") view=|| lazy_dialog(lazy::connect) />
            <Route path=path!("/import") view=|| lazy_dialog(lazy::import) />
            <Route path=path!("/trash") view=|| lazy_dialog(lazy::trash) />
            // Not the fallback, whose state the router disposes of while it is still shown.
            <Route path=path!("/*any") view=|| NotFound />
        </FlatRoutes>
    }
}

/// The dialogs that have no address.
#[component]
pub fn Overlays() -> impl IntoView {
    let overlay = use_screen().overlay;
    move || {
        overlay.get().map(|overlay| match overlay {
            // People type straight after Ctrl K, so it cannot wait for its code.
            Overlay::Palette => Palette.into_any(),
            Overlay::Shortcuts => lazy_dialog(lazy::shortcuts),
            Overlay::Move(posts) => lazy_dialog(move || lazy::move_dialog(posts.clone())),
        })
    }
}

/// For a month or a date that the calendar cannot show.
#[component]
fn OutsideTheCalendar() -> impl IntoView {
    // Not the location, which changes a moment before this route goes.
    let path = use_matched();
    let is_outside = move || View::from_path(&path.get()).is_none();
    view! {
        <Show when=is_outside>
            <NotFound />
        </Show>
    }
}

#[component]
fn NotFound() -> impl IntoView {
    let screen = use_screen();
    view! {
        <Modal name="Nothing here" class="small" on_close=move || screen.back_to_calendar()>
            <p>"There is no page at this address. The calendar covers the years 2000 to 2100."</p>
        </Modal>
    }
}
