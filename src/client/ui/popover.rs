//! A button with a native popover. Anything inside with `data-closes` closes it when clicked, and a field
//! with `autofocus` takes the focus when it opens.

use std::sync::atomic::{AtomicU32, Ordering};

use leptos::{html::Div, prelude::*};

use crate::client::platform::{dom, events};

static MADE: AtomicU32 = AtomicU32::new(0);

#[component]
pub fn Popover(
    /// The popover's name, and the button's unless it has text.
    #[prop(into)]
    name: String,
    #[prop(default = "button")] class: &'static str,
    #[prop(optional)] has_text: bool,
    #[prop(into)] button: ViewFn,
    children: ChildrenFn,
) -> impl IntoView {
    let (id, sheet, is_open) = (
        format!("popover-{}", MADE.fetch_add(1, Ordering::Relaxed)),
        NodeRef::<Div>::new(),
        RwSignal::new(false),
    );

    let on_toggle = move |_: web_sys::Event| {
        let is_now_open =
            sheet.get_untracked().is_some_and(|sheet| sheet.matches(":popover-open").unwrap_or(false));
        if !is_now_open {
            is_open.set(false);
        }
    };
    let on_click = move |event: web_sys::MouseEvent| {
        if let Some(sheet) =
            sheet.try_get_untracked().flatten().filter(|_| events::closest(&event, "[data-closes]").is_some())
        {
            sheet.hide_popover().ok();
        }
    };
    view! {
        <button
            class=class
            type="button"
            popovertarget=id.clone()
            aria-label=(!has_text).then(|| name.clone())
        >
            {button.run()}
        </button>
        <div
            node_ref=sheet
            id=id
            class="popover"
            popover="auto"
            role="group"
            aria-label=name
            on:beforetoggle=move |_: web_sys::Event| {
                if !is_open.get_untracked() {
                    is_open.set(true);
                }
            }
            on:toggle=on_toggle
            on:click=on_click
        >
            <Show when=move || is_open.get()>{children()}</Show>
        </div>
    }
}

/// Browsers do this themselves, except iOS before 18.3.
pub fn close_popovers_on_taps_outside() {
    events::listen(&document(), "pointerup", |event: &web_sys::PointerEvent| {
        if event.pointer_type() == "touch" && events::closest(event, "[popover], [popovertarget]").is_none() {
            dom::close_popover();
        }
    });
}
