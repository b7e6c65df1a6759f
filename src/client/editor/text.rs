//! A field that saves by itself, and shows both versions when it could not.

use leptos::{html::Textarea, prelude::*};
use web_sys::{HtmlTextAreaElement, KeyboardEvent};

use super::Editing;
use crate::{
    client::{
        reactive::{Derived, effect},
        store::use_store,
        ui::CopyButton,
    },
    plan::{Code, Error, Field},
};

#[component]
pub fn Text(
    field: Field,
    #[prop(into)] name: String,
    placeholder: &'static str,
    #[prop(optional)] autofocus: bool,
    /// Byte ranges of the text to mark as past the limit.
    #[prop(optional, into)]
    excess: Option<Signal<Vec<std::ops::Range<usize>>>>,
) -> impl IntoView {
    let (store, editing, area) = (use_store(), expect_context::<Editing>(), NodeRef::<Textarea>::new());
    let text = editing.text(field);
    effect(move || area.get().into_iter().for_each(|area| show(&area, &text.read())));
    let refusal = Derived::new(move |_| {
        store.typing().read().iter().find(|typed| typed.is(editing.id, field))?.refusal.clone()
    });
    let on_key = move |event: KeyboardEvent| {
        if field == Field::Title && event.key() == "Enter" && !event.is_composing() {
            event.prevent_default();
            crate::client::browser::focus(".copy textarea");
        }
    };
    view! {
        <div class="text">
            // The same text, unseen: it gives the field its height, and carries the marks.
            <div class="text-twin" aria-hidden="true" dir="auto">
                {move || twin(&text.read(), &excess.map(|excess| excess.get()).unwrap_or_default())}
            </div>
            <textarea
                node_ref=area
                id=field.to_string()
                aria-label=name
                placeholder=placeholder
                dir="auto"
                rows="1"
                autofocus=autofocus
                readonly=move || editing.is_locked() || editing.post.read().content.is_history(field)
                on:input=move |event| editing.type_in(field, event_target_value(&event))
                on:keydown=on_key
            ></textarea>
        </div>
        {move || refusal.get().map(|error| refused(editing, field, text, error))}
    }
}

/// Setting a value moves the caret to the end, so it is put back.
fn show(area: &HtmlTextAreaElement, text: &str) {
    if area.value() != text {
        let selection = area.selection_start().ok().flatten().zip(area.selection_end().ok().flatten());
        area.set_value(text);
        if let Some((start, end)) = selection.filter(|_| document().active_element().as_ref() == Some(area)) {
            drop(area.set_selection_range(start, end));
        }
    }
}

/// The text is in an attribute, so that find-in-page does not meet it twice.
fn twin(text: &str, marks: &[std::ops::Range<usize>]) -> impl IntoView + use<> {
    let edges = marks.iter().flat_map(|mark| [mark.start, mark.end]);
    let edges: Vec<usize> = std::iter::once(0).chain(edges).chain([text.len()]).collect();
    let piece = |(index, edges): (usize, &[usize])| {
        view! { <span class:excess={index % 2 == 1} data-text=text.get(edges[0]..edges[1]).unwrap_or_default().to_owned()></span> }
    };
    edges.windows(2).enumerate().map(piece).collect_view()
}

fn refused(editing: Editing, field: Field, mine: Derived<String>, error: Error) -> AnyView {
    let (store, id) = (use_store(), editing.id);
    let discard = move |_| store.discard(id, field);
    if error.code != Code::Conflict {
        return view! {
            <div class="refusal" role="alert">
                <p><strong>"Not saved. "</strong> {error.message} " Your text is kept here."</p>
                <div class="button-row">
                    <CopyButton text=mine name="your text" />
                    <button class="button small" on:click=discard>"Discard my changes"</button>
                </div>
            </div>
        }
        .into_any();
    }
    let theirs = move || editing.post.read().content.text(field).to_owned();
    let gap = if field == Field::Title { " " } else { "\n\n" };
    view! {
        <div class="refusal" role="alert">
            <p><strong>"Two versions. "</strong> {error.message} " Yours is above; this is the other:"</p>
            <blockquote dir="auto">{theirs}</blockquote>
            <div class="button-row">
                <button class="button small" on:click=move |_| store.insist(id, field, mine.get())>"Keep mine"</button>
                <button class="button small" on:click=discard>"Keep theirs"</button>
                <button class="button small" on:click=move |_| store.insist(id, field, [mine.get(), theirs()].join(gap))>"Keep both"</button>
            </div>
        </div>
    }
    .into_any()
}
