//! Which accounts, and which part of a thread, a file is for. It shows only where there is a choice.

use std::collections::BTreeSet;

use leptos::prelude::*;

use super::Uploads;
use crate::{
    client::{
        state::use_store,
        ui::{Icon, Popover, account_picture, icon, truth},
    },
    plan::{AccountKey, Field, MediaId, Op, media::Placement},
};

#[component]
pub fn Where(uploads: Uploads, id: MediaId, name: Memo<String>) -> impl IntoView {
    let (store, editing) = (use_store(), uploads.editing);
    let placement = Memo::new(move |_| {
        let post = editing.post.read();
        post.content
            .media
            .iter()
            .find(|file| file.id == id)
            .map(|file| file.placement.clone())
            .unwrap_or_default()
    });
    let accounts = Memo::new(move |_| {
        let mut accounts = editing.post.read().content.accounts_in_use(&store.team().settings);
        accounts.extend(&placement.read().accounts);
        accounts
    });
    let last_part = Memo::new(move |_| {
        let content = &editing.post.read().content;
        let included = content.accounts().filter(|account| placement.read().includes(*account));
        let parts = included.map(|account| account.network().parts(content.text(Field::Copy(account))).len());
        u8::try_from(parts.max().unwrap_or(0).saturating_sub(1)).unwrap_or(u8::MAX)
    });
    let part = Memo::new(move |_| placement.read().part.min(last_part.get()));
    let summary = Memo::new(move |_| {
        let placement = placement.read();
        let audience = match placement.accounts.is_empty() {
            true => (accounts.read().len() > 1).then(|| "All accounts".to_owned()),
            false => Some(placement.audience(&store.team().settings)),
        };
        let part = (last_part.get() > 0).then(|| format!("Part {}", usize::from(part.get()) + 1));
        audience.into_iter().chain(part).collect::<Vec<_>>().join(" · ")
    });
    let place = Callback::new(move |placement| editing.apply(Op::PlaceMedia(vec![(id, placement)])));
    let has_choice =
        Memo::new(move |_| uploads.is_open() && (accounts.read().len() > 1 || last_part.get() > 0));
    let fixed = move || (!summary.read().is_empty()).then(|| view! { <p class="media-where">{summary}</p> });
    let button = move || {
        view! {
            <span class="unseen">{name} " is for: "</span>
            {summary}
            {icon(Icon::Down)}
        }
    };
    view! {
        <Show when=move || has_choice.get() fallback=fixed>
            <Popover name="Where it goes" class="media-where" has_text=true button>
                <div class="placement">
                    <Show when=move || { accounts.read().len() > 1 }>
                        <AccountChoice accounts placement place />
                    </Show>
                    <Show when=move || { last_part.get() > 0 }>
                        <PartChoice part last_part placement place />
                    </Show>
                </div>
            </Popover>
        </Show>
    }
}

#[component]
fn AccountChoice(
    accounts: Memo<BTreeSet<AccountKey>>,
    placement: Memo<Placement>,
    place: Callback<Placement>,
) -> impl IntoView {
    let store = use_store();
    let choice = move |account: AccountKey| {
        let toggled = move || placement.read().toggled(account, &accounts.read());
        view! {
            <label class="check">
                <input
                    type="checkbox"
                    prop:checked=move || placement.read().includes(account)
                    disabled=move || toggled().is_none()
                    on:change=move |_| {
                        if let Some(placement) = toggled() {
                            place.run(placement);
                        }
                    }
                />
                {move || account_picture(&store.team().settings, account)}
                <span translate="no">{move || store.team().settings.caption(account)}</span>
            </label>
        }
    };
    view! {
        <fieldset>
            <legend>"Use it for"</legend>
            <For each=move || accounts.get() key=|account| *account children=choice />
        </fieldset>
    }
}

#[component]
fn PartChoice(
    part: Memo<u8>,
    last_part: Memo<u8>,
    placement: Memo<Placement>,
    place: Callback<Placement>,
) -> impl IntoView {
    view! {
        <fieldset>
            <legend>"In a thread"</legend>
            <div class="chips">
                <For each=move || 0..=last_part.get() key=|index| *index let:index>
                    <button
                        class="chip choice"
                        aria-pressed=move || truth(part.get() == index)
                        on:click=move |_| {
                            place
                                .run(Placement {
                                    part: index,
                                    ..placement.get()
                                })
                        }
                    >
                        {format!("Part {}", usize::from(index) + 1)}
                    </button>
                </For>
            </div>
        </fieldset>
    }
}
