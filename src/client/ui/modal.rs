//! A native modal dialog, open for as long as it is mounted.

use leptos::{html::Dialog, prelude::*};

use super::{Icon, ToastStack, icon};
use crate::client::platform::browser;

/// The open dialogs, each with when it opened, the top one last.
#[derive(Clone, Copy, Default)]
pub struct Modals(RwSignal<Vec<(u64, i64)>>);

impl Modals {
    pub fn top(self) -> Option<u64> {
        self.0.read().last().map(|(id, _)| *id)
    }

    /// When the top one opened, by [`browser::millis`].
    pub fn open_since(self) -> Option<i64> {
        self.0.read_untracked().last().map(|(_, since)| *since)
    }
}

#[component]
pub fn Modal(
    #[prop(into)] name: String,
    class: &'static str,
    #[prop(into)] on_close: Callback<()>,
    /// Leaves out the heading and the Close button.
    #[prop(optional)]
    bare: bool,
    /// While it is set, a click outside leaves the dialog open, so that a slip loses no work.
    #[prop(optional, into)]
    holds_work: Signal<bool>,
    children: Children,
) -> impl IntoView {
    let (dialog, id, modals) = (NodeRef::<Dialog>::new(), browser::random(), expect_context::<Modals>());
    Effect::new(move || {
        if let Some(dialog) = dialog.get() {
            modals.0.write().push((id, browser::millis()));
            dialog.show_modal().ok();
        }
    });
    on_cleanup(move || {
        modals.0.try_update(|open| open.retain(|(other, _)| *other != id)).unwrap_or_default()
    });
    let is_backdrop = move |event: &web_sys::Event| event.target() == dialog.get_untracked().map(Into::into);
    // A selection dragged out of a field also ends in a click on the backdrop.
    let pressed_backdrop = StoredValue::new(false);
    let heading = (!bare).then(|| {
        view! {
            <header class="modal-head">
                <h2 dir="auto">{name.clone()}</h2>
                <button class="button quiet square" aria-label="Close" on:click=move |_| on_close.run(())>
                    {icon(Icon::Close)}
                </button>
            </header>
        }
    });
    view! {
        <dialog
            node_ref=dialog
            class=format!("modal {class}")
            aria-label=name
            // `close` comes a frame after Escape, too late for the keys that follow it.
            on:cancel=move |event: web_sys::Event| {
                if event.cancelable() && is_backdrop(&event) {
                    event.prevent_default();
                    on_close.run(());
                }
            }
            on:close=move |_| {
                if holds_work.try_get_untracked() == Some(true) && let Some(dialog) = dialog.get_untracked() {
                    dialog.show_modal().ok();
                }
                on_close.try_run(()).unwrap_or_default();
            }
            on:pointerdown=move |event| pressed_backdrop.set_value(is_backdrop(&event))
            on:click=move |event| {
                if pressed_backdrop.try_get_value() == Some(true) && is_backdrop(&event)
                    && !holds_work.get_untracked()
                {
                    on_close.run(());
                }
            }
        >
            <div class="modal-body">{heading} {children()}</div>
            // Everything outside a modal dialog is inert, so the toasts come along.
            <Show when=move || modals.top() == Some(id)>
                <ToastStack />
            </Show>
        </dialog>
    }
}
