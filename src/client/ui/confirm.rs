//! Asks before something that cannot be undone.

use std::sync::Arc;

use leptos::prelude::*;

use super::Modal;

#[derive(Clone)]
pub struct Confirmation {
    pub question: String,
    pub consequence: String,
    /// The button that goes ahead.
    pub verb: &'static str,
    pub act: Arc<dyn Fn() + Send + Sync>,
}

/// Open while `asked` holds a question. The focus starts on Cancel.
#[component]
pub fn Confirm(asked: RwSignal<Option<Confirmation>>) -> impl IntoView {
    let close = move || asked.set(None);
    move || {
        let Confirmation { question, consequence, verb, act } = asked.get()?;
        let go_ahead = move |_| {
            act();
            close();
        };
        Some(view! {
            <Modal name=question class="small" on_close=close>
                <p>{consequence}</p>
                <div class="button-row dialog-buttons">
                    <button class="button" autofocus on:click=move |_| close()>
                        "Cancel"
                    </button>
                    <button class="button danger" on:click=go_ahead>
                        {verb}
                    </button>
                </div>
            </Modal>
        })
    }
}
