//! The command palette: searches every post, and runs any action.

use std::sync::Arc;

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::{
    actions::{Action, Actions},
    use_screen,
};
use crate::{
    client::{
        browser::{self, Tasks},
        locale,
        store::use_store,
        ui::{Icon, Modal, icon, truth},
    },
    plan::{Page, Post, Result, Search, limits},
};

const POSTS: usize = 20;
const ACTIONS_BESIDE_POSTS: usize = 5;

#[derive(Clone)]
struct Choice {
    action: Action,
    aside: String,
    icon: Icon,
}

#[component]
pub fn Palette() -> impl IntoView {
    let (store, screen, tasks) = (use_store(), use_screen(), Tasks::new());
    let actions = untrack(|| Actions::new().all());
    let (query, active) = (RwSignal::new(String::new()), RwSignal::new(0));
    // With the query that it answers. Enter waits for the answer to what has been typed.
    let found = RwSignal::new(None::<(String, Result<Page>)>);
    let is_current = move || {
        query.read().trim().is_empty()
            || found.read().as_ref().is_some_and(|(asked, _)| *asked == *query.read())
    };
    let wants_enter = StoredValue::new(false);

    let post_choice = move |post: &Arc<Post>| {
        let (id, local) = (post.id, store.team().local_time(post));
        let aside =
            local.map_or_else(|| "Draft".to_owned(), |local| locale::moment(local, store.today.get()));
        Choice {
            action: Action { name: post.heading(), key: "", run: Arc::new(move || screen.open(id)) },
            aside,
            icon: Icon::Post,
        }
    };
    let choices = Signal::derive(move || {
        let words = query.read().to_lowercase();
        let matches =
            |action: &&Action| words.split_whitespace().all(|word| starts_a_word(&action.name, word));
        let most = if words.trim().is_empty() { usize::MAX } else { ACTIONS_BESIDE_POSTS };
        let choice = |action: &Action| Choice {
            action: action.clone(),
            aside: action.key.to_uppercase(),
            icon: Icon::Right,
        };
        let mut choices: Vec<Choice> = actions.iter().filter(matches).take(most).map(choice).collect();
        if let Some((_, Ok(page))) = &*found.read() {
            choices.extend(page.posts.iter().map(post_choice));
        }
        choices
    });
    let run = move |index: usize| {
        if let Some(choice) = choices.get_untracked().get(index) {
            screen.overlay.set(None);
            (choice.action.run)();
        }
    };
    let search = move |text: String| {
        active.set(0);
        query.set(text.clone());
        if text.trim().is_empty() {
            return found.set(None);
        }
        tasks.spawn(async move {
            let page =
                store.search(&Search { query: text.clone(), limit: POSTS, ..Search::default() }, None).await;
            if *query.read_untracked() == text {
                found.set(Some((text, page)));
                if wants_enter.try_update_value(std::mem::take) == Some(true) {
                    run(0);
                }
            }
        });
    };
    let on_key = move |event: KeyboardEvent| {
        let count = choices.read_untracked().len().max(1);
        match event.key().as_str() {
            "ArrowDown" => active.update(|index| *index = (*index + 1) % count),
            "ArrowUp" => active.update(|index| *index = (*index + count - 1) % count),
            "Enter" if event.is_composing() => return,
            "Enter" if is_current() => run(active.get_untracked()),
            "Enter" => wants_enter.set_value(true),
            _ => return,
        }
        event.prevent_default();
        browser::reveal(&format!("#choice-{}", active.get_untracked()));
    };
    let option = move |(index, choice): (usize, Choice)| {
        view! {
            <li id=format!("choice-{index}") role="option" aria-selected=move || truth(active.get() == index) on:click=move |_| run(index)>
                {icon(choice.icon)} <span dir="auto">{choice.action.name}</span> <small>{choice.aside}</small>
            </li>
        }
    };
    let note = move || match &*found.read() {
        Some((_, Err(error))) => format!("Posts cannot be searched now. {}", error.message),
        Some((_, Ok(page))) if page.total == 0 => "No post holds all of those words.".to_owned(),
        Some((_, Ok(page))) if page.next.is_some() => {
            format!("The first {POSTS} posts. Add a word to narrow them.")
        }
        _ => String::new(),
    };
    view! {
        <Modal name="Search and run" class="palette" bare=true on_close=move || screen.overlay.set(None)>
            <input
                role="combobox"
                aria-label="Search posts and actions"
                aria-expanded="true"
                aria-controls="choices"
                aria-activedescendant=move || (active.get() < choices.read().len()).then(|| format!("choice-{}", active.get()))
                placeholder="Search posts, or type an action"
                maxlength=limits::QUERY
                autocomplete="off"
                autofocus
                on:input=move |event| search(event_target_value(&event))
                on:keydown=on_key
            />
            <ul id="choices" role="listbox" aria-label="Results">{move || choices.get().into_iter().enumerate().map(option).collect_view()}</ul>
            <p class="hint" role="status">{note}</p>
        </Modal>
    }
}

fn starts_a_word(name: &str, word: &str) -> bool {
    name.to_lowercase().split_whitespace().any(|candidate| candidate.starts_with(word))
}
