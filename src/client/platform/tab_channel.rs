//! Messages between one person's tabs.

use gloo_events::EventListener;
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, Event, MessageEvent};

struct Open(BroadcastChannel, #[expect(dead_code, reason = "listens until dropped")] EventListener);

impl Drop for Open {
    fn drop(&mut self) {
        self.0.close();
    }
}

/// Close it on `pagehide`: an open one would keep the page out of the back/forward cache.
#[derive(Clone, Copy)]
pub struct TabChannel(StoredValue<Option<Open>, LocalStorage>);

fn text_of(event: &Event) -> String {
    event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default()
}

impl TabChannel {
    pub fn new() -> Self {
        Self(StoredValue::new_local(None))
    }

    pub fn open<M: DeserializeOwned>(self, name: &str, hear: impl Fn(M) + 'static) {
        let Ok(channel) = BroadcastChannel::new(name) else { return };
        let listener = EventListener::new(&channel, "message", move |event| {
            if let Ok(message) = serde_json::from_str(&text_of(event)) {
                hear(message);
            }
        });
        self.0.set_value(Some(Open(channel, listener)));
    }

    pub fn close(self) {
        self.0.set_value(None);
    }

    pub fn send(self, message: &impl Serialize) {
        if let (Some(channel), Ok(json)) = (&*self.0.read_value(), serde_json::to_string(message)) {
            channel.0.post_message(&json.into()).ok();
        }
    }
}
