//! Who changed what, when and by which channel, with Restore.

use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        api,
        browser::Tasks,
        locale,
        reactive::{Derived, effect},
        store::{Store, use_store},
    },
    plan::{
        Channel, Field, Op, Review, Revision,
        change::Diff,
        wire::{History, Piece, Version},
    },
};

#[component]
pub fn Versions() -> impl IntoView {
    let (store, editing, tasks) = (use_store(), expect_context::<Editing>(), Tasks::new());
    let changed = Derived::new(move |_| editing.post.read().changed);
    let (history, has_failed) =
        (RwSignal::new(History { versions: Vec::new(), earlier: None }), RwSignal::new(false));
    let load = move |up_to: Revision| {
        let asked = changed.get_untracked();
        tasks.spawn(async move {
            let page =
                store.request::<History>(api::get(format!("posts/{}/history/{up_to}", editing.id))).await;
            has_failed.set(page.is_err());
            if let Some(page) = page.ok().filter(|_| asked == changed.get()) {
                let mut history = history.write();
                history.versions.retain(|version| version.revision > up_to);
                history.versions.extend(page.versions);
                history.earlier = page.earlier;
            }
        });
    };
    effect(move || {
        store.track_retries();
        if changed.get() > 0 {
            load(changed.get());
        }
    });
    let end = move || {
        match history.read().earlier {
        _ if has_failed.get() => view! { "The history could not be loaded. " <button class="link" on:click=move |_| store.retry_loading()>"Try again"</button> }.into_any(),
        Some(earlier) => view! { <button class="link" on:click=move |_| load(earlier)>"Show earlier changes"</button> }.into_any(),
        None => (changed.get() == 0).then_some("Changes will be listed here.").into_any(),
    }
    };
    let is_latest =
        move |revision| history.read().versions.first().is_some_and(|latest| latest.revision == revision);
    view! {
        <ol class="history" aria-label="History">
            <For each=move || history.get().versions key=|version| version.revision children=move |version| entry(version, is_latest) />
        </ol>
        <p class="list-end">{end}</p>
    }
}

fn entry(version: Version, is_latest: impl Fn(Revision) -> bool + Send + Sync + 'static) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let Version { revision, at, actor, is_first, is_undo, texts, others } = version;
    let channel = match actor.channel {
        Channel::Page => "in the planner",
        Channel::Webmcp => "through WebMCP",
        Channel::Http => "through the HTTP API",
        Channel::Mcp => "through MCP",
        Channel::CommandLine => "on the server",
    };
    let opening = [is_first.then_some("Made the post"), is_undo.then_some("Undid a change")]
        .into_iter()
        .flatten()
        .map(str::to_owned);
    let sentences = opening.chain(
        others
            .iter()
            .filter(|diff| !(is_first && matches!(diff, Diff::Owner(..))))
            .map(|diff| sentence(diff, store)),
    );
    let piece = |piece| match piece {
        Piece::Kept(text) => text.into_any(),
        Piece::Removed(text) => view! { <del>{text}</del> }.into_any(),
        Piece::Added(text) => view! { <ins>{text}</ins> }.into_any(),
    };
    let text = move |(field, pieces): (Field, Vec<Piece>)| {
        view! {
            <div><small>{field.caption()}</small><p class="difference" dir="auto">{pieces.into_iter().map(piece).collect_view()}</p></div>
        }
    };
    view! {
        <li>
            <div class="history-head">
                <p><strong dir="auto">{actor.caption()}</strong> <small>{locale::moment(store.team().zone.local(at), store.today.get())} " · " {channel}</small></p>
                <Show when=move || !editing.is_locked() && !is_latest(revision)>
                    <button class="button small" title="Bring back the text, labels and images as they were after this change" on:click=move |_| editing.apply(Op::RestoreVersion(revision))>"Restore"</button>
                </Show>
            </div>
            {sentences.map(|sentence| view! { <p>{sentence}</p> }).collect_view()}
            {texts.into_iter().map(text).collect_view()}
        </li>
    }
}

fn sentence(diff: &Diff, store: Store) -> String {
    let team = store.team();
    let moment = |at| locale::moment(team.zone.local(at), store.today.get());
    match diff {
        Diff::Schedule(Some(from), Some(to)) => {
            format!("Moved it from {} to {}", moment(from.at), moment(to.at))
        }
        Diff::Schedule(None, Some(to)) => format!("Scheduled it for {}", moment(to.at)),
        Diff::Schedule(_, None) => "Moved it to the drafts".to_owned(),
        Diff::Labels(_, labels) if labels.is_empty() => "Took the labels off".to_owned(),
        Diff::Labels(_, labels) => format!("Set the labels to {}", labels.join(", ")),
        Diff::Images(before, after) if after.len() > before.len() => "Added images".to_owned(),
        Diff::Images(before, after) if after.len() < before.len() => "Removed images".to_owned(),
        Diff::Posted(before, after) if after.len() < before.len() => "Marked it as not posted".to_owned(),
        Diff::Posted(_, after) => format!(
            "Marked it as posted on {}",
            after.keys().map(|n| n.name()).collect::<Vec<_>>().join(", ")
        ),
        Diff::Trashed(_, true) => "Moved it to the trash".to_owned(),
        Diff::Trashed(_, false) => "Restored it from the trash".to_owned(),
        Diff::Review(_, Some(Review::Requested { .. })) => "Asked for a review".to_owned(),
        Diff::Review(_, Some(Review::ChangesRequested { .. })) => "Asked for changes".to_owned(),
        Diff::Review(_, Some(Review::Approved { by, .. })) => format!("Approved by {by}"),
        Diff::Review(Some(Review::Approved { .. }), None) => "The approval was cleared".to_owned(),
        Diff::Review(_, None) => "Cleared the review".to_owned(),
        Diff::Owner(_, None) => "Left it without an owner".to_owned(),
        Diff::Owner(_, Some(id)) => {
            format!("Gave it to {}", team.person(*id).map_or("somebody who has left", |person| &person.name))
        }
        Diff::Restored(_) => "Restored an earlier version".to_owned(),
        Diff::Images(..) | Diff::Text(..) | Diff::Comment(_) => format!("Changed the {}", diff.caption()),
    }
}
