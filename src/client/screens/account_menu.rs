//! The menu behind the person's initials.

use leptos::prelude::*;

use crate::client::{
    state::{
        Overlay,
        actions::{Action, Actions},
        preferences::Preferences,
        use_screen, use_store,
    },
    ui::{Icon, icon, truth},
};

#[component]
pub fn AccountMenu() -> impl IntoView {
    let (store, screen, actions) = (use_store(), use_screen(), Actions::new());
    let theme = expect_context::<Preferences>().theme;
    let theme_button = move |name: &'static str| {
        view! {
            <button
                aria-pressed=move || truth(theme.get() == name)
                on:click=move |_| theme.set(name.to_owned())
            >
                {name}
            </button>
        }
    };
    view! {
        <div class="menu">
            <p class="menu-head">
                <strong dir="auto" translate="no">
                    {move || store.me().name}
                </strong>
                <span>{move || format!("{} · {}", store.me().email, store.me().role.key())}</span>
            </p>
            <a href="/settings" data-closes>
                {icon(Icon::Settings)}
                "Settings"
            </a>
            {move || {
                store
                    .can_edit()
                    .then(|| {
                        view! {
                            <a href="/import" data-closes>
                                {icon(Icon::Sheet)}
                                "Import"
                            </a>
                        }
                    })
            }}
            <a href="/settings/export" data-closes>
                {icon(Icon::Download)}
                "Export and feed"
            </a>
            <a href="/trash" data-closes>
                {icon(Icon::Trash)}
                "Trash"
            </a>
            <button data-closes on:click=move |_| screen.overlay.set(Some(Overlay::Shortcuts))>
                {icon(Icon::Keyboard)}
                "Keyboard shortcuts"
            </button>
            {move || {
                actions
                    .pausing()
                    .map(|Action { name, run, .. }| {
                        view! {
                            <button data-closes on:click=move |_| run()>
                                {icon(Icon::Pause)}
                                {name}
                            </button>
                        }
                    })
            }}
            <div class="segments" role="group" aria-label="Theme">
                {Preferences::THEMES.map(theme_button).collect_view()}
            </div>
            <button data-closes on:click=move |_| actions.sign_out()>
                {icon(Icon::Leave)}
                "Sign out"
            </button>
        </div>
    }
}
