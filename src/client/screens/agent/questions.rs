//! An agent's request to do something risky. It waits among the toasts, and takes no focus.

use leptos::prelude::*;

use crate::{
    client::{
        platform::tasks::Timer,
        state::{use_agents, use_store, webmcp::Question},
        ui::{Icon, SETTLING_MILLIS, differences, icon},
    },
    plan::Content,
    tools::Risk,
};

const LEAVES_QUEUE: &str = "It will not go out until somebody queues it again.";

/// A question comes unbidden, and moves when another comes or goes, so it settles for fingers and keys too.
#[component]
pub fn Questions() -> impl IntoView {
    let (questions, is_settled, timer) = (use_agents().questions, RwSignal::new(false), Timer::new());
    let ids = Memo::new(move |_| questions.waiting().iter().map(|question| question.id).collect::<Vec<_>>());
    Effect::new(move || {
        ids.with(|_| is_settled.set(false));
        timer.start(SETTLING_MILLIS, move || is_settled.set(true));
    });
    view! {
        <For
            each=move || questions.waiting()
            key=|question| question.id
            children=move |question| prompt(question, is_settled)
        />
    }
}

fn edit(before: &Content, after: &Content) -> impl IntoView + use<> {
    view! {
        <div class="question-changes" tabindex="0" role="group" aria-label="What would change">
            {differences(before, after)}
        </div>
    }
}

fn prompt(question: Question, is_settled: RwSignal<bool>) -> impl IntoView {
    let (store, post) = (use_store(), question.post.clone());
    let (wish, agree, details) = match &question.risk {
        Risk::Deletion => {
            let post = post.clone();
            let summary = move || format!("{} · {}", store.spell_time_of(&post), post.preview(80));
            (
                "delete",
                "Delete",
                view! {
                    <span dir="auto" translate="no">
                        {summary}
                    </span>
                }
                .into_any(),
            )
        }
        Risk::EditOfApproved(after) => {
            let consequence = match after.material() == post.content.material() {
                true => "The approval stays, since the copy does not change.",
                false => "The post will need review again.",
            };
            let leaves = post.would_leave_queue(after, &untrack(|| store.team()), store.now());
            let details = view! {
                {edit(&post.content, after)}
                <span>{consequence}</span>
                {leaves.then(|| view! { <span>{LEAVES_QUEUE}</span> })}
            };
            ("edit the approved post", "Allow", details.into_any())
        }
        Risk::ChangeOfQueued(Some(after)) if after.schedule == post.content.schedule => {
            let details = view! {
                {edit(&post.content, after)}
                <span>{LEAVES_QUEUE}</span>
            };
            ("edit the queued post", "Allow", details.into_any())
        }
        Risk::ChangeOfQueued(after) => {
            let consequence = match after.as_ref().map(|after| after.schedule.as_ref()) {
                Some(Some(to)) if post.at() == Some(to.at) => {
                    format!("An account’s own time changes. {LEAVES_QUEUE}")
                }
                Some(Some(to)) => format!("To {}. {LEAVES_QUEUE}", untrack(|| store.spell(to.at))),
                Some(None) => format!("To the drafts. {LEAVES_QUEUE}"),
                None => "To a time in another zone. If that is earlier, it leaves the queue.".to_owned(),
            };
            ("move the queued post", "Allow", view! { <span>{consequence}</span> }.into_any())
        }
    };
    let request = format!("Your agent asks to {wish} “{}”", post.heading());
    let button = |name: &'static str, class: &'static str, agrees: bool| {
        let question = question.clone();
        let answer = move |_| {
            if is_settled.get() {
                question.answer(agrees);
            }
        };
        view! {
            <button class=class aria-disabled=move || (!is_settled.get()).then_some("true") on:click=answer>
                {name}
            </button>
        }
    };
    view! {
        <div class="toast question" data-tone="agent" role="alertdialog" aria-label=request.clone()>
            {icon(Icon::Sparkle)}
            <div>
                <strong>{request.clone()}</strong>
                {details}
            </div>
            <p class="button-row">
                {button("Decline", "button small", false)} {button(agree, "button small danger", true)}
            </p>
        </div>
    }
}
