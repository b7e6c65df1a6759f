//! What a person takes to one account's network by hand.

use leptos::prelude::*;

use super::{
    Editing,
    marking::{Progress, mark},
};
use crate::{
    client::{
        state::use_store,
        ui::{CopyButton, Icon, icon},
    },
    plan::{AccountKey, Field},
};

fn part(parts: Memo<Vec<String>>, index: usize) -> Signal<String> {
    Signal::derive(move || parts.read().get(index).cloned().unwrap_or_default())
}

pub fn hand_over(
    editing: Editing,
    account: AccountKey,
    parts: Memo<Vec<String>>,
    progress: Progress,
) -> impl IntoView {
    let (store, copy, first) = (use_store(), editing.text(Field::Copy(account)), part(parts, 0));
    let note_taken = move |_| progress.note_taken(0, first.get());
    let composer =
        move || account.network().composer(&store.team().settings.account(account).server, &first.read());
    let cautions = move || {
        let (post, settings) = (editing.post.read(), &store.team().settings);
        let long = post.too_long(settings).filter(|(long, _)| *long == account);
        let long =
            long.map(|(_, length)| format!("This copy {}.", length.complaint(settings.limit(account))));
        let files =
            post.content.media_problems(settings).into_iter().filter(|problem| problem.account == account);
        let all = long.chain(files.map(|problem| problem.to_string()));
        all.map(|caution| view! { <p class="caution">{caution}</p> }).collect_view()
    };
    view! {
        {cautions}
        <div class="button-row">
            <CopyButton
                text=first
                name=format!("the text for {}", untrack(|| store.team().settings.caption(account)))
                on:click=note_taken
            />
            <a
                class="button small"
                on:click=note_taken
                href=composer
                target="_blank"
                rel="noreferrer external"
            >
                {icon(Icon::Sent)}
                "Open in "
                {account.network().name()}
            </a>
        </div>
        {(!account.description().composer.contains("{text}"))
            .then(|| view! { <p class="hint">"It takes no text from a link, so copy that first."</p> })}
        {extra(editing, Field::ContentWarning(account), "content warning")}
        {follow_ups(editing, account, parts, Some(progress))}
        {mark(editing, account, copy, progress)}
    }
}

/// The rest of a thread, and the first comment. They stay at hand once the post is marked, since they come after it.
pub fn follow_ups(
    editing: Editing,
    account: AccountKey,
    parts: Memo<Vec<String>>,
    progress: Option<Progress>,
) -> AnyView {
    let reply = move |index: usize| {
        let text = part(parts, index);
        let note_taken = move |_| {
            if let Some(progress) = progress {
                progress.note_taken(index, text.get());
            }
        };
        view! {
            <div class="button-row">
                <span class="hint">"Reply with part " {index + 1}</span>
                <CopyButton text name=format!("part {}", index + 1) on:click=note_taken />
            </div>
        }
    };
    let parts_out =
        move || editing.post.read().deliveries.get(&account).map_or(0, |delivery| delivery.parts_out);
    view! {
        <For each=move || parts_out().max(1)..parts.read().len() key=|index| *index children=reply />
        {extra(editing, Field::FirstComment(account), "first comment")}
    }
    .into_any()
}

fn extra(editing: Editing, field: Field, what: &'static str) -> impl IntoView {
    let text = editing.text(field);
    view! {
        <Show when=move || !text.read().trim().is_empty()>
            <div class="button-row">
                <span class="hint">"Add the " {what}</span>
                <CopyButton text name=format!("the {what}") />
            </div>
        </Show>
    }
}
