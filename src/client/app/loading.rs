//! Waiting for a lazy screen's code.

use futures::future::LocalBoxFuture;
use gloo_timers::future::TimeoutFuture;
use leptos::{prelude::*, wasm_split::SplitLoaderError};
use send_wrapper::SendWrapper;

use crate::client::{platform::browser, state::use_screen, ui::Modal};

const RETRY_MILLIS: u32 = 1_000;
const SLOWEST_RETRY_MILLIS: u32 = 5_000;
const FAILURES_UNTIL_SAID: u32 = 2;

/// `None` once the code has come, and until then how often it has failed to.
type Failures = RwSignal<Option<u32>>;

/// A part of the page, once its code has come.
pub fn lazily<F>(part: impl Fn() -> F + Clone + Send + 'static) -> AnyView
where
    F: Future<Output = Result<AnyView, SplitLoaderError>> + 'static,
{
    with_stand_in(part, |failures| {
        view! {
            <div class="loading late">
                <Progress failures />
            </div>
        }
        .into_any()
    })
}

/// The same for a dialog. Another stands in for it, so that keys meant for it do not reach the calendar.
pub fn lazy_dialog<F>(dialog: impl Fn() -> F + Clone + Send + 'static) -> AnyView
where
    F: Future<Output = Result<AnyView, SplitLoaderError>> + 'static,
{
    with_stand_in(dialog, |failures| view! { <LoadingDialog failures /> }.into_any())
}

fn with_stand_in<F>(
    screen: impl Fn() -> F + Clone + Send + 'static,
    stand_in: fn(Failures) -> AnyView,
) -> AnyView
where
    F: Future<Output = Result<AnyView, SplitLoaderError>> + 'static,
{
    // As a closure it is always built anew, and never from the elements of the dialog before.
    let build: Box<dyn FnMut() -> AnyView + Send> = Box::new(move || {
        let failures = RwSignal::new(Some(0));
        let count = move || failures.update(|count| *count = count.map(|count| count + 1));
        suspended(Box::pin(until_loaded(screen.clone(), count)), failures, stand_in)
    });
    build.into_any()
}

fn suspended(
    screen: LocalBoxFuture<'static, AnyView>,
    failures: Failures,
    stand_in: fn(Failures) -> AnyView,
) -> AnyView {
    let screen = async move {
        let screen = screen.await;
        failures.set(None);
        screen
    };
    view! {
        {Suspend::new(SendWrapper::new(screen))}
        <Show when=move || failures.get().is_some()>{stand_in(failures)}</Show>
    }
    .into_any()
}

pub async fn until_loaded<T, F>(load: impl Fn() -> F, on_failure: impl Fn()) -> T
where
    F: Future<Output = Result<T, SplitLoaderError>>,
{
    let mut pause = 0;
    loop {
        if let Ok(loaded) = load().await {
            return loaded;
        }
        on_failure();
        pause = (pause + RETRY_MILLIS).min(SLOWEST_RETRY_MILLIS);
        TimeoutFuture::new(pause).await;
    }
}

/// It has no Close button, which a space in what is being typed would press.
#[component]
fn LoadingDialog(failures: Failures) -> impl IntoView {
    let screen = use_screen();
    let close = move || {
        if screen.overlay.write().take().is_none() {
            screen.back_to_calendar();
        }
    };
    view! {
        <Modal name="Loading" class="small" bare=true on_close=close>
            <Progress failures />
        </Modal>
    }
}

#[component]
fn Progress(failures: Failures) -> impl IntoView {
    view! {
        <Show
            when=move || { failures.get() >= Some(FAILURES_UNTIL_SAID) }
            fallback=|| view! { <p role="status">"Loading…"</p> }
        >
            <p role="alert">
                "This could not be loaded, and is being tried again. "
                <button class="link" on:click=move |_| browser::reload()>
                    "Reload"
                </button>
            </p>
        </Show>
    }
}
