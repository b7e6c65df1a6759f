//! Futures and timers that end with their owner, and waiting for the screen.

use std::{pin::pin, task::Poll};

use leptos::prelude::*;

/// Runs futures that stop with their owner, so that none wakes to read a disposed signal and panic.
#[derive(Clone, Copy)]
pub struct Tasks(StoredValue<()>);

impl Tasks {
    pub fn new() -> Self {
        Self(StoredValue::new(()))
    }

    /// `None` if the owner went first.
    pub async fn run<T>(self, work: impl Future<Output = T>) -> Option<T> {
        let mut work = pin!(work);
        std::future::poll_fn(|context| match self.0.is_disposed() {
            true => Poll::Ready(None),
            false => work.as_mut().poll(context).map(Some),
        })
        .await
    }

    pub fn spawn(self, work: impl Future<Output = ()> + 'static) {
        self.spawn_boxed(Box::pin(work));
    }

    fn spawn_boxed(self, work: futures::future::LocalBoxFuture<'static, ()>) {
        leptos::task::spawn_local(async move {
            self.run(work).await;
        });
    }
}

/// One pending callback, replaced by the next and cancelled with its owner.
#[derive(Clone, Copy)]
pub struct Timer(StoredValue<Option<gloo_timers::callback::Timeout>, LocalStorage>);

impl Timer {
    pub fn new() -> Self {
        Self(StoredValue::new_local(None))
    }

    pub fn start(self, millis: u32, then: impl FnOnce() + 'static) {
        let then: Box<dyn FnOnce()> = Box::new(then);
        self.0.try_set_value(Some(gloo_timers::callback::Timeout::new(millis, then)));
    }

    pub fn cancel(self) {
        self.0.try_set_value(None);
    }
}

/// Waits until the signals written so far are in the DOM. Frames are no use: a hidden tab has none.
pub async fn rendered() {
    for _ in 0..3 {
        leptos::task::tick().await;
    }
}

/// Waits until the next frame has been painted, or for a moment if none comes.
pub async fn painted() {
    const NO_FRAME_MILLIS: i32 = 200;
    /// Other threads still have to put it on the screen.
    const RASTER_MILLIS: u32 = 5;
    let frame = js_sys::Promise::new(&mut |resolve, _| {
        window().request_animation_frame(&resolve).ok();
        window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, NO_FRAME_MILLIS).ok();
    });
    wasm_bindgen_futures::JsFuture::from(frame).await.ok();
    gloo_timers::future::TimeoutFuture::new(RASTER_MILLIS).await;
}
