//! Marking an account as posted, with the text that really went out.

use std::collections::BTreeMap;

use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        platform::storage,
        state::use_store,
        ui::{Icon, icon, marked_up},
    },
    plan::{AccountKey, Op, text::pieces},
};

/// What the person has done towards posting on one account. The browser keeps it until the post is marked.
#[derive(Clone, Copy)]
pub struct Progress {
    link: RwSignal<String>,
    /// JSON of the parts that were copied or opened in the composer, by their place.
    taken: RwSignal<String>,
}

impl Progress {
    pub fn new(editing: Editing, account: AccountKey) -> Self {
        let me = untrack(|| use_store().me().id);
        let kept =
            |name: &str| storage::remembered(format!("postboard.{name}.{me}.{}.{account}", editing.id), "");
        Self { link: kept("link"), taken: kept("taken") }
    }

    fn parts_taken(self) -> BTreeMap<usize, String> {
        serde_json::from_str(&self.taken.read()).unwrap_or_default()
    }

    pub fn note_taken(self, index: usize, part: String) {
        let mut taken = self.parts_taken();
        taken.insert(index, part);
        self.taken.set(serde_json::to_string(&taken).unwrap_or_default());
    }

    /// `copy`, with each part as it was when it was taken.
    fn as_taken(self, account: AccountKey, copy: &str) -> String {
        let (parts, mut text, mut gone) = (account.network().parts(copy), copy.to_owned(), String::new());
        for (index, taken) in self.parts_taken().into_iter().rev() {
            match parts.get(index) {
                Some(part) => text.replace_range(part.clone(), &taken),
                None => gone = format!("\n---\n{taken}{gone}"),
            }
        }
        text + &gone
    }

    fn send(self, editing: Editing, op: Op) {
        editing.apply_then(op, move || {
            self.link.try_set(String::new());
            self.taken.try_set(String::new());
        });
    }

    /// For when a colleague has marked the account first.
    pub fn offer(self, editing: Editing, account: AccountKey) -> impl IntoView {
        let is_missing = move || {
            let post = editing.post.read();
            let has_none = post.content.posted.get(&account).is_some_and(|posted| posted.link.is_empty());
            has_none && !self.link.read().is_empty() && !editing.is_locked()
        };
        let add = move |_| {
            self.send(editing, Op::CorrectPosted { account, link: Some(self.link.get()), time: None })
        };
        view! {
            <Show when=is_missing>
                <p>
                    <button class="link" on:click=add>
                        "Add the link that you typed"
                    </button>
                </p>
            </Show>
        }
    }
}

pub fn mark(editing: Editing, account: AccountKey, copy: Memo<String>, progress: Progress) -> impl IntoView {
    let earlier = Memo::new(move |_| {
        Some(progress.as_taken(account, &copy.read())).filter(|taken| *taken != *copy.read())
    });
    let send = move |copy: String| {
        progress.send(editing, Op::MarkPosted { account, link: progress.link.get(), copy: Some(copy) })
    };
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        send(copy.get());
    };
    let question = move |earlier: String| {
        let difference = marked_up(pieces(&earlier, &copy.read()));
        view! {
            <div class="refusal" role="alert">
                <p>
                    <strong>"The copy changed after you took it. "</strong>
                    "Which text went out?"
                </p>
                <blockquote class="difference" dir="auto" translate="no">
                    {difference}
                </blockquote>
                <div class="button-row">
                    <button class="button small" on:click=move |_| send(earlier.clone())>
                        "The text that I took"
                    </button>
                    <button class="button small" on:click=move |_| send(copy.get())>
                        "The new text"
                    </button>
                </div>
            </div>
        }
    };
    view! {
        <form class="form-row" on:submit=submit>
            <input
                aria-label="Link to the post"
                placeholder="Link, if you like"
                inputmode="url"
                disabled=move || editing.is_locked()
                bind:value=progress.link
            />
            <button
                class="button"
                disabled=move || editing.is_locked() || earlier.read().is_some() || editing.has_uploads()
            >
                {icon(Icon::Check)}
                "Mark as posted"
            </button>
        </form>
        <Show when=move || editing.has_uploads()>
            <p class="caution">"A file is still on its way. Wait for it, or cancel it."</p>
        </Show>
        {move || earlier.get().filter(|_| !editing.is_locked()).map(question)}
    }
}
