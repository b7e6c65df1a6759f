//! A card in the air.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::{press::Point, target::Target};
use crate::client::platform::{browser::whole, dom::set_flag};

/// Dropping it puts the page back as it was.
pub struct Ghost {
    card: Element,
    twin: HtmlElement,
    /// When the post would go out if it were dropped now.
    landing: Element,
    over: Option<(Target, Element)>,
}

impl Ghost {
    pub fn of(card: &Element) -> Option<Self> {
        let twin: HtmlElement = card.clone_node_with_deep(true).ok()?.unchecked_into();
        twin.remove_attribute("data-post").ok()?;
        twin.class_list().add_1("ghost").ok()?;
        twin.set_inert(true);
        let landing = document().create_element("span").ok()?;
        landing.set_class_name("ghost-landing");
        twin.append_child(&landing).ok()?;
        let frame = card.get_bounding_client_rect();
        for (side, pixels) in [("left", frame.left()), ("top", frame.top()), ("width", frame.width())] {
            HtmlElement::style(&twin).set_property(side, &format!("{}px", whole(pixels))).ok()?;
        }
        document().body()?.append_child(&twin).ok()?;
        let ghost = Self { card: card.clone(), twin, landing, over: None };
        ghost.mark_page(true);
        Some(ghost)
    }

    pub fn target(&self) -> Option<Target> {
        self.over.as_ref().map(|(target, _)| *target)
    }

    pub fn shift(&self, (across, down): Point) {
        let offset = format!("{}px {}px", whole(across), whole(down));
        HtmlElement::style(&self.twin).set_property("translate", &offset).ok();
    }

    pub fn hover(&mut self, over: Option<(Target, Element)>, caption: impl FnOnce(Target) -> String) {
        if over != self.over {
            self.mark_target(false);
            self.over = over;
            self.mark_target(true);
            self.landing.set_text_content(self.target().map(caption).as_deref());
        }
    }

    fn mark_target(&self, is_over: bool) {
        if let Some((_, element)) = &self.over {
            set_flag(element, "data-over", is_over);
        }
    }

    fn mark_page(&self, is_dragging: bool) {
        set_flag(&self.card, "data-lifted", is_dragging);
        if let Some(page) = document().document_element() {
            set_flag(&page, "data-dragging", is_dragging);
        }
    }
}

impl Drop for Ghost {
    fn drop(&mut self) {
        self.twin.remove();
        self.mark_target(false);
        self.mark_page(false);
    }
}
