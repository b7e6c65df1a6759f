//! What agents did, with Show, Keep and Undo. Changes come from the log; reads and refusals from this tab.

use std::collections::BTreeMap;

use leptos::prelude::*;

use crate::{
    client::{
        platform::locale,
        state::{
            Undoable, use_agents, use_edits, use_screen, use_store,
            webmcp::{Call, describe},
        },
        ui::{Icon, icon},
    },
    plan::{
        Action, Instant, PostId,
        command::RunId,
        limits::{counted, grouped},
    },
    wire::Activity,
};

/// Of a longer run, only the latest are listed one by one.
const MOST_LISTED: usize = 20;

#[derive(Clone, PartialEq)]
enum Item {
    Run(Vec<Activity>),
    Call(Call),
}

impl Item {
    /// A call that left the log at some position came after the change at that position. A run stays where it began,
    /// so that its buttons stay in place while it grows.
    fn order(&self) -> (i64, usize) {
        match self {
            Self::Run(run) => (run.first().map_or(0, |entry| entry.run.id), 0),
            Self::Call(call) => (call.position, call.number + 1),
        }
    }
}

fn runs(activity: &[Activity]) -> impl Iterator<Item = Vec<Activity>> {
    let mut runs: BTreeMap<RunId, Vec<Activity>> = BTreeMap::new();
    activity.iter().for_each(|entry| runs.entry(entry.run.id).or_default().push(entry.clone()));
    runs.into_values()
}

#[component]
pub fn ActivityList() -> impl IntoView {
    let (store, calls) = (use_store(), use_agents().calls.unlogged);
    let items = Memo::new(move |_| {
        let activity = store.activity().read();
        let items = runs(&activity).map(Item::Run).chain(calls.get().into_iter().map(Item::Call));
        items.map(|item| (item.order(), item)).collect::<BTreeMap<_, _>>()
    });
    let row = move |order: (i64, usize)| {
        let item = Memo::new(move |_| items.read().get(&order).cloned());
        move || {
            item.get().map(|item| match item {
                Item::Run(run) => run_view(run).into_any(),
                Item::Call(call) => call_view(call).into_any(),
            })
        }
    };
    let newest_first = move || items.read().keys().rev().copied().collect::<Vec<_>>();
    view! {
        <section class="activity">
            <h3>"Activity"</h3>
            <ol aria-label="Activity">
                <For each=newest_first key=|order| *order children=row />
            </ol>
            <Show when=move || items.read().is_empty()>
                <p class="hint">"Nothing yet. What agents ask and change appears here, with Undo."</p>
            </Show>
        </section>
    }
}

fn headline(text: String, at: Instant, is_change: bool) -> impl IntoView {
    let store = use_store();
    view! {
        <p class="activity-head">
            {is_change.then(|| icon(Icon::Sparkle))} <strong>{text}</strong>
            <span>{move || locale::ago(at, store.ticking_now())}</span>
        </p>
    }
}

fn show_button(post: Option<PostId>) -> impl IntoView {
    let screen = use_screen();
    post.map(|id| {
        view! {
            <button class="button small" on:click=move |_| screen.show_post(id)>
                "Show"
            </button>
        }
    })
}

fn call_view(call: Call) -> impl IntoView {
    view! {
        <li class:failed=call
            .failed>
            {headline(call.headline, call.at, false)} <p>{call.detail}</p> <p class="activity-source">
                <code>{call.tool.name()}</code>
                {show_button(call.post)}
            </p>
        </li>
    }
}

fn run_view(entries: Vec<Activity>) -> Option<impl IntoView> {
    let (store, edits, last) = (use_store(), use_edits(), entries.last()?);
    let (team, today, run) =
        (store.team(), store.today.get(), entries.iter().max_by_key(|entry| entry.as_of)?.run);
    let is_undone = run.undone == run.commands;
    let undo = move |change: Undoable, class: &'static str, name: String| {
        store.can_edit().then(|| {
            view! {
                <button class=class on:click=move |_| edits.undo(change.clone())>
                    {name}
                </button>
            }
        })
    };
    let step = move |entry: Activity| {
        let (headline, detail) = describe(&entry, &store.team(), today);
        view! {
            <li class:undone=entry.undone>
                <span>{headline} " " <small>{detail}</small> " " <code>{entry.tool.clone()}</code></span>
                {(!entry.undone).then(|| undo(Undoable::Command(entry.command), "link", "Undo".into()))}
            </li>
        }
    };
    let (title, detail, list) = if run.commands == 1 {
        let (title, detail) = describe(last, &team, today);
        (title, Some(view! { <p>{detail}</p> }), None)
    } else {
        let listed = entries[entries.len().saturating_sub(MOST_LISTED)..].to_vec();
        let earlier = Some(run.commands.saturating_sub(listed.len())).filter(|earlier| *earlier > 0);
        let earlier =
            earlier.map(|earlier| view! { <li>{counted(earlier, "earlier change")} ", then:"</li> });
        (
            format!("Made {} changes", grouped(run.commands)),
            None,
            Some(view! {
                <ul>
                    {earlier}
                    <For
                        each=move || listed.clone()
                        key=|entry| (entry.command, entry.undone)
                        children=step
                    />
                </ul>
            }),
        )
    };
    let all = if run.commands > 1 || last.posts.len() > 1 { " all" } else { "" };
    let may_have_marks =
        entries.len() < run.commands || entries.iter().flat_map(|entry| &entry.posts).any(|post| post.marked);
    let is_pending = may_have_marks && !run.is_closed && !is_undone;
    let keep = move |_| store.enqueue(Action::KeepRun(run.id));
    // The buttons come before the list, which grows, and Keep last, since it goes.
    Some(view! {
        <li class="run" class:pending=is_pending class:undone=is_undone>
            {headline(title, last.at, true)}
            {detail}
            <p class="activity-source">
                {last.actor.caption()}
                {(run.commands == 1)
                    .then(|| {
                        view! {
                            " · "
                            <code>{last.tool.clone()}</code>
                        }
                    })} {is_undone.then_some(" · Undone")}
            </p>
            <div class="button-row">
                {show_button(last.posts.first().filter(|_| !is_undone).map(|post| post.id))}
                {(!is_undone).then(|| undo(Undoable::Run(run.id), "button small", format!("Undo{all}")))}
                {(is_pending && store.can_edit())
                    .then(|| {
                        view! {
                            <button class="button small" on:click=keep>
                                "Keep"
                                {all}
                            </button>
                        }
                    })}
            </div>
            {list}
        </li>
    })
}
