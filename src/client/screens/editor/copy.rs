//! One network's copy, with its counter.

use std::ops::Range;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlDocument;

use super::{Editing, focus::Fields, text::Text};
use crate::{
    client::{
        platform::dom,
        state::use_store,
        ui::{Icon, icon, network_mark},
    },
    plan::{
        AccountKey, Field,
        length::{self, Measure},
        limits::{grouped, listed},
    },
};

/// The counter has room for the lengths of so many parts.
const PARTS_LISTED: usize = 4;

type Part = (Range<usize>, Measure);

pub fn section(account: AccountKey) -> impl IntoView {
    let (store, editing, field) = (use_store(), expect_context::<Editing>(), Field::Copy(account));
    let (text, source) = (editing.text(field), editing.text(Field::Copy(AccountKey::LINKEDIN)));
    let limit = Memo::new(move |_| store.team().settings.limit(account));
    let parts = Memo::new(move |_| {
        let text = text.read();
        let measured = |part: Range<usize>| {
            (part.clone(), length::measure(account.description().counting, &text[part], limit.get()))
        };
        account.network().parts(&text).into_iter().map(measured).collect::<Vec<Part>>()
    });
    let excess = Signal::derive(move || {
        parts
            .read()
            .iter()
            .filter_map(|(part, measure)| Some(part.start + measure.over_from?..part.end))
            .collect::<Vec<_>>()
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
    let is_open = move || !editing.is_locked() && !editing.post.read().content.is_history(field);
    let offer = Memo::new(move |_| match text.read().trim().is_empty() {
        true if is_open() && !source.read().trim().is_empty() => Some(Offer::Start),
        false if is_open() && account.description().threads => Some(Offer::Thread),
        _ => None,
    });
    let offer = move || {
        let offer = offer.get()?;
        let (shape, name) = if offer == Offer::Start {
            (Icon::Copy, "Start from the LinkedIn copy")
        } else {
            (Icon::Plus, "Add to thread")
        };
        let text = move || {
            if offer == Offer::Start { source.get() } else { "\n---\n".to_owned() }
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
                <h3>
                    <span aria-hidden="true">{network_mark(account.network())}</span>
                    {account.name()}
                </h3>
                <Show when=move || editing.post.read().content.posted.contains_key(&account)>
                    <span class="copy-posted">{icon(Icon::Check)} "Posted"</span>
                </Show>
                {counter(parts, limit)}
            </header>
            <Text
                area
                field
                name=account.name()
                placeholder="Write the post, or leave this network out"
                excess
            />
            {offer}
        </section>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Start,
    Thread,
}

fn counter(parts: Memo<Vec<Part>>, limit: Memo<u32>) -> impl IntoView {
    let used = Memo::new(move |_| parts.read().iter().map(|(_, measure)| measure.used).max().unwrap_or(0));
    let is_over = Memo::new(move |_| parts.read().iter().any(|(_, measure)| measure.over_from.is_some()));
    let thread = move || {
        let lengths: Vec<String> =
            parts.read().iter().map(|(_, measure)| grouped(measure.used as usize)).collect();
        match lengths.len() {
            0 | 1 => None,
            count @ ..=PARTS_LISTED => Some(format!("{count} parts: {}", lengths.join(" · "))),
            count => Some(format!("{count} parts")),
        }
    };
    let complaint = Memo::new(move |_| {
        let parts = parts.read();
        let long: Vec<_> =
            (1..).zip(parts.iter()).filter(|(_, (_, measure))| measure.over_from.is_some()).collect();
        let excess = long.first()?.1.1.excess;
        let fault = excess.map_or_else(|| "too long".to_owned(), |excess| format!("has {excess}"));
        Some(match long.as_slice() {
            _ if parts.len() == 1 => fault[..1].to_uppercase() + &fault[1..],
            [(number, _)] => format!("Part {number} {}{fault}", if excess.is_some() { "" } else { "is " }),
            _ => format!("Parts {} are too long", listed(long.iter().map(|(number, _)| number))),
        })
    });
    view! {
        <p class="counter" class:over=move || is_over.get()>
            <span class="counter-parts">{thread}</span>
            <strong role="status">{move || complaint.get()}</strong>
            <span
                class="ring"
                style=("--filled", move || format!("{}%", (used.get() * 100 / limit.get().max(1)).min(100)))
            ></span>
            <span translate="no">
                {move || format!("{} / {}", grouped(used.get() as usize), grouped(limit.get() as usize))}
            </span>
        </p>
    }
}
