//! Going to another address through the router. A dialog's history entry keeps the address of the calendar behind it,
//! which therefore outlasts Back, Forward and a reload.

use leptos::prelude::*;
use leptos_router::{
    NavigateOptions,
    hooks::{use_location, use_navigate},
    location::State,
};
use wasm_bindgen::JsValue;
use web_sys::Event;

use super::address::View;
use crate::client::platform::events::{self, intercept, listen};

type Navigate = Box<dyn Fn(&str, NavigateOptions)>;

#[derive(Clone, Copy)]
pub struct History {
    navigate: StoredValue<Navigate, LocalStorage>,
    pub path: Memo<String>,
    /// As it is in the address, not decoded.
    pub query: Memo<String>,
    pub behind: RwSignal<Option<String>>,
}

fn in_history_entry() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

impl History {
    pub fn new() -> Self {
        let location = use_location();
        let history = Self {
            navigate: StoredValue::new_local(Box::new(use_navigate())),
            path: location.pathname,
            query: location.search,
            behind: RwSignal::new(in_history_entry()),
        };
        listen(&window(), "popstate", move |_: &Event| {
            history.behind.set(in_history_entry());
            history.correct_router();
        });
        history.correct_router();
        // The router gives a link's `state` property to the new entry.
        intercept("click", move |event: &Event| {
            if let Some(link) = events::closest(event, "a[href]") {
                js_sys::Reflect::set(&link, &"state".into(), &history.next_entry()).ok();
            }
        });
        history
    }

    /// The router has its own list of entries, which Forward leaves behind. It would then take a step to the last one
    /// on that list for no step at all, and not change the address.
    fn correct_router(self) {
        self.replace(&(self.address() + &window().location().hash().unwrap_or_default()));
    }

    fn address(self) -> String {
        let (path, query) = (self.path.get_untracked(), self.query.get_untracked());
        if query.is_empty() { path } else { format!("{path}?{query}") }
    }

    pub fn go(self, address: &str) {
        self.change(address, self.address() == address);
    }

    /// Leaves no entry for Back.
    pub fn replace(self, address: &str) {
        self.change(address, true);
    }

    pub fn set_behind(self, address: &str) {
        self.behind.set(Some(address.to_owned()));
        self.replace(&self.address());
    }

    fn next_entry(self) -> JsValue {
        if View::from_path(&self.path.get_untracked()).is_some() {
            self.behind.set(Some(self.address()));
        }
        self.behind.get_untracked().into()
    }

    fn change(self, address: &str, replace: bool) {
        let options =
            NavigateOptions { resolve: false, replace, scroll: false, state: State::from(self.next_entry()) };
        self.navigate.read_value()(address, options);
    }
}
