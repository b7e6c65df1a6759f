//! Short notices with Undo or Show, also read out by screen readers.

use std::sync::Arc;

use leptos::prelude::*;

use super::{Icon, icon};
use crate::{
    client::platform::{browser, tasks::Timer},
    plan::Error,
};

const MOST: usize = 3;
const MILLIS: u32 = 8_000;

type Offer = (&'static str, Arc<dyn Fn() + Send + Sync>);

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Plain,
    Bad,
    Agent,
}

impl Tone {
    fn key(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Bad => "bad",
            Self::Agent => "agent",
        }
    }
}

#[derive(Clone)]
pub struct Toast {
    pub id: u64,
    text: String,
    tone: Tone,
    offers: Vec<Offer>,
}

impl Toast {
    pub fn new(text: impl Into<String>) -> Self {
        Self { id: browser::random(), text: text.into(), tone: Tone::Plain, offers: Vec::new() }
    }

    pub fn refusal(error: &Error) -> Self {
        Self { tone: Tone::Bad, ..Self::new(&error.message) }
    }

    pub fn by_agent(self) -> Self {
        Self { tone: Tone::Agent, ..self }
    }

    pub fn offer(mut self, name: &'static str, action: impl Fn() + Send + Sync + 'static) -> Self {
        self.offers.push((name, Arc::new(action)));
        self
    }
}

#[derive(Clone, Copy)]
pub struct Toasts {
    shown: RwSignal<Vec<Toast>>,
    beside: StoredValue<ViewFn>,
}

pub fn use_toasts() -> Toasts {
    expect_context()
}

/// A toast replaces the last one of its tone, so that "Undo" is never in doubt. Refusals wait their turn.
fn add(shown: &mut Vec<Toast>, toast: Toast) {
    shown.retain(|other| other.tone != toast.tone || (toast.tone == Tone::Bad && other.text != toast.text));
    shown.push(toast);
    shown.drain(..shown.len().saturating_sub(MOST));
}

impl Toasts {
    /// `beside` is drawn after the toasts, wherever they are.
    pub fn new(beside: impl Into<ViewFn>) -> Self {
        Self { shown: RwSignal::default(), beside: StoredValue::new(beside.into()) }
    }

    pub fn show(self, toast: Toast) {
        add(&mut self.shown.write(), toast);
    }

    pub fn is_shown(self, id: u64) -> bool {
        self.shown.read_untracked().iter().any(|toast| toast.id == id)
    }

    pub fn dismiss_confirmations(self) {
        self.shown.write().retain(|toast| toast.tone != Tone::Plain);
    }

    pub fn dismiss_those_of_agents(self) {
        self.shown.write().retain(|toast| toast.tone != Tone::Agent);
    }

    pub fn dismiss(self, id: u64) {
        self.shown.write().retain(|toast| toast.id != id);
    }
}

#[component]
pub fn ToastStack() -> impl IntoView {
    let toasts = use_toasts();
    view! {
        <section class="toasts" data-layer aria-label="Notices" aria-live="polite">
            <For
                each=move || toasts.shown.get()
                key=|toast| toast.id
                children=move |toast| toast_view(toasts, toast)
            />
            {toasts.beside.get_value().run()}
        </section>
    }
}

fn toast_view(toasts: Toasts, Toast { id, text, tone, offers }: Toast) -> impl IntoView {
    let timer = Timer::new();
    let count_down = move || timer.start(MILLIS, move || toasts.dismiss(id));
    count_down();
    let offer = move |(name, action): Offer| {
        view! {
            <button
                class="link"
                on:click=move |_| {
                    toasts.dismiss(id);
                    action()
                }
            >
                {name}
            </button>
        }
    };
    view! {
        <div
            class="toast"
            data-tone=tone.key()
            role=if tone == Tone::Bad { "alert" } else { "status" }
            on:pointerenter=move |_| timer.cancel()
            on:focusin=move |_| timer.cancel()
            on:pointerleave=move |_| count_down()
            on:focusout=move |_| count_down()
        >
            {(tone != Tone::Plain).then(|| icon(if tone == Tone::Bad { Icon::Alert } else { Icon::Sparkle }))}
            <p>{text}</p>
            {offers.into_iter().map(offer).collect_view()}
            <button
                class="button quiet square small"
                aria-label="Dismiss"
                on:click=move |_| toasts.dismiss(id)
            >
                {icon(Icon::Close)}
            </button>
        </div>
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(toasts: &[(Tone, &str)]) -> Vec<String> {
        let mut shown = Vec::new();
        for (tone, text) in toasts {
            add(&mut shown, Toast { id: 0, text: (*text).to_owned(), tone: *tone, offers: Vec::new() });
        }
        shown.into_iter().map(|toast| toast.text).collect()
    }

    #[test]
    fn a_confirmation_replaces_only_the_one_before() {
        assert_eq!(after(&[(Tone::Plain, "a"), (Tone::Agent, "b"), (Tone::Plain, "c")]), ["b", "c"]);
    }

    #[test]
    fn different_refusals_stand_together_up_to_three() {
        assert_eq!(after(&["a", "b", "a"].map(|text| (Tone::Bad, text))), ["b", "a"]);
        assert_eq!(after(&["a", "b", "c", "d"].map(|text| (Tone::Bad, text))), ["b", "c", "d"]);
    }
}
