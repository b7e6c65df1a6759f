//! Labelled fields, and sending a form.

use leptos::prelude::*;

use crate::{
    client::platform::{dom, tasks::Tasks},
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

    pub fn is_busy(self) -> bool {
        self.is_busy.get_untracked()
    }

    /// For reading, which may go on beside a change and must not keep one from being sent.
    pub fn load(self, request: impl Future<Output = Result<()>> + 'static) {
        self.tasks.spawn(async move {
            if let Err(error) = request.await {
                self.error.set(Some(error));
            }
        });
    }

    pub fn send(self, request: impl Future<Output = Result<()>> + 'static) {
        if self.is_busy() {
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
    move || {
        of.get().map(|error| {
            view! {
                <p class="problem" role="alert">
                    {error.message}
                </p>
            }
        })
    }
}

#[component]
pub fn TextInput(
    name: &'static str,
    value: RwSignal<String>,
    #[prop(default = "text")] kind: &'static str,
    #[prop(default = "off")] autocomplete: &'static str,
    #[prop(optional)] autofocus: bool,
) -> impl IntoView {
    // The attribute works only once in a page's life, and forms come and go.
    let field = NodeRef::<leptos::html::Input>::new();
    field.on_load(move |field| {
        if autofocus {
            leptos::task::spawn_local(async move { dom::focus(&field) });
        }
    });
    view! {
        <label class="field">
            <span>{name}</span>
            <input node_ref=field type=kind autocomplete=autocomplete required bind:value=value />
        </label>
    }
}
