//! The post as each network's feed would show it.

use std::ops::Range;

use leptos::prelude::*;

use super::Editing;
use crate::{
    client::{
        platform::{api, locale},
        state::use_store,
        ui::{initials, network_mark},
    },
    plan::{AccountKey, Field, Media, length},
};

/// About what fits on a line of a feed. No network documents its fold.
const LINE_LENGTH: usize = 70;
/// Where a network shows more than this at once, the preview folds all the same, to stay quick to lay out.
const MOST_LINES: u8 = 40;
const IMAGES_SHOWN: usize = 4;

#[component]
pub fn Previews() -> impl IntoView {
    let editing = expect_context::<Editing>();
    view! {
        <div class="previews">
            <For each=move || editing.accounts.get() key=|account| *account children=preview />
            <p class="list-end">"A preview appears here for each network that has copy."</p>
        </div>
    }
}

fn preview(account: AccountKey) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let parts = editing.parts(account);
    let count = Memo::new(move |_| parts.read().len());
    let details = Memo::new(move |_| store.team().settings.account(account));
    let name = move || {
        Some(details.get().name).filter(|name| !name.is_empty()).unwrap_or_else(|| "Your team".to_owned())
    };
    let byline = move || {
        let handle = Some(details.get().handle).filter(|handle| !handle.is_empty());
        let day = store
            .team()
            .local_time(&editing.post.read())
            .map(|local| locale::day(local.date(), store.today.get()));
        let who = handle.map_or_else(|| account.name(), |handle| format!("@{handle}"));
        format!("{who} · {}", day.unwrap_or_else(|| "Draft".to_owned()))
    };
    let part = move |index: usize| {
        let text = Memo::new(move |_| parts.read().get(index).cloned().unwrap_or_default());
        view! {
            <div class="preview-part">
                <header>
                    <span class="avatar" data-initials=move || initials(&name())></span>
                    <p>
                        <strong dir="auto" translate="no">
                            {name}
                        </strong>
                        <span>{byline}</span>
                    </p>
                    {(index == 0)
                        .then(|| view! { <span aria-hidden="true">{network_mark(account.network())}</span> })}
                </header>
                {body(text, account.description().fold)}
                {(index == 0).then(|| gallery(editing, account))}
            </div>
        }
    };
    view! {
        <Show when=move || { count.get() > 0 }>
            <article class="preview" aria-label=format!("Preview on {}", account.name())>
                <For each=move || 0..count.get() key=|index| *index children=part />
            </article>
        </Show>
    }
}

fn body(text: Memo<String>, fold: Option<u8>) -> impl IntoView {
    let is_unfolded = RwSignal::new(false);
    let shown = Memo::new(move |_| {
        let text = text.read();
        let cut = fold_at(&text, fold.unwrap_or(MOST_LINES)).filter(|_| !is_unfolded.get());
        (text[..cut.unwrap_or(text.len())].trim_end().to_owned(), cut.is_some())
    });
    view! {
        <p class="preview-text" dir="auto" translate="no">
            {move || coloured(&shown.read().0)}
            <Show when=move || {
                shown.read().1
            }>
                " " <button class="preview-more" on:click=move |_| is_unfolded.set(true)>
                    "…more"
                </button>
            </Show>
        </p>
    }
}

fn fold_at(text: &str, lines: u8) -> Option<usize> {
    let (mut line, mut column) = (0, 0);
    let (cut, letter) = text.char_indices().find(|(_, letter)| {
        column += 1;
        if *letter == '\n' || column > LINE_LENGTH {
            (line, column) = (line + 1, 0);
        }
        line == lines
    })?;
    let word_start = text[..cut]
        .rfind(char::is_whitespace)
        .filter(|start| !letter.is_whitespace() && cut - start < LINE_LENGTH);
    Some(word_start.unwrap_or(cut))
}

/// Links, hashtags and mentions take the link colour.
fn coloured(text: &str) -> impl IntoView + use<> {
    let mut links = length::links(text).into_iter().peekable();
    let (mut pieces, mut plain_from, mut before) = (Vec::new(), 0, ' ');
    for (at, letter) in text.char_indices() {
        let found = links.next_if(|link| link.start <= at).or_else(|| tag_at(text, at, before));
        if let Some(found) = found.filter(|found| found.start >= plain_from) {
            pieces.extend([(plain_from..found.start, false), (found.clone(), true)]);
            plain_from = found.end;
        }
        before = letter;
    }
    pieces.push((plain_from..text.len(), false));
    let piece = |(range, is_link): (Range<usize>, bool)| view! { <span class:preview-link=is_link>{text[range].to_owned()}</span> };
    pieces.into_iter().map(piece).collect_view()
}

fn tag_at(text: &str, at: usize, before: char) -> Option<Range<usize>> {
    let name = text[at..].strip_prefix(['#', '@']).filter(|_| !before.is_alphanumeric())?;
    let length = name.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(name.len());
    (length > 0).then_some(at..at + 1 + length)
}

fn gallery(editing: Editing, account: AccountKey) -> impl IntoView {
    let images = Memo::new(move |_| {
        editing
            .post
            .read()
            .content
            .media
            .iter()
            .take(account.description().media.most)
            .cloned()
            .collect::<Vec<_>>()
    });
    let picture = move |Media { id, width, height, .. }| {
        let alt = editing.text(Field::Alt(id));
        view! { <img src=api::media_address(id, "thumbnail") width=width height=height alt=move || alt.get() /> }
    };
    move || {
        let images = images.get();
        let more =
            images.len().checked_sub(IMAGES_SHOWN).filter(|more| *more > 0).map(|more| format!("+{more}"));
        (!images.is_empty()).then(|| {
            view! {
                <div class="gallery" data-more=more>
                    {images.into_iter().take(IMAGES_SHOWN).map(picture).collect_view()}
                </div>
            }
        })
    }
}
