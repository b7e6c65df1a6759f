//! Tokens and links that were just made. The server cannot show them again, so they stay until the settings close.

use leptos::{html::Div, prelude::*};

use crate::client::{platform::dom, ui::Snippet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Token,
    Invitation,
    PasswordReset,
    Feed,
}

#[derive(Clone)]
pub struct Handout {
    pub kind: Kind,
    /// What it belongs to, among those of its kind. A new one for the same ends the old one.
    pub key: String,
    pub advice: String,
    pub text: String,
}

#[derive(Clone, Copy, Default)]
pub struct Handouts(RwSignal<Vec<Handout>>);

impl Handouts {
    pub fn add(self, handout: Handout) {
        self.retain(handout.kind, |key| key != handout.key);
        self.0.write().insert(0, handout);
    }

    /// Drops those of one kind that no longer work.
    pub fn retain(self, kind: Kind, works: impl Fn(&str) -> bool) {
        self.0.write().retain(|handout| handout.kind != kind || works(&handout.key));
    }

    /// The latest first.
    pub fn of(self, kind: Kind) -> Vec<Handout> {
        self.0.read().iter().filter(|handout| handout.kind == kind).cloned().collect()
    }

    pub fn view(self, kind: Kind) -> impl IntoView {
        view! {
            <For
                each=move || self.of(kind)
                key=|handout| handout.text.clone()
                children=move |handout| self.one(handout)
            />
        }
    }

    fn one(self, Handout { kind, advice, text, .. }: Handout) -> impl IntoView {
        let (node, is_latest) = (
            NodeRef::<Div>::new(),
            untrack(|| self.of(kind)).first().is_some_and(|latest| latest.text == text),
        );
        node.on_load(move |node| {
            if is_latest {
                dom::scroll_to(&node, web_sys::ScrollLogicalPosition::Nearest);
            }
        });
        let name = match kind {
            Kind::Token => "the token",
            Kind::Invitation | Kind::PasswordReset => "the link",
            Kind::Feed => "the feed’s address",
        };
        view! {
            <div class="handout" node_ref=node>
                <p class="success" role="status">
                    {advice}
                </p>
                <Snippet name text />
            </div>
        }
    }
}
