//! One account's copy, with what goes with it.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlDocument;

use super::{
    Editing,
    accounts::{Options, heading},
    counter::{self, counter},
    extras::Extra,
    focus::Fields,
    own_time::OwnTime,
    queue::{CopyState, WhyFixed},
    text::Text,
};
use crate::{
    client::{
        platform::dom,
        state::use_store,
        ui::{Icon, icon},
    },
    plan::{AccountKey, Field, length},
};

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    StartFrom(AccountKey),
    Thread,
}

pub fn section(account: AccountKey) -> impl IntoView {
    let (store, editing, field) = (use_store(), expect_context::<Editing>(), Field::Copy(account));
    let (warning, comment) =
        (Extra::new(Field::ContentWarning(account)), Extra::new(Field::FirstComment(account)));
    let (text, name) = (editing.text(field), editing.caption(account));
    let limit = Memo::new(move |_| store.team().settings.limit(account));
    let parts = Memo::new(move |_| {
        let (text, counting) = (text.read(), account.description().counting);
        let taken = length::measure(counting, warning.text.read().trim(), u32::MAX).used;
        counter::measured(account, &text, account.network().parts(&text), limit.get(), taken)
    });
    let area = expect_context::<Fields>().new_copy(account);
    // Typed in for the person, so that Ctrl+Z takes it back like any other typing.
    let append = move |addition: String| {
        let Some(area) = area.get() else { return };
        let page = document().unchecked_into::<HtmlDocument>();
        let end = u32::try_from(text.read().trim_end().encode_utf16().count()).unwrap_or(u32::MAX);
        dom::focus(&area);
        area.set_selection_range(end, area.text_length()).ok();
        page.exec_command_with_show_ui_and_value("insertText", false, &addition).ok();
    };
    let source = move || {
        store.typing().track();
        store.post_as_typed(editing.id)?.content.copy_to_start_from(account)
    };
    let is_open = Memo::new(move |_| !editing.is_fixed(field));
    let offer = Memo::new(move |_| {
        editing.post.track();
        match text.read().trim().is_empty() {
            _ if !is_open.get() => None,
            true => source().map(|(source, _)| Offer::StartFrom(source)),
            false => account.description().threads.then_some(Offer::Thread),
        }
    });
    let offer = move || {
        let offer = offer.get()?;
        let (shape, name) = match offer {
            Offer::StartFrom(source) => {
                (Icon::Copy, format!("Start from the {} copy", store.team().settings.caption(source)))
            }
            Offer::Thread => (Icon::Plus, "Add to thread".to_owned()),
        };
        let text = move || match offer {
            Offer::StartFrom(_) => source().map(|(_, copy)| copy).unwrap_or_default(),
            Offer::Thread => "\n---\n".to_owned(),
        };
        Some(view! {
            <button class="link" on:click=move |_| append(text())>
                {icon(shape)}
                {name}
            </button>
        })
    };
    view! {
        <section class="copy">
            <header>
                {heading(account)} <OwnTime account is_open />
                <Show when=move || editing.post.read().content.posted.contains_key(&account)>
                    <span class="copy-posted">{icon(Icon::Check)} "Posted"</span>
                </Show> <CopyState account /> {counter(parts, limit)} <Show when=move || is_open.get()>
                    <Options account extras=[warning, comment] />
                </Show>
            </header>
            {warning.view(account)}
            <Text
                area
                field
                name
                placeholder="Write the post, or leave this account out"
                excess=counter::excess(parts)
            />
            {offer}
            <WhyFixed account />
            {comment.view(account)}
        </section>
    }
}
