//! When and where a post went out on one account, and correcting that.

use leptos::prelude::*;

use super::{Editing, queue::Queueing};
use crate::{
    client::{
        platform::{dom, locale},
        screens::shared::delivery_name,
        state::use_store,
        ui::{Icon, Problem, Submission, TimeFields, icon},
    },
    plan::{AccountKey, Op, Status, delivery::State, post::Posted},
};

pub fn record(editing: Editing, account: AccountKey) -> impl IntoView {
    let (store, is_correcting) = (use_store(), RwSignal::new(false));
    let queueing = expect_context::<Queueing>();
    let posted = Memo::new(move |_| editing.post.read().content.posted.get(&account).cloned());
    let link = move || posted.get().map(|posted| posted.link).filter(|link| !link.is_empty());
    // Marking does not move the card, since a post is often marked days after it went out as planned.
    let move_card = move || {
        let (post, team) = (editing.post.read(), store.team());
        let is_elsewhere = |marked: &Posted| {
            team.local_time(&post).map(|local| local.date()) != Some(team.zone.local(marked.at).date())
        };
        let is_offered = post.status() == Status::Posted
            && !editing.is_locked()
            && post.content.posted.values().all(is_elsewhere);
        let time = team.zone.local(posted.get().filter(|_| is_offered)?.at);
        let send = move |_| editing.apply(Op::CorrectPosted { account, link: None, time: Some(time) });
        Some(view! {
            <button class="link" on:click=send>
                "Show it under "
                {locale::day(time.date(), store.today.get())}
            </button>
        })
    };
    let delivered = Memo::new(move |_| {
        editing
            .post
            .read()
            .deliveries
            .get(&account)
            .map(|delivery| delivery.state)
            .filter(|state| state.is_out())
    });
    let verb = move || format!(" {} ", delivery_name(delivered.get().unwrap_or(State::Posted)));
    let is_confirmed = Memo::new(move |_| {
        editing.post.read().deliveries.get(&account).is_some_and(|delivery| delivery.link.is_some())
    });
    // What a network itself has confirmed cannot be denied.
    let denial = move || {
        let (name, deny): (_, fn(Queueing, Editing, AccountKey)) = match delivered.get() {
            None => ("Not posted after all", |_, editing, account| editing.apply(Op::UnmarkPosted(account))),
            Some(State::HandedOver) if !is_confirmed.get() => {
                ("It never went out", |queueing, _, account| queueing.deny(account))
            }
            Some(_) => return None,
        };
        Some(view! {
            <button
                class="link"
                disabled=move || editing.is_locked()
                on:click=move |_| deny(queueing, editing, account)
            >
                {name}
            </button>
        })
    };
    view! {
        <div class="button-row posting-done">
            <span>
                {icon(Icon::Check)} {verb} {move || posted.get().map(|posted| store.spell(posted.at))}
            </span>
            {move || {
                link()
                    .map(|link| {
                        view! {
                            <a class="link" href=link target="_blank" rel="noreferrer external">
                                "View"
                            </a>
                        }
                    })
            }}
        </div>
        <Show
            when=move || !is_correcting.get()
            fallback=move || correction(editing, account, posted, is_correcting)
        >
            <div class="button-row posting-actions">
                <button
                    class="link"
                    disabled=move || editing.is_locked()
                    on:click=move |_| is_correcting.set(true)
                >
                    {move || if link().is_some() { "Change link or time" } else { "Add link or change time" }}
                </button>
                {denial}
                {move_card}
            </div>
        </Show>
    }
}

/// It sends only what the person changed, so that a colleague's correction of the rest stays.
fn correction(
    editing: Editing,
    account: AccountKey,
    posted: Memo<Option<Posted>>,
    is_open: RwSignal<bool>,
) -> impl IntoView {
    let (store, fields, submission) = (use_store(), TimeFields::new(), Submission::new());
    let local = Memo::new(move |_| posted.get().map(|posted| store.team().zone.local(posted.at)));
    let (link_field, typed_link) = (NodeRef::<leptos::html::Input>::new(), StoredValue::new(None::<String>));
    Effect::new(move || fields.show(local.get()));
    Effect::new(move || {
        if let Some((field, posted)) =
            link_field.get().zip(posted.get()).filter(|_| typed_link.read_value().is_none())
        {
            field.set_value(&posted.link);
        }
    });
    Effect::new(move || {
        if let Some(field) = link_field.get() {
            dom::focus(&field);
        }
    });
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let (date, time) = fields.read(local.get());
        let time =
            date.zip(time).map(|(date, time)| date.and_time(time)).filter(|time| Some(*time) != local.get());
        let answer = editing.try_op(Op::CorrectPosted { account, link: typed_link.get_value(), time });
        submission.send(async move { answer.await.map(|()| is_open.set(false)) });
    };
    view! {
        <form class="form" on:submit=submit>
            <label class="field">
                <span>"Link to the post"</span>
                <input
                    node_ref=link_field
                    inputmode="url"
                    on:input=move |event| typed_link.set_value(Some(event_target_value(&event)))
                />
            </label>
            <div class="form-row">
                <label class="field">
                    <span>"Went out on"</span>
                    <input
                        node_ref=fields.date.node
                        type="date"
                        required
                        on:input=move |event| fields.date.on_input(&event)
                    />
                </label>
                <label class="field">
                    <span>"At, " {move || store.team().zone.city()}</span>
                    <input
                        node_ref=fields.time.node
                        type="time"
                        required
                        on:input=move |event| fields.time.on_input(&event)
                    />
                </label>
            </div>
            <Problem of=submission.error />
            <div class="button-row">
                <button class="button primary">"Save"</button>
                <button class="button" type="button" on:click=move |_| is_open.set(false)>
                    "Cancel"
                </button>
            </div>
        </form>
    }
}
