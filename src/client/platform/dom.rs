//! Focus, scrolling, popovers and measurements.

use leptos::{html::Div, prelude::*};
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, HtmlElement, MutationObserver, MutationObserverInit, MutationRecord, Node, ResizeObserver,
    ScrollLogicalPosition,
};

/// Does nothing to an element that cannot take it.
pub fn focus(element: &HtmlElement) {
    element.focus().ok();
}

/// Without scrolling to it.
pub fn focus_in_place(element: &Element) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    element.unchecked_ref::<HtmlElement>().focus_with_options(&options).ok();
}

pub fn scroll_to(element: &Element, position: ScrollLogicalPosition) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(position);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Scrolls no further than it takes to bring it into sight.
pub fn reveal(element: &Element) {
    scroll_to(element, ScrollLogicalPosition::Nearest);
}

pub fn set_flag(element: &Element, attribute: &str, is_set: bool) {
    element.toggle_attribute_with_force(attribute, is_set).ok();
}

pub fn open_popover() -> Option<HtmlElement> {
    Some(document().query_selector(":popover-open").ok()??.unchecked_into())
}

pub fn close_popover() {
    if let Some(popover) = open_popover() {
        popover.hide_popover().ok();
    }
}

/// A custom property of the page that style/measures.css gives as a whole number, or in whole pixels.
pub fn style_number(property: &str) -> usize {
    let value = || {
        window().get_computed_style(&document().document_element()?).ok()??.get_property_value(property).ok()
    };
    value().and_then(|value| value.trim().trim_end_matches("px").parse().ok()).unwrap_or_default()
}

/// In pixels.
#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

/// The element's inner size, once it is in the page.
pub fn size_of(element: NodeRef<Div>) -> Memo<Option<Size>> {
    let size = RwSignal::new(None);
    let measure = move || {
        if let Some(element) = element.try_get_untracked().flatten() {
            let pixels = |length| usize::try_from(length).unwrap_or_default();
            size.set(Some(Size {
                width: pixels(element.client_width()),
                height: pixels(element.client_height()),
            }));
        }
    };
    let on_resize = Closure::<dyn Fn()>::new(measure);
    let observer = ResizeObserver::new(on_resize.as_ref().unchecked_ref()).ok();
    let kept = StoredValue::new_local((observer, on_resize));
    Effect::new(move || {
        if let (Some(element), Some(observer)) = (element.get(), &kept.read_value().0) {
            // The observer reports only with the next frame, and a hidden tab has none.
            measure();
            observer.observe(&element);
        }
    });
    on_cleanup(move || {
        if let Some(observer) = &kept.read_value().0 {
            observer.disconnect();
        }
    });
    Memo::new(move |_| size.get())
}

/// Reports nodes that come and go, until the owner that made it is cleaned up.
#[derive(Clone)]
pub struct Watcher(MutationObserver);

impl Watcher {
    pub fn new(react: impl Fn(Vec<MutationRecord>) + 'static) -> Option<Self> {
        let react = Closure::<dyn Fn(Vec<MutationRecord>)>::wrap(Box::new(react));
        let observer = MutationObserver::new(react.as_ref().unchecked_ref()).ok()?;
        let kept = StoredValue::new_local((observer.clone(), react));
        on_cleanup(move || kept.read_value().0.disconnect());
        Some(Self(observer))
    }

    /// `with_text` also reports text that changes in place.
    pub fn watch(&self, node: &Node, with_text: bool) {
        let options = MutationObserverInit::new();
        options.set_child_list(true);
        options.set_subtree(true);
        options.set_character_data(with_text);
        self.0.observe_with_options(node, &options).ok();
    }
}
