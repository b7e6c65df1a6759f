//! The bar along the top.

use std::mem::discriminant;

use leptos::prelude::*;

use super::{lazy, loading::lazily};
use crate::{
    client::{
        platform::locale,
        screens::agent::PanelButton,
        state::{Overlay, address::View, use_screen, use_store},
        ui::{Brand, Icon, Popover, icon, initials},
    },
    plan::Filter,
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
    let is_list = Memo::new(move |_| screen.view.get() == View::List);
    let turner = move |name: &'static str, shape: Icon, by: i32| {
        view! {
            <button
                class="button square"
                aria-label=name
                data-repeats
                disabled=move || is_list.get()
                on:click=move |_| screen.turn(by)
            >
                {icon(shape)}
            </button>
        }
    };
    let avatar = move || view! { <span data-initials=move || initials(&store.me().name)></span> };
    view! {
        <header class="toolbar">
            <Brand />
            <div class="toolbar-period">
                <h1 aria-live="polite">{move || title.get()}</h1>
                {turner("Previous", Icon::Left, -1)}
                <button class="button" on:click=move |_| screen.show_today()>
                    "Today"
                </button>
                {turner("Next", Icon::Right, 1)}
            </div>
            <p class="toolbar-zone">{zone}</p>
            <button
                class="button toolbar-search"
                on:click=move |_| screen.overlay.set(Some(Overlay::Palette))
            >
                {icon(Icon::Search)}
                <span class="wide-only">"Search"</span>
                <kbd aria-hidden="true">"Ctrl K"</kbd>
            </button>
            <FilterButton />
            <ViewLinks />
            <PanelButton />
            <Show when=move || store.can_edit()>
                <button class="button primary toolbar-new" on:click=move |_| screen.start_post(None)>
                    {icon(Icon::Plus)}
                    <span>"New post"</span>
                </button>
            </Show>
            <Popover name="Account" class="avatar" button=avatar>
                {lazily(lazy::account_menu)}
            </Popover>
        </header>
    }
}

#[component]
fn FilterButton() -> impl IntoView {
    let filter = use_screen().filter;
    let badge = move || {
        let Filter { account, label, status, needs, owner, .. } = filter.get();
        let set = [account.is_some(), label.is_some(), status.is_some(), needs.is_some(), owner.is_some()];
        let count = set.into_iter().filter(|is_set| *is_set).count();
        (count > 0).then(|| {
            view! {
                " "
                <span class="badge">{count.to_string()}</span>
            }
        })
    };
    let button = move || {
        view! {
            {icon(Icon::Filter)}
            <span class="wide-only">"Filter"</span>
            {badge}
        }
    };
    view! {
        <Popover name="Filter" has_text=true class="button toolbar-filter" button>
            {lazily(lazy::filter_choices)}
        </Popover>
    }
}

#[component]
fn ViewLinks() -> impl IntoView {
    let screen = use_screen();
    let links = move || {
        let (current, filter) = (discriminant(&screen.view.get()), screen.filter.get());
        let link = |(name, view): (&'static str, View)| {
            view! {
                <a href=view.address(&filter) aria-current=(discriminant(&view) == current).then_some("page")>
                    {name}
                </a>
            }
        };
        screen.views().map(link)
    };
    view! {
        <nav class="segments" aria-label="View">
            {links}
        </nav>
    }
}
