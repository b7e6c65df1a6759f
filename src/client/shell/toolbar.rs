//! The bar along the top.

use leptos::prelude::*;

use super::{Overlay, actions::Actions, filters::Filters, preferences::Preferences, use_screen};
use crate::client::{
    address::View,
    agent::PanelButton,
    later::needed,
    locale,
    store::use_store,
    ui::{Popover, icon, initials, truth},
};

#[component]
pub fn Toolbar() -> impl IntoView {
    let (store, screen) = (use_store(), use_screen());
    let title = Memo::new(move |_| match (screen.view.get(), screen.days.get()) {
        (View::Month(month), _) => locale::month(month),
        (_, Some(days)) => locale::range(days),
        _ => "All posts".to_owned(),
    });
    Effect::new(move || document().set_title(&format!("{} · Postboard", title.get())));
    let zone = move || {
        let (zone, today) = (store.team().zone.clone(), store.today.get());
        let elsewhere = screen.days.get().filter(|days| !days.contains(today));
        let middle = elsewhere.and_then(|days| days.days().nth(days.days().count() / 2));
        zone.caption(middle.map_or_else(|| store.ticking_now(), |day| zone.start_of(day)))
    };
    let is_list = move || screen.view.get() == View::List;
    let view_link = move |index: usize| {
        let view = move || screen.views()[index].1;
        let is_current =
            move || std::mem::discriminant(&view()) == std::mem::discriminant(&screen.view.get());
        view! {
            <a href=move || view().address(&screen.filter.read()) aria-current=move || is_current().then_some("page")>
                {untrack(|| screen.views()[index].0)}
            </a>
        }
    };
    view! {
        <header class="toolbar">
            <p class="brand">"Postboard"</p>
            <div class="toolbar-period">
                <h1 aria-live="polite">{title}</h1>
                <button class="button square" aria-label="Previous" disabled=is_list on:click=move |_| screen.turn(-1)>{icon("left")}</button>
                <button class="button" on:click=move |_| screen.show_today()>"Today"</button>
                <button class="button square" aria-label="Next" disabled=is_list on:click=move |_| screen.turn(1)>{icon("right")}</button>
            </div>
            <p class="toolbar-zone">{zone}</p>
            <button class="button toolbar-search" on:click=move |_| screen.overlay.set(Some(Overlay::Palette))>
                {icon("search")} <span class="wide-only">"Search"</span> <kbd aria-hidden="true">"Ctrl K"</kbd>
            </button>
            <Filters />
            <nav class="segments" aria-label="View">{[0, 1, 2].map(view_link).collect_view()}</nav>
            <PanelButton />
            <Show when=move || store.can_edit()>
                <button class="button primary toolbar-new" on:click=move |_| screen.start_post(None)>
                    {icon("plus")} <span>"New post"</span>
                </button>
            </Show>
            <Popover name="Account" class="avatar" button=move || view! { <span data-initials=move || initials(&store.me().name)></span> }>
                {needed(|parts| parts.account_menu)}
            </Popover>
        </header>
    }
}

#[component]
pub fn AccountMenu() -> impl IntoView {
    let (me, screen, actions) = (use_store().me(), use_screen(), Actions::new());
    let theme = expect_context::<Preferences>().theme;
    let theme_button = move |name: &'static str| {
        view! { <button aria-pressed=move || truth(theme.get() == name) on:click=move |_| theme.set(name.to_owned())>{name}</button> }
    };
    view! {
        <div class="menu">
            <p class="menu-head"><strong dir="auto">{me.name}</strong> <span>{me.email} " · " {me.role.key()}</span></p>
            <a href="/settings" data-closes>{icon("settings")} "Settings"</a>
            {use_store().can_edit().then(|| view! { <a href="/import" data-closes>{icon("sheet")} "Import"</a> })}
            <a href="/settings/export" data-closes>{icon("download")} "Export and feed"</a>
            <a href="/trash" data-closes>{icon("trash")} "Trash"</a>
            <button data-closes on:click=move |_| screen.overlay.set(Some(Overlay::Shortcuts))>{icon("keyboard")} "Keyboard shortcuts"</button>
            <div class="segments" role="group" aria-label="Theme">{Preferences::THEMES.map(theme_button).collect_view()}</div>
            <button data-closes on:click=move |_| actions.sign_out()>{icon("leave")} "Sign out"</button>
        </div>
    }
}
