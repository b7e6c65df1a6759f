//! An account's own time on the post's day.

use chrono::NaiveTime;
use leptos::{html::Input, prelude::*};

use super::Editing;
use crate::{
    client::{
        platform::{dom, locale},
        state::use_store,
        ui::{Popover, Problem, Submission},
    },
    plan::{
        AccountKey, Op,
        calendar::{parse_time, spell_time},
    },
};

/// Beside the account's name, if it has one.
#[component]
pub fn OwnTime(account: AccountKey, is_open: Memo<bool>) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let time =
        Memo::new(move |_| Some(store.team().zone.local(editing.post.read().own_time(account)?).time()));
    let spelled = move || time.get().map(locale::time);
    let name = untrack(|| format!("Own time of {}", store.team().settings.caption(account)));
    let fixed = move || spelled().map(|time| view! { <span class="chip">{time}</span> });
    view! {
        <Show when=move || is_open.get() && time.read().is_some() fallback=move || fixed>
            <Popover
                name=name.clone()
                class="chip choice"
                has_text=true
                button=move || {
                    view! {
                        <span class="unseen">"Goes out at "</span>
                        {spelled}
                    }
                }
            >
                <OwnTimeForm account />
            </Popover>
        </Show>
    }
    .into_any()
}

/// For a popover, which it closes once the time is saved. A time that is typed and left counts too, unless Escape drops it.
#[component]
pub fn OwnTimeForm(account: AccountKey) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let (field, submission) = (NodeRef::<Input>::new(), Submission::new());
    let Some(at) = editing.post.read_untracked().at_for(account) else {
        return view! { <p class="own-time-form hint">"Once the post has a date, this account can have its own time."</p> }.into_any();
    };
    let op = move |time: Option<NaiveTime>| Op::SetTimes { when: None, times: [(account, time)].into() };
    let typed = StoredValue::new(None::<NaiveTime>);
    on_cleanup(move || {
        if let Some(time) = typed.get_value() {
            editing.apply(op(Some(time)));
        }
    });
    let on_key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Escape" {
            typed.set_value(None);
        }
    };
    let send = move |time: Option<NaiveTime>| {
        typed.set_value(None);
        let answer = editing.try_op(op(time));
        submission.send(async move { answer.await.map(|()| dom::close_popover()) });
    };
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if let Some(time) = field.get().and_then(|field| parse_time(&field.value())) {
            send(Some(time));
        }
    };
    let zone = untrack(|| store.team().zone.clone());
    view! {
        <form class="own-time-form" on:submit=submit on:keydown=on_key>
            <div class="form-row">
                <label class="field">
                    <span>"Its own time, " {zone.city()}</span>
                    <input
                        node_ref=field
                        type="time"
                        required
                        value=spell_time(zone.local(at).time())
                        on:input=move |event| typed.set_value(parse_time(&event_target_value(&event)))
                    />
                </label>
                <button class="button">"Set"</button>
            </div>
            <Problem of=submission.error />
            <Show when=move || editing.post.read().own_time(account).is_some()>
                <button class="link" type="button" on:click=move |_| send(None)>
                    "Use the post’s time"
                </button>
            </Show>
        </form>
    }
    .into_any()
}
