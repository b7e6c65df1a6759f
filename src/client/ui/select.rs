//! A list whose choice takes effect at once, and is therefore passed on only when it is finished.

use leptos::{html, prelude::*};
use web_sys::KeyboardEvent;

use crate::{
    client::platform::{locale, tasks::Timer},
    plan::zone_names,
};

/// Typing or arrow keys pass through every option on the way to the one that is meant. So a choice by keys counts
/// when Enter is pressed or the list is left, and Escape drops it.
#[component]
pub fn Select(
    #[prop(into)] name: Signal<String>,
    /// Each value, with its caption.
    #[prop(into)]
    options: Signal<Vec<(String, String)>>,
    /// Whenever it notifies, the list goes back to it.
    #[prop(into)]
    value: Signal<String>,
    #[prop(into)] on_pick: Callback<(String,)>,
    #[prop(optional, into)] disabled: Signal<bool>,
) -> impl IntoView {
    let (list, pending) = (NodeRef::<html::Select>::new(), RwSignal::new(None::<String>));
    let (is_keyed, key_timer) = (StoredValue::new(false), Timer::new());
    Effect::new(move || {
        let (value, _) = (value.get(), options.read());
        if let Some(list) = list.get().filter(|_| pending.read_untracked().is_none()) {
            list.set_value(&value);
        }
    });
    // A closed list changes within the key's own task. An open one changes later, when a choice is made in it.
    let note_key = move || {
        is_keyed.set_value(true);
        key_timer.start(0, move || is_keyed.set_value(false));
    };
    let finish = move || {
        if let Some(picked) =
            pending.try_update(Option::take).flatten().filter(|picked| *picked != value.get())
        {
            on_pick.run((picked,));
        }
    };
    let on_change = move |event| {
        pending.set(Some(event_target_value(&event)));
        if !is_keyed.get_value() {
            finish();
        }
    };
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if pending.read().is_some() => {
            event.prevent_default();
            finish();
        }
        "Escape" if pending.read().is_some() => {
            event.prevent_default();
            pending.set(None);
            event_target::<web_sys::HtmlSelectElement>(&event).set_value(&value.get());
        }
        _ => note_key(),
    };
    let option = move |(option, caption): (String, String)| {
        view! {
            <option prop:selected=option == value.get_untracked() value=option.clone()>
                {caption}
            </option>
        }
    };
    view! {
        <span class="select">
            <select
                node_ref=list
                aria-label=name
                disabled=disabled
                on:keydown=on_key
                on:keypress=move |_| note_key()
                on:change=on_change
                on:blur=move |_| finish()
            >
                <For each=move || options.get() key=Clone::clone children=option />
            </select>
            <small role="status">{move || pending.read().is_some().then_some("Enter sets it")}</small>
        </span>
    }
}

#[component]
pub fn ZoneSelect(
    #[prop(into)] zone: Signal<String>,
    #[prop(into)] on_pick: Callback<(String,)>,
) -> impl IntoView {
    let value = Signal::derive(move || zone_names::current(&zone.read()).to_owned());
    let options = Signal::derive(move || {
        locale::zones(&value.read())
            .into_iter()
            .map(|name| (name.clone(), name.replace('_', " ")))
            .collect::<Vec<_>>()
    });
    view! {
        <div class="field">
            <span aria-hidden="true">"Time zone"</span>
            <Select name="Time zone" options value on_pick />
        </div>
    }
}
