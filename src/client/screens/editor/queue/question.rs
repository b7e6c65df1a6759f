//! Asks before sending at once, and before queueing what has changed behind the person's back.

use leptos::prelude::*;

use super::{
    price::price,
    queueing::Queueing,
    wish::{Question, Wish},
};
use crate::{
    client::{
        screens::editor::accounts::named,
        state::{use_edits, use_store},
        ui::{Modal, differences},
    },
    plan::{AccountKey, connection::Route, delivery::Delivery},
};

#[component]
pub fn Asking() -> impl IntoView {
    let asked = expect_context::<Queueing>().question;
    move || asked.get().map(|question| untrack(|| dialog(question, move || asked.set(None))))
}

fn dialog(question: Question, close: impl Fn() + Copy + Send + Sync + 'static) -> impl IntoView {
    let (store, edits, Question { wish, post, after, left_out, unread }) =
        (use_store(), use_edits(), question);
    let (name, consequence, verb) = match wish {
        Wish::AtItsTime => {
            ("Queue it as it is now?", "Its text or time changed while you had it open.", "Queue")
        }
        Wish::Now(_) => {
            ("Post it now?", "It goes out at once, and Postboard cannot take it back.", "Post now")
        }
        Wish::Again(_) => {
            ("Send it again?", "If it did go out before, it will be there twice.", "Send again")
        }
    };
    let destination = |(account, delivery): (&AccountKey, &Delivery)| {
        let remote =
            store.team().publishing.connections.get(account).map(|connection| match connection.route {
                Route::Direct => format!("As {}.", connection.remote.caption()),
                Route::Webhook => format!("Through the webhook at {}.", connection.remote.caption()),
            });
        let when = (wish == Wish::AtItsTime).then(|| format!("{}.", store.spell(delivery.due)));
        let rest = (delivery.parts_out > 0).then(|| "Only what has not gone out yet.".to_owned());
        let notes: Vec<String> =
            [when, remote, rest, price(&post, *account, &store.team())].into_iter().flatten().collect();
        view! {
            <li>
                <strong>{named(*account)}</strong>
                <span class="hint">{notes.join(" ")}</span>
            </li>
        }
    };
    let going = after.iter().filter(|(account, delivery)| post.deliveries.get(*account) != Some(*delivery));
    let going = going.map(destination).collect_view();
    let left_out =
        left_out.into_iter().map(|warning| view! { <p class="caution">{warning.message}</p> }).collect_view();
    let changes = unread.map(|read| {
        view! {
            <p class="caution">"You may not have read this change:"</p>
            <div class="review-changes" tabindex="0" role="group" aria-label="What changed">
                {differences(&read, &post.content)}
            </div>
        }
    });
    let agree = move |_| {
        store.mark_read(&post);
        edits.decide(wish.steps(&post, store), Vec::new());
        close();
    };
    view! {
        <Modal name class="small go-ahead" on_close=close>
            <p>{consequence}</p>
            <ul>{going}</ul>
            {left_out}
            {changes}
            <div class="button-row dialog-buttons">
                <button class="button" autofocus on:click=move |_| close()>
                    "Cancel"
                </button>
                <button class="button primary" on:click=agree>
                    {verb}
                </button>
            </div>
        </Modal>
    }
}
