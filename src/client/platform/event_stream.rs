//! A stream of server-sent events that ends at its first failure, where the browser would retry in silence.

use std::{cell::Cell, pin::pin};

use futures::{
    StreamExt,
    future::{AbortHandle, Abortable, Either, select},
};
use gloo_net::eventsource::{State, futures::EventSource};
use gloo_timers::future::TimeoutFuture;

/// gloo-net reports no error while the browser is connecting again, so the state is looked at this often.
const LOOK_MILLIS: u32 = 200;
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
        let mut messages = source.subscribe("message").ok()?;
        let (reading, registration) = AbortHandle::new_pair();
        let is_dropped = reading.clone();
        let read = async move {
            let has_delivered = Cell::new(false);
            let mut broken = pin!(until_broken(source, &has_delivered));
            while let Either::Left((Some(Ok((_, message))), _)) = select(messages.next(), &mut broken).await {
                has_delivered.set(true);
                on_message(message.data().as_string().unwrap_or_default());
                if is_dropped.is_aborted() {
                    return;
                }
            }
            on_failure();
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

async fn until_broken(source: EventSource, has_delivered: &Cell<bool>) {
    let mut waited = 0;
    while matches!(source.state(), State::Connecting) && !has_delivered.get() && waited < CONNECTING_MILLIS {
        TimeoutFuture::new(LOOK_MILLIS).await;
        waited += LOOK_MILLIS;
    }
    while matches!(source.state(), State::Open) {
        TimeoutFuture::new(LOOK_MILLIS).await;
    }
}
