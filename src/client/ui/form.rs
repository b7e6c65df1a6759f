//! Labelled fields, and sending a form.

use leptos::prelude::*;

use crate::{
    client::{browser::Tasks, locale},
    plan::{Error, Result},
};

/// One request at a time, and why the last one failed.
#[derive(Clone, Copy)]
pub struct Submission {
    is_busy: RwSignal<bool>,
    pub error: RwSignal<Option<Error>>,
    tasks: Tasks,
}

impl Submission {
    pub fn new() -> Self {
        Self { is_busy: RwSignal::default(), error: RwSignal::default(), tasks: Tasks::new() }
    }

    pub fn send(self, request: impl Future<Output = Result<()>> + 'static) {
        if self.is_busy.get_untracked() {
            return;
        }
        self.is_busy.set(true);
        self.error.set(None);
        self.tasks.spawn(async move {
            let error = request.await.err();
            self.error.try_set(error);
            self.is_busy.try_set(false);
        });
    }
}

#[component]
pub fn Problem(#[prop(into)] of: Signal<Option<Error>>) -> impl IntoView {
    move || of.get().map(|error| view! { <p class="problem" role="alert">{error.message}</p> })
}

#[component]
pub fn TextInput(
    name: &'static str,
    value: RwSignal<String>,
    #[prop(default = "text")] kind: &'static str,
    #[prop(default = "off")] autocomplete: &'static str,
    #[prop(optional)] autofocus: bool,
) -> impl IntoView {
    view! {
        <label class="field">
            <span>{name}</span>
            <input type=kind autocomplete=autocomplete required autofocus=autofocus bind:value=value />
        </label>
    }
}

#[component]
pub fn ZoneSelect(
    #[prop(into)] zone: Signal<String>,
    #[prop(into)] on_pick: Callback<(String,)>,
) -> impl IntoView {
    let options = move || {
        let current = zone.get();
        let option = |name: String| view! { <option prop:selected={name == current} value=name.clone()>{name.replace('_', " ")}</option> };
        locale::zones(&current).into_iter().map(option).collect_view()
    };
    view! {
        <div class="field">
            <label for="zone">"Time zone"</label>
            <select id="zone" on:change=move |event| on_pick.run((event_target_value(&event),))>{options}</select>
        </div>
    }
}
