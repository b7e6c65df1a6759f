//! The post as each account's feed would show it.

mod attachments;
mod text;

use leptos::prelude::*;

use self::{attachments::Attachments, text::Body};
use super::Editing;
use crate::{
    client::{state::use_store, ui::account_picture},
    plan::{AccountKey, Field, Media, network::FirstComment},
};

#[component]
pub fn Previews() -> impl IntoView {
    let editing = expect_context::<Editing>();
    view! {
        <div class="previews">
            <For each=move || editing.accounts.get() key=|account| *account children=preview />
            <p class="list-end">"A preview appears here for each account that has copy."</p>
        </div>
    }
}

fn preview(account: AccountKey) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let parts = editing.parts(account);
    let count = Memo::new(move |_| parts.read().len());
    let trimmed = |field| {
        let text = editing.text(field);
        Memo::new(move |_| text.read().trim().to_owned())
    };
    let (warning, comment) = (trimmed(Field::ContentWarning(account)), trimmed(Field::FirstComment(account)));
    let part = move |index: usize| {
        let text = Memo::new(move |_| parts.read().get(index).cloned().unwrap_or_default());
        // The parts are as typed, which the post may not hold yet.
        let files = Memo::new(move |_| {
            let (content, last) = (&editing.post.read().content, count.get().saturating_sub(1));
            let here = content.media_for(account).filter(|file| file.placement.part_up_to(last) == index);
            here.take(account.description().media.most).cloned().collect()
        });
        view! { <Part account text files warning /> }
    };
    let first_comment = move || match account.description().first_comment {
        FirstComment::Reply => {
            view! { <Part account text=comment files=Memo::new(|_| Vec::new()) warning /> }.into_any()
        }
        _ => view! { <Comment account text=comment /> }.into_any(),
    };
    view! {
        <Show when=move || { count.get() > 0 }>
            <article
                class="preview"
                data-network=account.network().key()
                aria-label=move || format!("Preview on {}", store.team().settings.caption(account))
            >
                <For each=move || 0..count.get() key=|index| *index children=part />
                <Show when=move || !comment.read().is_empty()>{first_comment}</Show>
            </article>
        </Show>
    }
}

/// One post, or one part of a thread.
#[component]
fn Part(
    account: AccountKey,
    text: Memo<String>,
    files: Memo<Vec<Media>>,
    warning: Memo<String>,
) -> impl IntoView {
    let (store, editing, network) = (use_store(), expect_context::<Editing>(), account.description());
    let shown = Memo::new(move |_| network.markup.show(&text.read()));
    let card = Memo::new(move |_| shown.read().card.clone());
    let byline = move || {
        let handle = store.team().settings.account(account).handle;
        let who = if handle.is_empty() { network.name.to_owned() } else { format!("@{handle}") };
        let at = editing.post.read().at_for(account);
        format!("{who} · {}", at.map_or_else(|| "Draft".to_owned(), |at| store.spell(at)))
    };
    let is_revealed = RwSignal::new(false);
    view! {
        <div class="preview-part">
            <header>
                {move || account_picture(&store.team().settings, account)} <p>
                    <Name account />
                    <span>{byline}</span>
                </p>
            </header>
            <Show when=move || !warning.read().is_empty()>
                <p class="preview-warning">
                    <span dir="auto" translate="no">
                        {warning}
                    </span>
                    <button class="link" on:click=move |_| is_revealed.set(!is_revealed.get())>
                        {move || if is_revealed.get() { "Show less" } else { "Show more" }}
                    </button>
                </p>
            </Show>
            <div class="preview-content" hidden=move || !(warning.read().is_empty() || is_revealed.get())>
                <Body shown fold=network.fold />
                <Attachments account files card />
            </div>
        </div>
    }
}

#[component]
fn Comment(account: AccountKey, text: Memo<String>) -> impl IntoView {
    let store = use_store();
    let shown = Memo::new(move |_| account.description().markup.show(&text.read()));
    view! {
        <section class="preview-comment">
            {move || account_picture(&store.team().settings, account)} <div>
                <span class="unseen">"First comment: "</span>
                <Name account />
                <Body shown fold=None />
            </div>
        </section>
    }
}

#[component]
fn Name(account: AccountKey) -> impl IntoView {
    let store = use_store();
    let name = move || {
        let details = store.team().settings.account(account);
        [details.name, details.handle]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_else(|| "Your team".to_owned())
    };
    view! {
        <strong dir="auto" translate="no">
            {name}
        </strong>
    }
}
