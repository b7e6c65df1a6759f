//! An agent's request to delete a post. It waits among the toasts, and takes no focus.

use leptos::prelude::*;

use crate::client::{
    locale,
    store::use_store,
    ui::icon,
    webmcp::{Question, use_agents},
};

#[component]
pub fn Questions() -> impl IntoView {
    let (store, questions) = (use_store(), use_agents().questions);
    let prompt = move |question: Question| {
        let (post, declining) = (question.post.clone(), question.clone());
        let when = store
            .team()
            .local_time(&post)
            .map_or_else(|| "Draft".to_owned(), |local| locale::moment(local, store.today.get()));
        view! {
            <div class="toast question" data-tone="agent" role="alertdialog" aria-label="Your agent asks to delete a post">
                {icon("sparkle")}
                <p><strong>"Your agent asks to delete “" {post.heading()} "”"</strong> <span dir="auto">{when} " · " {post.preview(80)}</span></p>
                <button class="button small" on:click=move |_| declining.answer(false)>"Keep it"</button>
                <button class="button small danger" on:click=move |_| question.answer(true)>"Delete"</button>
            </div>
        }
    };
    view! { <For each=move || questions.get() key=|question| question.id children=prompt /> }
}
