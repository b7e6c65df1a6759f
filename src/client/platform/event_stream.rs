//! A stream of server-sent events that ends at its first failure, where the browser would retry in silence.

use std::pin::pin;

use futures::{
    StreamExt,
    channel::oneshot,
    future::{AbortHandle, Abortable, Either, pending, select},
};
use gloo_events::EventListener;
use gloo_net::eventsource::{
    State,
    futures::{EventSource, EventSourceSubscription},
};
use gloo_timers::future::TimeoutFuture;

const CONNECTING_MILLIS: u32 = 10_000;

/// Dropping it closes the stream, and nothing more is reported.
pub struct EventStream(AbortHandle);

impl EventStream {
    pub fn open(
        address: &str,
        on_message: impl Fn(String) + 'static,
        on_failure: impl FnOnce() + 'static,
    ) -> Option<Self> {
        let mut source = EventSource::new(address).ok()?;
        let messages = source.subscribe("message").ok()?;
        let (reading, registration) = AbortHandle::new_pair();
        let handle = reading.clone();
        let read = async move {
            // A message may be what drops the stream.
            let deliver = |text| {
                if !handle.is_aborted() {
                    on_message(text)
                }
            };
            read_until_failure(&source, messages, deliver).await;
            if !handle.is_aborted() {
                on_failure();
            }
        };
        leptos::task::spawn_local(async move {
            Abortable::new(read, registration).await.ok();
        });
        Some(Self(reading))
    }
}

impl Drop for EventStream {
    fn drop(&mut self) {
        self.0.abort();
    }
}

async fn read_until_failure(
    source: &EventSource,
    mut messages: EventSourceSubscription,
    deliver: impl Fn(String),
) -> Option<()> {
    let never_connected = pin!(async {
        TimeoutFuture::new(CONNECTING_MILLIS).await;
        if !matches!(source.state(), State::Connecting) {
            pending::<()>().await;
        }
    });
    let Either::Left((first, _)) = select(messages.next(), never_connected).await else { return None };
    let (_, mut message) = first?.ok()?;
    // gloo-net reports no error after which the browser connects again, so this listens for those too.
    let (fail, failure) = oneshot::channel();
    let _listening =
        EventListener::once(&message.target()?, "error", move |_| fail.send(()).unwrap_or_default());
    let mut messages = messages.take_until(failure);
    loop {
        deliver(message.data().as_string().unwrap_or_default());
        (_, message) = messages.next().await?.ok()?;
    }
}
