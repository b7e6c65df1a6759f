//! A first comment or a content warning: a field that is there once it is asked for, or has text.

use leptos::{html::Textarea, prelude::*};

use super::{
    Editing,
    counter::{self, counter},
    text::Text,
};
use crate::{
    client::{state::use_store, ui::focus::focus_when_drawn},
    plan::{AccountKey, Field, network::FirstComment},
};

#[derive(Clone, Copy)]
pub struct Extra {
    pub field: Field,
    pub text: Memo<String>,
    /// Stays so while the editor is open, so that clearing the field does not take it away.
    pub is_shown: Memo<bool>,
    is_asked_for: RwSignal<bool>,
    area: NodeRef<Textarea>,
}

impl Extra {
    pub fn new(field: Field) -> Self {
        let (text, is_asked_for) = (expect_context::<Editing>().text(field), RwSignal::new(false));
        let is_shown =
            Memo::new(move |was| was == Some(&true) || is_asked_for.get() || !text.read().is_empty());
        Self { field, text, is_shown, is_asked_for, area: NodeRef::new() }
    }

    pub fn name(self) -> &'static str {
        if self.is_comment() { "First comment" } else { "Content warning" }
    }

    fn is_comment(self) -> bool {
        matches!(self.field, Field::FirstComment(_))
    }

    pub fn add(self) {
        self.is_asked_for.set(true);
        focus_when_drawn(move || Some(self.area.try_get_untracked()??.into()));
    }

    pub fn view(self, account: AccountKey) -> AnyView {
        view! { <Show when=move || self.is_shown.get()>{self.text_field(account)}</Show> }.into_any()
    }

    fn text_field(self, account: AccountKey) -> impl IntoView {
        let (store, Self { field, text, area, .. }) = (use_store(), self);
        let limit = Memo::new(move |_| match account.description().first_comment {
            FirstComment::UpTo(limit) => limit,
            _ => store.team().settings.limit(account),
        });
        // A warning counts towards the copy's limit, and shows in its counter.
        let parts = Memo::new(move |_| {
            let text = text.read();
            let whole = self.is_comment().then(|| 0..text.trim_end().len());
            counter::measured(account, &text, Vec::from_iter(whole), limit.get(), 0)
        });
        let name =
            Signal::derive(move || format!("{} on {}", self.name(), store.team().settings.caption(account)));
        let placeholder = match self.is_comment() {
            true => "Goes under the post, often with the link",
            false => "Readers see this until they open the post",
        };
        view! {
            <div class="copy-extra">
                <header>
                    <h4>{self.name()}</h4>
                    {self.is_comment().then(|| counter(parts, limit))}
                </header>
                <Text area field name placeholder excess=counter::excess(parts) />
            </div>
        }
    }
}
