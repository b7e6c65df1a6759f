//! Who changed what, when and by which channel, with Restore.

use leptos::prelude::*;

use super::{Editing, restore::RestoreDialog};
use crate::{
    client::{
        platform::{api, locale, tasks::Tasks},
        screens::shared::delivery_name,
        state::{Store, use_store},
        ui::difference,
    },
    plan::{
        AccountKey, Channel, Review, Revision, Schedule, Team, change::Diff, delivery::State, limits::listed,
        media::wording::describe_change,
    },
    wire::{History, Version},
};

#[component]
pub fn Versions() -> impl IntoView {
    let (store, editing, tasks) = (use_store(), expect_context::<Editing>(), Tasks::new());
    // A delivery makes a revision without changing the content.
    let changed =
        Memo::new(move |_| editing.post.with(|post| if post.changed > 0 { post.revision } else { 0 }));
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
    Effect::new(move || {
        store.track_retries();
        if changed.get() > 0 {
            load(changed.get());
        }
    });
    let end = move || match history.read().earlier {
        _ if has_failed.get() => view! {
            "The history could not be loaded. "
            <button class="link" on:click=move |_| store.retry_loading()>
                "Try again"
            </button>
        }
        .into_any(),
        Some(earlier) => view! {
            <button class="link" on:click=move |_| load(earlier)>
                "Show earlier changes"
            </button>
        }
        .into_any(),
        None => (changed.get() == 0).then_some("Changes will be listed here.").into_any(),
    };
    let restoring = RwSignal::new(None);
    view! {
        <ol class="history" aria-label="History">
            <For
                each=move || history.get().versions
                key=|version| (version.revision, version.is_current)
                children=move |version| entry(version, restoring)
            />
        </ol>
        <p class="list-end">{end}</p>
        {move || {
            restoring
                .get()
                .map(|revision| view! { <RestoreDialog revision on_close=move || restoring.set(None) /> })
        }}
    }
}

fn entry(version: Version, restoring: RwSignal<Option<Revision>>) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let Version { revision, at, actor, is_first, is_undo, is_current, texts, others } = version;
    let is_text_version =
        is_first || !texts.is_empty() || others.iter().any(|diff| !matches!(diff, Diff::Delivery(..)));
    let channel = match actor.channel {
        Channel::Page => "in the planner",
        Channel::Webmcp => "through WebMCP",
        Channel::Http => "through the HTTP API",
        Channel::Mcp => "through MCP",
        Channel::CommandLine => "on the server",
        Channel::Queue => "from the queue",
    };
    let sentences = move || {
        let opening = [is_first.then_some("Made the post"), is_undo.then_some("Undid a change")];
        let others = others.iter().filter(|diff| !(is_first && matches!(diff, Diff::Owner(..))));
        let all =
            opening.into_iter().flatten().map(str::to_owned).chain(others.map(|diff| sentence(diff, store)));
        all.map(|sentence| view! { <p>{sentence}</p> }).collect_view()
    };
    view! {
        <li>
            <div class="history-head">
                <p>
                    <strong dir="auto" translate="no">
                        {actor.caption()}
                    </strong>
                    <small>{move || store.spell(at)} " · " {channel}</small>
                </p>
                <Show when=move || !editing.is_locked() && !is_current && is_text_version>
                    <button class="button small" on:click=move |_| restoring.set(Some(revision))>
                        "Restore…"
                    </button>
                </Show>
                {(is_current && is_text_version).then(|| view! { <small>"Same text as now"</small> })}
            </div>
            {sentences}
            {texts
                .into_iter()
                .map(|(field, pieces)| difference(
                    field.caption_in(&untrack(|| store.team()).settings),
                    pieces,
                ))
                .collect_view()}
        </li>
    }
}

fn sentence(diff: &Diff, store: Store) -> String {
    let (team, moment) = (store.team(), |at| store.spell(at));
    let name = |account: &AccountKey| team.settings.caption(*account);
    let accounts = || listed(diff.accounts().iter().map(name));
    match diff {
        Diff::Schedule(from, Some(to)) => {
            let moved = match from {
                Some(from) if from.at == to.at => None,
                Some(from) => Some(format!("Moved it from {} to {}", moment(from.at), moment(to.at))),
                None => Some(format!("Scheduled it for {}", moment(to.at))),
            };
            let own = own_times(from.as_ref(), to, &team);
            let all = Vec::from_iter(moved.into_iter().chain(own));
            if all.is_empty() { "Set its time again".to_owned() } else { all.join(". ") }
        }
        Diff::Chosen(_, Some(chosen)) if !chosen.is_empty() => {
            format!("Made it a post for {}", listed(chosen.iter().map(name)))
        }
        Diff::Chosen(_, Some(_)) => "Left every account out".to_owned(),
        Diff::Chosen(_, None) => "Made it a post for the usual accounts".to_owned(),
        Diff::Schedule(_, None) => "Moved it to the drafts".to_owned(),
        Diff::Labels(_, labels) if labels.is_empty() => "Took the labels off".to_owned(),
        Diff::Labels(_, labels) => format!("Set the labels to {}", labels.join(", ")),
        Diff::Media(before, after) => describe_change(before, after, &team.settings),
        Diff::Posted(_, after) if after.is_empty() => format!("Marked it as not posted on {}", accounts()),
        Diff::Posted(before, _) if before.is_empty() => format!("Marked it as posted on {}", accounts()),
        Diff::Posted(..) => format!("Changed the link or time for {}", accounts()),
        Diff::Emptied(before, after) => match listed(after.difference(before).map(name)) {
            emptied if emptied.is_empty() => {
                format!("No longer waiting for copy for {}", listed(before.difference(after).map(name)))
            }
            emptied => format!("Waiting for new copy for {emptied}"),
        },
        Diff::Trashed(_, true) => "Moved it to the trash".to_owned(),
        Diff::Trashed(_, false) => "Restored it from the trash".to_owned(),
        Diff::Review(_, Some(Review::Requested { again: true, .. })) => "It needs review again".to_owned(),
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
        Diff::Delivery(account, State::Queued) => format!("Queued it for {}", name(account)),
        Diff::Delivery(account, State::NotQueued) => format!("No longer queued for {}", name(account)),
        Diff::Delivery(account, state) => format!("{} on {}", delivery_name(*state), name(account)),
        Diff::Text(..) | Diff::Comment(_) | Diff::Reopened => format!("Changed the {}", diff.caption()),
    }
}

/// Those that were set or cleared, and not those that only moved along.
fn own_times(from: Option<&Schedule>, to: &Schedule, team: &Team) -> Vec<String> {
    let time = |of: &Schedule, account| Some(team.zone.local(*of.own.get(&account)?).time());
    let sentence = |account: AccountKey| {
        let (name, now) = (team.settings.caption(account), time(to, account));
        (from.and_then(|from| time(from, account)) != now).then(|| match now {
            Some(now) => format!("{name} goes out at {}", locale::time(now)),
            None => format!("{name} has no time of its own any more"),
        })
    };
    team.settings.all_accounts().into_iter().filter_map(sentence).collect()
}
