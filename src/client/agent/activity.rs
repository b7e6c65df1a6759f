//! What agents did, with Show, Keep and Undo. Changes come from the log; reads and refusals from this tab.

use leptos::prelude::*;

use super::wording::describe;
use crate::{
    client::{
        locale,
        reactive::Derived,
        shell::{use_edits, use_screen},
        store::use_store,
        ui::{Icon, Toast, icon, use_toasts},
        webmcp::{Call, use_agents},
    },
    plan::{CommandId, Instant, Op, PostId, wire::Activity},
};

/// One agent's changes with no longer pause between them are a run, kept or undone as a whole.
const RUN_SECONDS: i64 = 90;

#[derive(Clone, PartialEq)]
enum Item {
    Run(Vec<Activity>),
    Call(Call),
}

impl Item {
    /// A call that left the log at some position came after the change at that position.
    fn order(&self) -> (i64, usize) {
        match self {
            Self::Run(run) => (run.last().map_or(0, |entry| entry.position), 0),
            Self::Call(call) => (call.position, call.number + 1),
        }
    }
}

fn runs(activity: &[Activity]) -> impl Iterator<Item = &[Activity]> {
    let is_pending = |entry: &Activity| entry.posts.iter().any(|post| post.marked);
    activity.chunk_by(move |one, next| {
        // What has been kept is closed: undoing the next request must not take it along.
        let was_kept = !is_pending(one) && is_pending(next);
        one.actor == next.actor
            && one.undone == next.undone
            && next.at.0 - one.at.0 <= RUN_SECONDS
            && !was_kept
    })
}

/// A toast for each change by one of this person's own agents.
pub fn announce_changes() {
    let (store, edits, toasts) = (use_store(), use_edits(), use_toasts());
    let announce = move |fresh: &Vec<Activity>, _: Option<&_>, _| {
        let Some(entry) =
            fresh.iter().rfind(|entry| entry.actor.user == Some(store.me().id) && !entry.undone)
        else {
            return;
        };
        let ((headline, detail), command) =
            (describe(entry, &store.team(), store.today.get()), entry.command);
        let who = entry.actor.token.as_deref().unwrap_or("Agent");
        let toast =
            Toast::new(format!("{who}: {headline}{}{detail}", if detail.is_empty() { "" } else { " · " }))
                .by_agent();
        let posts: Vec<_> = entry.posts.iter().filter_map(|post| store.post(post.id)).collect();
        toasts.show(edits.offer_show(toast, &posts).offer("Undo", move || edits.undo(vec![command], false)));
    };
    Effect::watch(move || store.fresh_activity(), announce, false);
}

#[component]
pub fn ActivityList() -> impl IntoView {
    let (store, calls) = (use_store(), use_agents().calls);
    let items = Derived::new(move |_| {
        let activity = store.activity().read();
        let items =
            runs(&activity).map(|run| Item::Run(run.to_vec())).chain(calls.get().into_iter().map(Item::Call));
        items.map(|item| (item.order(), item)).collect::<std::collections::BTreeMap<_, _>>()
    });
    let row = move |order: (i64, usize)| {
        let item = Derived::new(move |_| items.read().get(&order).cloned());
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
            <ol aria-label="Activity"><For each=newest_first key=|order| *order children=row /></ol>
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
            {is_change.then(|| icon(Icon::Sparkle))} <strong>{text}</strong> <span>{move || locale::ago(at, store.ticking_now())}</span>
        </p>
    }
}

fn show_button(post: Option<PostId>) -> impl IntoView {
    let screen = use_screen();
    post.map(
        |id| view! { <button class="button small" on:click=move |_| screen.show_post(id)>"Show"</button> },
    )
}

fn call_view(call: Call) -> impl IntoView {
    view! {
        <li class:failed=call.failed>
            {headline(call.headline, call.at, false)}
            <p>{call.detail}</p>
            <p class="activity-source"><code>{call.tool.name()}</code> {show_button(call.post)}</p>
        </li>
    }
}

fn run_view(run: Vec<Activity>) -> Option<impl IntoView> {
    let (store, edits, last) = (use_store(), use_edits(), run.last()?);
    let (team, today) = (store.team(), store.today.get());
    let can_undo = store.can_edit() && !last.undone;
    let touched = || run.iter().flat_map(|entry| &entry.posts);
    let marked: std::collections::BTreeSet<PostId> =
        touched().filter(|post| post.marked).map(|post| post.id).collect();
    let marked: Vec<PostId> = marked.into_iter().collect();
    let undo = move |commands: Vec<CommandId>, class: &'static str, name: String| {
        can_undo.then(|| view! { <button class=class on:click=move |_| edits.undo(commands.clone(), false)>{name}</button> })
    };
    let step = |entry: &Activity| {
        let (headline, detail) = describe(entry, &team, today);
        view! { <li><span>{headline} " " <small>{detail}</small> " " <code>{entry.tool.clone()}</code></span> {undo(vec![entry.command], "link", "Undo".into())}</li> }
    };
    let (title, body) = match run.as_slice() {
        [only] => {
            let (title, detail) = describe(only, &team, today);
            (title, view! { <p>{detail}</p> }.into_any())
        }
        _ => (
            format!("Made {} changes", run.len()),
            view! { <ul>{run.iter().map(step).collect_view()}</ul> }.into_any(),
        ),
    };
    let all = if touched().count() > 1 { " all" } else { "" };
    let is_pending = !marked.is_empty();
    let keep = (is_pending && store.can_edit())
        .then(|| view! { <button class="button small" on:click=move |_| edits.apply(&marked, &Op::Keep)>"Keep" {all}</button> });
    Some(view! {
        <li class="run" class:pending=is_pending class:undone=last.undone>
            {headline(title, last.at, true)}
            {body}
            <p class="activity-source">
                {last.actor.caption()} {(run.len() == 1).then(|| view! { " · " <code>{last.tool.clone()}</code> })} {last.undone.then_some(" · Undone")}
            </p>
            <div class="button-row">
                {show_button(last.posts.first().filter(|_| !last.undone).map(|post| post.id))}
                {keep}
                {undo(run.iter().map(|entry| entry.command).collect(), "button small", format!("Undo{all}"))}
            </div>
        </li>
    })
}
