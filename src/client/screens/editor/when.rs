//! The post's date and time, in the team's zone.

use leptos::prelude::*;
use web_sys::{FocusEvent, KeyboardEvent};

use super::{Editing, queue::Queueing};
use crate::{
    client::{
        platform::{events, locale},
        state::{use_edits, use_store},
        ui::{Icon, Problem, TimeFields, icon},
    },
    plan::{Error, Op, Status, When},
};

#[component]
pub fn WhenFields() -> impl IntoView {
    let (store, edits, editing) = (use_store(), use_edits(), expect_context::<Editing>());
    let local = Memo::new(move |_| store.team().local_time(&editing.post.read()));
    let (fields, queueing) = (TimeFields::new(), expect_context::<Queueing>());
    let (problem, latest) = (RwSignal::new(None::<Error>), StoredValue::new(0));
    // A date passes through other dates as it is typed, so typing counts only once it is finished.
    let (is_keyed, is_unsent) = (StoredValue::new(false), RwSignal::new(false));
    let has_focus = RwSignal::new(false);
    let show_post = move || {
        fields.forget_typing();
        fields.show(local.get());
        problem.set(None);
    };
    // A refused date stays in its field, to be corrected, until the post itself moves.
    Effect::new(move || if is_unsent.get_untracked() { fields.show(local.get()) } else { show_post() });

    let send = move |when: Option<When>| {
        let (answer, request) = (editing.schedule(when), latest.get_value() + 1);
        latest.set_value(request);
        edits.show_refusal(&[editing.id], async move {
            match (answer.await, latest.try_get_value()) {
                // The editor has closed meanwhile.
                (answer, None) => return answer,
                (_, Some(latest)) if latest != request => {}
                (Ok(()), _) if is_unsent.get_untracked() => problem.set(None),
                (Ok(()), _) => show_post(),
                (Err(error), _) => problem.set(Some(error)),
            }
            Ok(())
        });
    };
    let finish = move || {
        if is_unsent.try_get_untracked() != Some(true) {
            return;
        }
        let refuse = |why: &str| problem.set(Some(Error::invalid("date", why)));
        let when = match fields.read(local.get()) {
            (Some(_), None) if fields.time.is_unfinished() => {
                return refuse("Give it the rest of the time too.");
            }
            (None, _) if fields.date.is_unfinished() => {
                return refuse("That is not a whole date, or there is no such day.");
            }
            (Some(date), Some(time)) => Some(When::between(local.get(), date.and_time(time))),
            (Some(date), None) => Some(When::Day(date)),
            (None, Some(_)) if local.get().is_none() => return refuse("Give it a date too."),
            (None, _) => None,
        };
        is_unsent.set(false);
        if when.is_some() { send(when) } else { show_post() }
    };
    // A refused date that has been left gives way to the post's own, and only the reason stays.
    Effect::new(move || {
        let is_refused = problem.read().is_some();
        editing.unset_date.set(match (is_refused, is_unsent.get()) {
            (true, false) if !has_focus.get() => {
                fields.forget_typing();
                fields.show(local.get_untracked());
                queueing.note_move();
                None
            }
            (true, _) => Some("The date is not saved"),
            (false, is_unsent) => is_unsent.then_some("Enter sets the date"),
        });
    });
    let on_input = move || {
        is_unsent.set(true);
        if is_keyed.get_value() { editing.begin() } else { finish() }
    };
    let on_key = move |event: KeyboardEvent| {
        is_keyed.set_value(event.key() != "Enter");
        if event.key() == "Enter" {
            finish();
        } else if is_unsent.get() && events::undo_key(&event).is_some() {
            event.prevent_default();
            is_unsent.set(false);
            show_post();
        }
    };
    let on_leave = move |event: FocusEvent| {
        if !event.related_target().is_some_and(|next| fields.has(&next)) {
            is_keyed.try_set_value(false);
            has_focus.try_set(false);
            finish();
        }
    };
    on_cleanup(move || {
        finish();
        // Pressing Close is itself what sends a date, so its refusal may have been on screen for no time at all.
        if let Some(error) = problem.try_get_untracked().flatten() {
            edits.show_refusal(&[editing.id], async { Err(error) });
        }
    });
    // Only the server knows which slot is free, so a second press while it is away would skip one.
    let awaits_slot = move || {
        let outbox = store.outbox().read();
        let mut steps = outbox.iter().flat_map(|command| command.action.steps());
        steps.any(|step| step.post == editing.id && step.op == Op::Schedule(When::NEXT_FREE_SLOT))
    };
    let take_slot = move |_| {
        if !awaits_slot() {
            is_unsent.set(false);
            send(Some(When::NEXT_FREE_SLOT));
        }
    };
    let is_fixed = move || editing.is_locked() || editing.post.read().status() == Status::Posted;
    let own_time = move || {
        let own = editing.post.read().at().map(locale::own_time).filter(|own| Some(*own) != local.get())?;
        let text = if Some(own.date()) == local.get().map(|local| local.date()) {
            locale::time(own.time())
        } else {
            locale::moment(own, store.today.get())
        };
        Some(view! { <span class="own-time">{text} " your time"</span> })
    };
    view! {
        <div
            class="when"
            on:focusin=move |_| has_focus.set(true)
            on:focusout=on_leave
            on:keydown=on_key
            on:pointerdown=move |_| is_keyed.set_value(false)
        >
            {move || {
                local.get().map(|local| view! { <strong>{locale::short_weekday(local.date())}</strong> })
            }}
            <input
                node_ref=fields.date.node
                type="date"
                aria-label="Date"
                max="2100-12-31"
                disabled=is_fixed
                on:input=move |event| {
                    fields.date.on_input(&event);
                    on_input()
                }
            />
            <input
                node_ref=fields.time.node
                type="time"
                aria-label="Time"
                disabled=is_fixed
                on:input=move |event| {
                    fields.time.on_input(&event);
                    on_input()
                }
            />
            <span>{move || store.team().zone.city()}</span>
            <Show when=move || local.get().is_some() && !is_fixed()>
                <button
                    class="button quiet square small"
                    aria-label="Back to drafts"
                    title="Back to drafts"
                    on:click=move |_| send(None)
                >
                    {icon(Icon::Close)}
                </button>
            </Show>
        </div>
        {own_time}
        <Show when=move || !is_fixed()>
            <button class="button" aria-disabled=move || awaits_slot().then_some("true") on:click=take_slot>
                {icon(Icon::Clock)}
                "Next free slot"
            </button>
        </Show>
        <Problem of=problem />
    }
}
