//! What the calendar says when it is loading, has failed, or has nothing to show.

use leptos::prelude::*;

use super::period;
use crate::{
    client::{
        platform::tasks::Tasks,
        screens::shared::EXAMPLE_PROMPTS,
        state::{store::Load, use_screen, use_store},
        ui::{CopyButton, Icon, icon},
    },
    plan::{Filter, Search},
};

#[derive(Clone, Copy, PartialEq)]
enum State {
    Loading,
    Failed,
    FilteredOut,
    NoPlan,
}

#[component]
pub fn Notice() -> impl IntoView {
    let (store, screen) = (use_store(), use_screen());
    let load = Memo::new(move |_| screen.days.get().map_or(Load::Done, |days| store.load_of(days)));
    let is_all_filtered_out = move |days| {
        let filter = screen.filter.read();
        *filter != Filter::default()
            && period::days(store, &filter, days).iter().all(|day| day.posts.is_empty())
    };
    let has_no_plan = has_no_plan(load);
    let is_dismissed = RwSignal::new(false);
    let state = Memo::new(move |_| match load.get() {
        Load::Busy => Some(State::Loading),
        Load::Failed => Some(State::Failed),
        _ if has_no_plan.get() && store.can_edit() && !is_dismissed.get() => Some(State::NoPlan),
        _ if screen.days.get().is_some_and(is_all_filtered_out) => Some(State::FilteredOut),
        _ => None,
    });
    let line = |text: &'static str, button: &'static str, run: Callback<()>| {
        view! {
            <p class="notice" role="status">
                {text}
                <button class="link" on:click=move |_| run.run(())>
                    {button}
                </button>
            </p>
        }
        .into_any()
    };
    move || {
        Some(match state.get()? {
            State::Loading => view! {
                <p class="notice late" role="status">
                    "Loading…"
                </p>
            }
            .into_any(),
            State::Failed => {
                line("These days could not be loaded. ", "Try again", (move || store.retry_loading()).into())
            }
            State::FilteredOut => line(
                "No post on these days passes the filters. ",
                "Show all",
                (move || screen.clear_filter()).into(),
            ),
            State::NoPlan => welcome(is_dismissed).into_any(),
        })
    }
}

/// Only the server can tell, and is asked only when this tab holds no post.
fn has_no_plan(load: Memo<Load>) -> Signal<bool> {
    let (store, tasks) = (use_store(), Tasks::new());
    let holds_none = Memo::new(move |_| load.get() == Load::Done && store.posts().read().is_empty());
    let server_has_none = RwSignal::new(false);
    Effect::new(move || {
        if holds_none.get() {
            tasks.spawn(async move {
                let page = store.search(&Search::default(), None).await;
                server_has_none.set(page.is_ok_and(|page| page.total == 0));
            });
        }
    });
    Signal::derive(move || holds_none.get() && server_has_none.get())
}

fn welcome(is_dismissed: RwSignal<bool>) -> impl IntoView {
    let (screen, prompt) = (use_screen(), EXAMPLE_PROMPTS[1]);
    view! {
        <section class="welcome" aria-labelledby="welcome-title">
            <header class="modal-head">
                <h2 id="welcome-title">"Nothing planned yet"</h2>
                <button
                    class="button quiet square"
                    aria-label="Hide this"
                    on:click=move |_| is_dismissed.set(true)
                >
                    {icon(Icon::Close)}
                </button>
            </header>
            <div>
                <h3>{icon(Icon::Post)} "Write a post"</h3>
                <p>"Click any day, or start with a draft."</p>
                <button class="button small" on:click=move |_| screen.start_post(None)>
                    "Start writing"
                </button>
            </div>
            <div>
                <h3>{icon(Icon::Sheet)} "Import the spreadsheet"</h3>
                <p>"Bring your plan as it is: a file, or pasted cells."</p>
                <a class="button small" href="/import">
                    "Import"
                </a>
            </div>
            <div>
                <h3>{icon(Icon::Sparkle)} "Ask an agent"</h3>
                <p>"“" {prompt} "”"</p>
                <CopyButton text=prompt name="the prompt" />
                <button class="link" on:click=move |_| screen.panel_is_open.set(true)>
                    "Connect one"
                </button>
            </div>
        </section>
    }
}
