//! The post's comments. One that is being written is kept in the browser until it is sent.

use leptos::prelude::*;

use super::{Editing, focus::Fields, links::linked};
use crate::{
    client::{
        platform::{api, dom, storage, tasks::Tasks},
        state::use_store,
        ui::{Problem, initials},
    },
    plan::{Action, Op, Result, Status, rules::check_comment},
    wire::Comment,
};

const PAGE: u32 = 50;

#[component]
pub fn Comments() -> impl IntoView {
    let (store, editing, tasks) = (use_store(), expect_context::<Editing>(), Tasks::new());
    let (count, wanted) = (Memo::new(move |_| editing.post.read().comments), RwSignal::new(PAGE));
    let loaded = RwSignal::new(None::<Result<Vec<Comment>>>);
    Effect::new(move || {
        store.track_retries();
        let asked = (count.get(), wanted.get());
        tasks.spawn(async move {
            let call = api::get(format!("posts/{}/comments/{}", editing.id, asked.1));
            let comments = if asked.0 == 0 { Ok(Vec::new()) } else { store.request(call).await };
            if asked == (count.get(), wanted.get()) {
                loaded.set(Some(comments));
            }
        });
    });
    let row = move |by: String, when: AnyView, text: String| {
        view! {
            <li>
                <span class="avatar" data-initials=initials(&by)></span>
                <div>
                    <p>
                        <strong dir="auto" translate="no">
                            {by.clone()}
                        </strong>
                        " "
                        <small>{when}</small>
                    </p>
                    <p class="comment-text" dir="auto" translate="no">
                        {linked(&text)}
                    </p>
                </div>
            </li>
        }
    };
    let comment = move |Comment { at, by, text, asks_for_changes, .. }| {
        row(
            by,
            (asks_for_changes.then_some("asked for changes · "), move || store.spell(at)).into_any(),
            text,
        )
    };
    let sending = move || {
        let outbox = store.outbox().read();
        let steps =
            outbox.iter().flat_map(|command| command.action.steps()).filter(|step| step.post == editing.id);
        steps
            .filter_map(|step| step.op.comment())
            .map(|text| row(store.me().name, "Sending…".into_any(), text.to_owned()))
            .collect_view()
    };
    let note = move || match loaded.get() {
        Some(Err(_)) => view! {
            <p class="list-end">
                "The comments could not be loaded. "
                <button class="link" on:click=move |_| store.retry_loading()>
                    "Try again"
                </button>
            </p>
        }
        .into_any(),
        _ if count.get() == 0 => {
            view! { <p class="list-end">"No comments yet. Only the team sees them."</p> }.into_any()
        }
        _ if count.get() > wanted.get() => view! {
            <button class="link" on:click=move |_| *wanted.write() += PAGE>
                "Show earlier comments"
            </button>
        }
        .into_any(),
        _ => ().into_any(),
    };
    view! {
        {note}
        <ol class="comments" aria-label="Comments">
            <For
                each=move || loaded.get().and_then(Result::ok).unwrap_or_default()
                key=|comment| comment.revision
                children=comment
            />
            {sending}
        </ol>
        <CommentForm />
    }
}

#[component]
fn CommentForm() -> impl IntoView {
    let (store, editing, problem) = (use_store(), expect_context::<Editing>(), RwSignal::new(None));
    let text =
        storage::remembered(format!("postboard.comment.{}.{}", untrack(|| store.me().id), editing.id), "");
    let area = expect_context::<Fields>().comment;
    let send = move |op: fn(String) -> Op| {
        let written = text.get();
        problem.set(check_comment(&written).err());
        if problem.read().is_some() {
            if let Some(area) = area.get() {
                dom::focus(&area);
            }
            return;
        }
        editing.begin();
        // If it is refused, the replica sees to it that the words are not lost.
        store.enqueue(Action::on(editing.id, op(written)));
        text.set(String::new());
        editing.asks_for_changes.set(false);
    };
    let can_ask = move || !editing.is_locked() && editing.post.read().status() != Status::Posted;
    let is_asking = move || editing.asks_for_changes.get() && can_ask();
    let on_key = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) {
            send(if is_asking() { Op::RequestChanges } else { Op::Comment });
        }
    };
    view! {
        <div class="comment-form">
            <textarea
                node_ref=area
                aria-label="Comment"
                placeholder=move || if is_asking() { "Say what should change" } else { "Write a comment" }
                rows="3"
                dir="auto"
                translate="no"
                bind:value=text
                on:input=move |_| editing.keep()
                on:keydown=on_key
            ></textarea>
            <Problem of=problem />
            <div class="button-row">
                <button class="button" class:primary=move || !is_asking() on:click=move |_| send(Op::Comment)>
                    "Send comment"
                </button>
                <Show when=can_ask>
                    <button class="button" class:primary=is_asking on:click=move |_| send(Op::RequestChanges)>
                        "Send and ask for changes"
                    </button>
                </Show>
            </div>
        </div>
    }
}
