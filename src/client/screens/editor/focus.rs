//! The places that one part of the editor sends the focus to in another.

use std::collections::BTreeMap;

use leptos::{
    html::{Div, Textarea},
    prelude::*,
};
use web_sys::ScrollLogicalPosition;

use crate::{
    client::{platform::dom, ui::focus::focus_when_drawn},
    plan::AccountKey,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Preview,
    Comments,
    History,
    Posting,
}

#[derive(Clone, Copy)]
pub struct Fields {
    pub side: NodeRef<Div>,
    pub comment: NodeRef<Textarea>,
    copies: StoredValue<BTreeMap<AccountKey, NodeRef<Textarea>>>,
}

impl Fields {
    pub fn new() -> Self {
        Self { side: NodeRef::new(), comment: NodeRef::new(), copies: StoredValue::default() }
    }

    /// For the field of that account's copy.
    pub fn new_copy(self, account: AccountKey) -> NodeRef<Textarea> {
        let area = NodeRef::new();
        self.copies.write_value().insert(account, area);
        area
    }

    pub fn focus_copy_when_drawn(self, account: AccountKey) {
        focus_when_drawn(move || {
            let area = *self.copies.try_read_value()?.get(&account)?;
            Some(area.try_get_untracked()??.into())
        });
    }

    pub fn focus_first_copy(self) {
        if let Some(area) =
            self.copies.with_value(|copies| copies.values().find_map(|area| area.try_get_untracked()?))
        {
            dom::focus(&area);
        }
    }

    /// On a phone the column is below the copy, so it is also scrolled to.
    pub fn show_pane(self, pane: RwSignal<Pane>, shown: Pane) {
        pane.set(shown);
        focus_when_drawn(move || {
            let side = self.side.try_get_untracked()??;
            dom::scroll_to(&side, ScrollLogicalPosition::Start);
            Some(if shown == Pane::Comments { self.comment.get_untracked()?.into() } else { side.into() })
        });
    }
}
