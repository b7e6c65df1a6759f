//! The sheet that lists every key.

use leptos::prelude::*;

use crate::client::{
    state::{actions::Actions, preferences::Preferences, use_screen},
    ui::Modal,
};

const ELSEWHERE: [(&str, &str); 3] =
    [("Search and run anything", "Ctrl K"), ("Undo", "Ctrl Z"), ("Redo", "Ctrl Shift Z")];
const ON_A_POST: [(&str, &str); 7] = [
    ("Open", "Enter"),
    ("Move to…", "M"),
    ("A day earlier or later", "Shift ← →"),
    ("A week earlier or later; in the week view, half an hour", "Shift ↑ ↓"),
    ("Select", "X"),
    ("Delete", "Delete"),
    ("Go to another day", "← → ↑ ↓"),
];

#[component]
pub fn Shortcuts() -> impl IntoView {
    let (screen, letter_keys) = (use_screen(), expect_context::<Preferences>().letter_keys);
    let row = |(name, keys): (&str, &str)| {
        view! {
            <div>
                <dt>{name.to_owned()}</dt>
                <dd>
                    <kbd>{keys.to_owned()}</kbd>
                </dd>
            </div>
        }
    };
    let actions = untrack(|| Actions::new().all()).into_iter().filter(|action| !action.key.is_empty());
    view! {
        <Modal name="Keyboard shortcuts" class="shortcuts" on_close=move || screen.overlay.set(None)>
            <div class="columns">
                <section>
                    <h3>"Anywhere"</h3>
                    <dl>
                        {ELSEWHERE.map(row).collect_view()}
                        {actions.map(|a| row((&a.name, &a.key.to_uppercase()))).collect_view()}
                    </dl>
                </section>
                <section>
                    <h3>"On a post"</h3>
                    <dl>{ON_A_POST.map(row).collect_view()}</dl>
                    <p class="hint">
                        "On a Mac, use ⌘ for Ctrl. Click a post with Shift or Ctrl to select it."
                    </p>
                </section>
            </div>
            <label class="check">
                <input
                    type="checkbox"
                    prop:checked=move || letter_keys.get() == "on"
                    on:change=move |event| {
                        letter_keys.set(if event_target_checked(&event) { "on" } else { "off" }.to_owned())
                    }
                />
                "Use the single-key shortcuts that work anywhere"
            </label>
        </Modal>
    }
}
