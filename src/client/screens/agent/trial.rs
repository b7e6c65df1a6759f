//! "Will it work?": a test through the browser's own API, and any tool run by hand.

use leptos::prelude::*;
use serde_json::{Value, json};

use crate::{
    client::{
        platform::tasks::Tasks,
        state::{Store, use_agents, use_store, webmcp::test_connection},
        ui::truth,
    },
    plan::{Code, calendar::shifted},
    tools::Tool,
};

const WAITING: &str = "Waiting…";

#[component]
pub fn Trial() -> impl IntoView {
    let (store, agents, tasks) = (use_store(), use_agents(), Tasks::new());
    let (verdict, is_trying) = (RwSignal::new(None::<Result<String, String>>), RwSignal::new(false));
    // A verdict is about the connection as it was.
    let connection = Memo::new(move |_| (store.connection(), agents.state()));
    Effect::new(move || connection.with(|_| verdict.set(None)));
    let test = move |_| tasks.spawn(async move { verdict.set(Some(test_connection().await)) });
    let verdict = move || {
        let verdict = verdict.get()?;
        let class = if verdict.is_ok() { "success" } else { "problem" };
        Some(view! { <p class=class>{verdict.unwrap_or_else(|why| why)}</p> })
    };
    view! {
        <section class="trial">
            <div class="button-row">
                <button class="button" on:click=test>
                    "Test connection"
                </button>
                <button
                    class="button"
                    aria-expanded=move || truth(is_trying.get())
                    on:click=move |_| is_trying.update(|on| *on = !*on)
                >
                    "Try a tool"
                </button>
            </div>
            <div role="status">{verdict}</div>
            <Show when=move || is_trying.get()>
                <TryTool />
            </Show>
        </section>
    }
}

#[component]
fn TryTool() -> impl IntoView {
    let (store, agents) = (use_store(), use_agents());
    let (tool, result) = (RwSignal::new(Tool::ListPosts), RwSignal::new(None::<String>));
    let input = RwSignal::new(format!("{:#}", untrack(|| example(Tool::ListPosts, store))));
    let pick = move |event| {
        if let Some(picked) = Tool::named(&event_target_value(&event)) {
            tool.set(picked);
            input.set(format!("{:#}", example(picked, store)));
            result.set(None);
        }
    };
    let run = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        if result.read().as_deref() == Some(WAITING) {
            return;
        }
        let parsed = serde_json::from_str(&input.read())
            .map_err(|error| Code::InvalidInput.because(format!("The input is not JSON: {error}.")));
        let call = agents.call(tool.get(), parsed, None);
        result.set(Some(WAITING.to_owned()));
        store.tasks.spawn(async move { drop(result.try_set(Some(format!("{:#}", call.await)))) });
    };
    view! {
        <form class="form" on:submit=run>
            <label class="field">
                <span>"Tool"</span>
                <select on:change=pick>
                    {Tool::ALL.map(|tool| view! { <option>{tool.name()}</option> }).collect_view()}
                </select>
            </label>
            <p class="hint">{move || tool.get().description()}</p>
            <label class="field">
                <span>"Input"</span>
                <textarea class="code" rows="6" spellcheck="false" bind:value=input></textarea>
            </label>
            <button class="button">
                {move || {
                    if tool.get().only_reads() || !store.can_edit() {
                        "Run"
                    } else {
                        "Run, changing the real plan"
                    }
                }}
            </button>
            {move || {
                result
                    .get()
                    .map(|json| {
                        view! {
                            <pre class="code" tabindex="0" role="group" aria-label="What an agent receives">
                                {json}
                            </pre>
                        }
                    })
            }}
        </form>
    }
}

fn example(tool: Tool, store: Store) -> Value {
    let post =
        store.posts().get().into_values().filter(|post| !post.content.trashed).max_by_key(|post| post.number);
    let (id, revision) = post.map_or((String::new(), 1), |post| (post.id.to_string(), post.revision));
    let copy =
        store.team().settings.accounts().into_iter().map(|account| (account.to_string(), "Hello!".into()));
    let new = json!({"title": "A trial post", "copy": Value::Object(copy.collect())});
    match tool {
        Tool::ListPosts => json!({"limit": 3}),
        Tool::CreatePost => new,
        Tool::PlanPosts => json!({"posts": [new], "from": "next_week"}),
        Tool::SchedulePost => json!({"id": id, "date": shifted(store.today.get(), 1), "time": "09:30"}),
        Tool::UpdatePost => json!({"id": id, "revision": revision, "notes": "A trial note"}),
        Tool::GetPost | Tool::UnschedulePost | Tool::DeletePost => json!({"id": id}),
    }
}
