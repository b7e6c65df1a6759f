//! A field that saves by itself, and takes in what others write without losing the caret.

use std::ops::Range;

use leptos::{html::Textarea, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Event, HtmlTextAreaElement, InputEvent, KeyboardEvent};

use super::{Editing, focus::Fields, refusal::refused};
use crate::{
    client::{
        platform::events,
        ui::{Toast, use_toasts},
    },
    plan::{
        Field,
        text::{Direction, Input, TakenBack, Writing},
    },
};

/// Excess that runs on for longer than this to the end of the text is marked as a block from there.
const MARKED_BYTES: usize = 3_000;

#[component]
pub fn Text(
    field: Field,
    #[prop(into)] name: Signal<String>,
    placeholder: &'static str,
    #[prop(optional)] autofocus: bool,
    #[prop(optional)] area: NodeRef<Textarea>,
    /// Byte ranges of the text to mark as past the limit.
    #[prop(optional, into)]
    excess: Option<Signal<Vec<Range<usize>>>>,
) -> impl IntoView {
    let (editing, fields) = (expect_context::<Editing>(), expect_context::<Fields>());
    let (text, refusal) = (editing.text(field), editing.refusal(field));
    // What the element holds. It falls behind `text` while an input method is composing, which a write would end.
    let (shown, is_composing) = (StoredValue::new(String::new()), RwSignal::new(false));
    let (writing, typed, toasts) = (StoredValue::new(Writing::default()), Trigger::new(), use_toasts());
    Effect::new(move || {
        typed.track();
        let text = text.get();
        if let Some(area) = area.get().filter(|_| !is_composing.get() && *shown.read_value() != text) {
            show(&area, &text, writing.write_value().receive(&text, selection(&area)));
            shown.set_value(text);
        }
    });
    let save = move |value: String| {
        editing.type_in(field, &shown.read_value(), &value);
        shown.set_value(value);
        typed.notify();
    };
    let on_input = move |input: Input| {
        let Some(area) = area.get_untracked() else { return };
        let mut value = area.value();
        if !is_composing.get_untracked() {
            let units = |text: &str| text.encode_utf16().count();
            let (end, cleaned) = (selection(&area).map_or(0, |selection| selection.end), field.clean(&value));
            let caret = (end + units(&cleaned)).saturating_sub(units(&value));
            let text = writing.write_value().edit(&cleaned, caret, input);
            if text != value {
                show(&area, &text, Some(caret..caret));
                value = text;
            }
        }
        if value != *shown.read_value() {
            save(value);
        }
    };
    // The browser forgets its own steps whenever somebody else's words are put in.
    let take_back = move |direction: Direction| {
        // The browser offers its undo to the field last typed in, wherever the focus is.
        if let Some(area) = area.get_untracked().filter(|area| !area.read_only() && selection(area).is_some())
            && let Some(TakenBack { text, caret, is_whole }) = writing.write_value().take_back(direction)
        {
            show(&area, &text, Some(caret..caret));
            save(text);
            if !is_whole {
                toasts.show(Toast::new(
                    "Somebody has changed those words since, so they stay. History has the earlier text.",
                ));
            }
        }
    };
    let on_key = move |event: KeyboardEvent| {
        match events::undo_key(&event) {
            _ if events::is_composing(&event) => return,
            Some(direction) => take_back(direction),
            None if field == Field::Title && event.key() == "Enter" => fields.focus_first_copy(),
            None => return,
        }
        event.prevent_default();
    };
    let on_menu_choice = move |event: InputEvent| {
        match event.input_type().as_str() {
            "historyUndo" => take_back(Direction::Undo),
            "historyRedo" => take_back(Direction::Redo),
            _ => return,
        }
        event.prevent_default();
    };
    view! {
        <div class="text">
            // The same text, unseen, carries the marks.
            <div class="text-twin" aria-hidden="true" dir="auto" translate="no">
                {move || twin(&text.read(), &excess.map(|excess| excess.get()).unwrap_or_default())}
            </div>
            <textarea
                node_ref=area
                id=field.to_string()
                aria-label=name
                placeholder=placeholder
                dir="auto"
                translate="no"
                rows="1"
                autofocus=autofocus
                readonly=move || editing.is_fixed(field)
                on:beforeinput=on_menu_choice
                on:input=move |event| on_input(input_of(&event))
                on:compositionstart=move |_| is_composing.set(true)
                on:compositionend=move |_| {
                    is_composing.set(false);
                    on_input(Input::Other);
                }
                on:keydown=on_key
            ></textarea>
        </div>
        {move || refusal.get().map(|error| refused(editing, field, text, error))}
    }
}

fn input_of(event: &Event) -> Input {
    let Some(event) = event.dyn_ref::<InputEvent>() else { return Input::Other };
    match event.input_type().as_str() {
        "insertText" if event.data().is_some_and(|text| text.chars().count() == 1) => Input::Typing,
        "deleteContentBackward" | "deleteContentForward" => Input::Erasing,
        "deleteByDrag" => Input::Dragging,
        "insertFromDrop" => Input::Dropping,
        _ => Input::Other,
    }
}

/// None unless it has the focus.
fn selection(area: &HtmlTextAreaElement) -> Option<Range<usize>> {
    let (start, end) = (area.selection_start().ok()??, area.selection_end().ok()??);
    (document().active_element().as_ref() == Some(area)).then_some(start as usize..end as usize)
}

/// Setting a value moves the caret to the end, so it is put back.
fn show(area: &HtmlTextAreaElement, text: &str, selection: Option<Range<usize>>) {
    let direction = area.selection_direction().ok().flatten().unwrap_or_default();
    area.set_value(text);
    if let Some(Range { start, end }) = selection {
        let [start, end] = [start, end].map(|offset| u32::try_from(offset).unwrap_or(u32::MAX));
        area.set_selection_range_with_direction(start, end, &direction).ok();
    }
}

/// The text is in an attribute, so that find-in-page does not meet it twice. Laying a long text out is most of what
/// a keystroke costs, so the part that no mark depends on is `rest`, which style/text.css leaves out where it can.
fn twin(text: &str, marks: &[Range<usize>]) -> impl IntoView + use<> {
    let mut edges: Vec<usize> =
        [0].into_iter().chain(marks.iter().flat_map(|mark| [mark.start, mark.end])).collect();
    let runs_to_the_end =
        |mark: &&Range<usize>| mark.len() > MARKED_BYTES && mark.end >= text.trim_end().len();
    let block_from =
        marks.last().filter(runs_to_the_end).map(|mark| text.floor_char_boundary(mark.start + MARKED_BYTES));
    let rest = block_from.or(edges.last().copied()).unwrap_or_default();
    edges.pop();
    edges.push(rest);
    let part = |range: Range<usize>| text.get(range).unwrap_or_default().to_owned();
    let piece = |(index, edges): (usize, &[usize])| view! { <span class:excess=index % 2 == 1 data-text=part(edges[0]..edges[1])></span> };
    view! {
        {edges.windows(2).enumerate().map(piece).collect_view()}
        <span class="rest" class:excess=block_from.is_some() data-text=part(rest..text.len())></span>
    }
}
