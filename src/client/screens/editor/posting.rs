//! The last step on each account: what has become of its delivery, or what a person needs to post it by hand.

use leptos::prelude::*;

use super::{
    Editing,
    accounts::heading,
    downloads::Downloads,
    hand_over::{follow_ups, hand_over},
    marking::Progress,
    queue::{PostNow, Queueing, delivery, state_of},
    record::record,
};
use crate::{
    client::{
        platform::locale,
        state::use_store,
        ui::{Icon, icon},
    },
    plan::{AccountKey, Field, Op, Status, delivery::State},
};

#[component]
pub fn Posting() -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let is_held_back = Memo::new(move |_| {
        let (post, settings) = (editing.post.read(), &store.team().settings);
        // Copy that is still being saved is not what was approved.
        let is_approved = post.content.may_go_out(settings) && !editing.has_unsaved_material();
        settings.require_approval && post.status() != Status::Posted && !is_approved
    });
    let in_order_of_time = move || {
        let (mut accounts, post) = (editing.accounts.get(), editing.post.read());
        accounts.sort_by_key(|account| post.at_for(*account));
        accounts
    };
    let explanation = || {
        view! {
            <p class="banner">
                {icon(Icon::Eye)}
                <span>"In this team, a second person must approve a post before it goes out."</span>
            </p>
        }
    };
    let is_open = Memo::new(move |_| {
        let post = editing.post.read();
        !is_held_back.get() && !post.content.trashed && post.status() != Status::Posted
    });
    let queueing = expect_context::<Queueing>();
    let offers_files = move || {
        let accounts = Vec::from_iter(editing.post.read().content.accounts());
        is_open.get()
            && (accounts.is_empty() || accounts.into_iter().any(|account| queueing.is_by_hand(account)))
    };
    view! {
        <Show when=move || editing.post.read().content.trashed>
            <p class="banner">
                {icon(Icon::Trash)}
                <span>"A post in the trash is not handed to a network. Restore it first."</span>
            </p>
        </Show>
        <Show when=move || is_held_back.get() && !editing.post.read().content.trashed>{explanation}</Show>
        <div class="previews">
            <For
                each=in_order_of_time
                key=|account| *account
                children=move |account| section(account, is_open)
            />
            <Show when=move || is_open.get()>
                <p class="list-end">"Write copy for an account first."</p>
            </Show>
        </div>
        <Show when=move || is_open.get()>
            <PostNow class="button post-now" />
        </Show>
        <Show when=offers_files>
            <Downloads />
        </Show>
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Posted,
    /// Its copy was emptied after the post went out elsewhere.
    Emptied,
    /// The field shows other text than the post holds.
    Unsettled,
    /// The account is connected, or was when it was queued.
    Delivery,
    Ready,
}

fn section(account: AccountKey, is_open: Memo<bool>) -> impl IntoView {
    let (editing, queueing) = (expect_context::<Editing>(), expect_context::<Queueing>());
    let (parts, refusal) = (editing.parts(account), editing.refusal(Field::Copy(account)));
    let stage = Memo::new(move |_| {
        let content = &editing.post.read().content;
        match (refusal.read().is_some(), parts.read().is_empty()) {
            _ if content.posted.contains_key(&account) => Some(Stage::Posted),
            (_, true) if content.emptied.contains(&account) => Some(Stage::Emptied),
            _ if !matches!(queueing.state(account), State::ByHand | State::NotQueued) => {
                Some(Stage::Delivery)
            }
            _ if !is_open.get() => None,
            (true, _) => Some(Stage::Unsettled),
            (_, true) => None,
            _ if queueing.state(account) == State::NotQueued => Some(Stage::Delivery),
            _ => Some(Stage::Ready),
        }
    });
    let progress = Progress::new(editing, account);
    let name = editing.caption(account);
    let is_delivered = Memo::new(move |_| {
        editing.post.read().deliveries.get(&account).is_some_and(|delivery| delivery.state.is_out())
    });
    let reason = move || {
        let reason = editing.post.read().deliveries.get(&account)?.reason.clone()?;
        (stage.get() != Some(Stage::Posted)).then(|| view! { <p class="delivery-reason">{reason}</p> })
    };
    let leave_out = move |_| editing.apply(Op::LeaveOut(account));
    let body = move || {
        Some(match stage.get()? {
            Stage::Posted => untrack(|| {
                (
                    record(editing, account),
                    move || {
                        (!is_delivered.get()).then(|| untrack(|| follow_ups(editing, account, parts, None)))
                    },
                    progress.offer(editing, account),
                )
            })
            .into_any(),
            Stage::Emptied => view! {
                <p>"Its copy is empty. Write it, or finish the post without it."</p>
                <div class="button-row">
                    <button class="button" disabled=move || editing.is_locked() on:click=leave_out>
                        "Leave "
                        {name}
                        " out"
                    </button>
                </div>
            }
            .into_any(),
            Stage::Unsettled => {
                view! { <p class="caution">"This copy is not saved. Settle that first."</p> }.into_any()
            }
            Stage::Delivery => untrack(|| delivery(account, parts, progress, is_open)).into_any(),
            Stage::Ready => untrack(|| hand_over(editing, account, parts, progress)).into_any(),
        })
    };
    view! {
        <Show when=move || stage.read().is_some()>
            <section class="posting" aria-label=move || format!("Post on {}", name.read())>
                <header>{heading(account)} {details(editing, account)} {state_of(account)}</header>
                {reason}
                {body}
            </section>
        </Show>
    }
}

/// Who it is on the network, when it is due, and who posts it: enough not to post from the wrong account.
fn details(editing: Editing, key: AccountKey) -> impl IntoView {
    let store = use_store();
    let details = move || {
        let (team, post) = (store.team(), editing.post.read());
        let account = team.settings.account(key);
        // The heading has the rest.
        let is_titled = team.settings.has_further_accounts();
        let handle = (!(account.handle.is_empty() || is_titled && account.name.is_empty()))
            .then(|| format!("@{}", account.handle));
        let name = Some(account.name).filter(|name| !name.is_empty() && !is_titled);
        let is_waiting = !post.content.posted.contains_key(&key);
        let has_own_times = post.content.schedule.as_ref().is_some_and(|schedule| !schedule.own.is_empty());
        let time = post
            .at_for(key)
            .filter(|_| is_waiting && has_own_times)
            .map(|at| format!("at {}", locale::time(team.zone.local(at).time())));
        let is_by_hand = post.delivery_state(key, &team) == State::ByHand;
        let poster = account.poster.and_then(|id| team.person(id)).filter(|_| is_by_hand).map(|person| {
            match person.id == store.me().id {
                true => "you post it".to_owned(),
                false => format!("{} posts it", person.name),
            }
        });
        [name, handle, time, poster].into_iter().flatten().collect::<Vec<_>>().join(" · ")
    };
    view! {
        <p class="hint" dir="auto" translate="no">
            {details}
        </p>
    }
}
