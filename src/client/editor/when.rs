//! The post's date and time, in the team's zone.

use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        browser::Tasks,
        calendar::suggested_time,
        locale,
        store::use_store,
        ui::{Problem, icon},
    },
    plan::{
        Status, When,
        calendar::{is_plannable, parse_date, parse_time, spell_time},
    },
};

#[component]
pub fn WhenFields() -> impl IntoView {
    let (store, editing, tasks) = (use_store(), expect_context::<Editing>(), Tasks::new());
    let local = Memo::new(move |_| store.team().local_time(&editing.post.read()));
    let (date, time) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let (problem, latest) = (RwSignal::new(None), StoredValue::new(0));
    let show_post = move || {
        date.set(local.get().map(|local| local.date().to_string()).unwrap_or_default());
        time.set(local.get().map(|local| spell_time(local.time())).unwrap_or_default());
        problem.set(None);
    };
    // A refused date stays in its field, to be corrected, until the post itself moves.
    Effect::new(show_post);

    let send = move |when: Option<When>| {
        let (answer, request) = (editing.schedule(when), latest.get_value() + 1);
        latest.set_value(request);
        tasks.spawn(async move {
            let error = answer.await.err();
            if latest.get_value() == request {
                problem.set(error);
            }
        });
    };
    let send_fields = move || {
        // While its year is being typed, a date field reports 0002, 0020 and 0202.
        if let Some(day) = parse_date(&date.get()).filter(|day| is_plannable(*day)) {
            let suggested = || local.get().is_none().then(|| suggested_time(store, day));
            parse_time(&time.get())
                .or_else(suggested)
                .into_iter()
                .for_each(|time| send(Some(When::at(day, time))));
        }
    };
    let on_leave = move |_| {
        let is_unfinished =
            parse_date(&date.get()).is_none_or(|day| !is_plannable(day)) || time.read().is_empty();
        if is_unfinished && local.get().is_some() {
            show_post();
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
        <div class="when" on:focusout=on_leave>
            {move || local.get().map(|local| view! { <strong>{locale::short_weekday(local.date())}</strong> })}
            <input type="date" aria-label="Date" max="2100-12-31" disabled=is_fixed prop:value=date on:input=move |event| { date.set(event_target_value(&event)); send_fields() } />
            <input type="time" aria-label="Time" disabled=is_fixed prop:value=time on:input=move |event| { time.set(event_target_value(&event)); send_fields() } />
            <span>{move || store.team().zone.city()}</span>
            <Show when=move || local.get().is_some() && !is_fixed()>
                <button class="button quiet square small" aria-label="Back to drafts" title="Back to drafts" on:click=move |_| send(None)>{icon("close")}</button>
            </Show>
        </div>
        {own_time}
        <Show when=move || !is_fixed()>
            <button class="button" on:click=move |_| send(Some(When::NEXT_FREE_SLOT))>{icon("clock")} "Next free slot"</button>
        </Show>
        <Problem of=problem />
    }
}
