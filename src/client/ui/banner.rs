//! A line that says what is wrong, with its buttons.

use leptos::prelude::*;

use super::{Icon, icon};

#[component]
pub fn Banner(children: Children) -> impl IntoView {
    view! { <p class="banner">{icon(Icon::Alert)} {children()}</p> }
}
