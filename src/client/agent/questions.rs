//! An agent's request to do something risky. It waits among the toasts, and takes no focus.

use leptos::prelude::*;

use crate::client::{
    locale,
    store::use_store,
    ui::{Icon, icon},
    webmcp::{Question, use_agents},
};
use crate::tools::Risk;

#[component]
pub fn Questions() -> impl IntoView {
    let (store, questions) = (use_store(), use_agents().questions);
    let prompt = move |question: Question| {
        let (post, declining) = (question.post.clone(), question.clone());
        let when = store
            .team()
            .local_time(&post)
            .map_or_else(|| "Draft".to_owned(), |local| locale::moment(local, store.today.get()));
        let (wish, agree, details) = match &question.risk {
            Risk::Deletion => (
                "delete",
                "Delete",
                view! { <span dir="auto">{when} " · " {post.preview(80)}</span> }.into_any(),
            ),
            Risk::EditOfApproved(changes) => {
                let change = |(field, text): (String, String)| view! { <span>"New " {field} ":"</span> <blockquote tabindex="0" dir="auto">{text}</blockquote> };
                let changes = changes.iter().cloned().map(change).collect_view();
                (
                    "edit the approved post",
                    "Allow",
                    view! { {changes} <span>"New copy needs approving again."</span> }.into_any(),
                )
            }
        };
        let request = format!("Your agent asks to {wish} “{}”", post.heading());
        view! {
            <div class="toast question" data-tone="agent" role="alertdialog" aria-label=request.clone()>
                {icon(Icon::Sparkle)}
                <div><strong>{request.clone()}</strong> {details}</div>
                <button class="button small" on:click=move |_| declining.answer(false)>"Keep it"</button>
                <button class="button small danger" on:click=move |_| question.answer(true)>{agree}</button>
            </div>
        }
    };
    view! { <For each=move || questions.get() key=|question| question.id children=prompt /> }
}
