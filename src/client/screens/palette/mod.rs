//! The command palette: searches every post, and runs any action.

mod matching;
mod search;

use std::sync::Arc;

use leptos::prelude::*;
use matching::matching;
use search::Found;
use web_sys::KeyboardEvent;

use crate::{
    client::{
        platform::{dom, events, tasks::Tasks},
        state::{
            actions::{Action, Actions},
            use_screen, use_store,
        },
        ui::{Icon, Modal, icon, truth},
    },
    plan::{Post, limits},
};

/// The actions follow so many posts, which keeps them in sight without taking the place of the best match.
const POSTS_BEFORE_ACTIONS: usize = 5;

#[derive(Clone)]
struct Choice {
    action: Action,
    aside: String,
    icon: Icon,
    closes: bool,
}

impl Choice {
    fn of(action: &Action) -> Self {
        Self { action: action.clone(), aside: action.key.to_uppercase(), icon: Icon::Right, closes: true }
    }
}

#[component]
pub fn Palette() -> impl IntoView {
    let (store, screen, actions, tasks) = (use_store(), use_screen(), Actions::new(), Tasks::new());
    let (query, active) = (RwSignal::new(String::new()), RwSignal::new(0));
    // The list shows the last answer, so that it changes once and not under the pointer. Enter waits for the next.
    let (found, wants_enter) = (RwSignal::new(Found::default()), StoredValue::new(false));

    let list = NodeRef::<leptos::html::Ul>::new();
    let show_more = move || {
        tasks.spawn(async move {
            let more = found.get_untracked().and_more(store).await;
            if more.query == *query.read_untracked() {
                found.set(more);
            }
        });
    };
    let post_choice = move |post: &Arc<Post>| {
        let (id, is_trashed) = (post.id, post.content.trashed);
        Choice {
            action: Action { name: post.heading(), key: "", run: Arc::new(move || screen.open(id)) },
            aside: if is_trashed { "In the trash".to_owned() } else { store.spell_time_of(post) },
            icon: if is_trashed { Icon::Trash } else { Icon::Post },
            closes: true,
        }
    };
    let choices = Signal::derive(move || {
        let (found, all) = (found.read(), actions.all());
        let (named, others) = matching(&all, &found.query);
        let mut choices: Vec<Choice> = found.posts.iter().map(post_choice).collect();
        let place = choices.len().min(POSTS_BEFORE_ACTIONS);
        choices.splice(place..place, others.into_iter().map(Choice::of));
        choices.splice(..0, named.into_iter().map(Choice::of));
        if found.has_more() {
            let action = Action { name: "Show more posts".to_owned(), key: "", run: Arc::new(show_more) };
            choices.push(Choice { icon: Icon::Down, closes: false, ..Choice::of(&action) });
        }
        choices.extend(found.trashed.iter().map(post_choice));
        choices
    });
    let run = move |index: usize| {
        if let Some(choice) = choices.get_untracked().get(index) {
            if choice.closes {
                screen.overlay.set(None);
            }
            (choice.action.run)();
        }
    };
    let search = move |text: String| {
        query.set(text.clone());
        wants_enter.set_value(false);
        tasks.spawn(async move {
            let answer = Found::search(store, text).await;
            if answer.query == *query.read_untracked() {
                found.set(answer);
                active.set(0);
                if wants_enter.try_update_value(std::mem::take) == Some(true) {
                    run(0);
                }
            }
        });
    };
    let on_key = move |event: KeyboardEvent| {
        let count = choices.read_untracked().len().max(1);
        match event.key().as_str() {
            _ if events::is_composing(&event) => return,
            "ArrowDown" => active.update(|index| *index = (*index + 1) % count),
            "ArrowUp" => active.update(|index| *index = (*index + count - 1) % count),
            "Enter" if found.read().query == *query.read() => run(active.get_untracked()),
            "Enter" => wants_enter.set_value(true),
            _ => return,
        }
        event.prevent_default();
        let index = u32::try_from(active.get_untracked()).unwrap_or_default();
        if let Some(option) = list.try_get_untracked().flatten().and_then(|list| list.children().item(index))
        {
            dom::reveal(&option);
        }
    };
    let option = move |(index, choice): (usize, Choice)| {
        let translate = if matches!(choice.icon, Icon::Post | Icon::Trash) { "no" } else { "yes" };
        view! {
            <li
                id=format!("choice-{index}")
                role="option"
                aria-selected=move || truth(active.get() == index)
                on:click=move |_| run(index)
            >
                {icon(choice.icon)}
                <span dir="auto" translate=translate>
                    {choice.action.name}
                </span>
                <small>{choice.aside}</small>
            </li>
        }
    };
    view! {
        <Modal name="Search and run" class="palette" bare=true on_close=move || screen.overlay.set(None)>
            <input
                role="combobox"
                aria-label="Search posts and actions"
                aria-expanded="true"
                aria-controls="choices"
                aria-activedescendant=move || {
                    (active.get() < choices.read().len()).then(|| format!("choice-{}", active.get()))
                }
                placeholder="Search posts, or type an action"
                maxlength=limits::QUERY
                autocomplete="off"
                autofocus
                on:input=move |event| search(event_target_value(&event))
                on:keydown=on_key
            />
            <ul
                node_ref=list
                id="choices"
                role="listbox"
                aria-label="Results"
                on:mousedown=|event| event.prevent_default()
            >
                {move || choices.get().into_iter().enumerate().map(option).collect_view()}
            </ul>
            <p class="hint" role="status">
                {move || found.read().note()}
            </p>
        </Modal>
    }
}
