//! The last step, which is a person's: Postboard publishes nothing itself.

use leptos::prelude::*;

use super::{Editing, images};
use crate::{
    client::{
        locale,
        reactive::Derived,
        store::use_store,
        ui::{CopyButton, Icon, icon, network_mark},
    },
    plan::{Field, Image, Network, Op, Status, post::Posted},
};

#[component]
pub fn Posting() -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let is_held_back = Derived::new(move |_| {
        let (post, settings) = (editing.post.read(), &store.team().settings);
        // Copy that is still being saved is not what was approved.
        let is_rewriting = store
            .typing()
            .read()
            .iter()
            .any(|typed| typed.post == post.id && matches!(typed.field, Field::Copy(_)));
        settings.require_approval
            && post.status() != Status::Posted
            && (is_rewriting || !post.content.may_go_out(settings))
    });
    let explanation = || view! { <p class="banner">{icon(Icon::Eye)} <span>"In this team, a second person must approve a post before it goes out."</span></p> };
    view! { <Show when=move || !is_held_back.get() fallback=explanation><HandOver /></Show> }
}

#[component]
fn HandOver() -> impl IntoView {
    let editing = expect_context::<Editing>();
    let images = Derived::new(move |_| editing.post.read().content.images.clone());
    let download = move |(index, Image { id, .. }): (usize, Image)| {
        let alt = editing.text(Field::Alt(id));
        view! {
            <li class="button-row">
                <img src=images::address(id, "thumbnail") alt="" />
                <a class="button small" href=images::address(id, "original") download="">{icon(Icon::Download)} "Download image " {index + 1}</a>
                <Show when=move || !alt.read().is_empty()><span class="hint">"Alt text"</span> <CopyButton text=alt name="the alt text" /></Show>
            </li>
        }
    };
    view! {
        <div class="previews">
            <For each=move || editing.networks.get() key=|network| *network children=hand_over />
            <p class="list-end">"Write copy for a network first."</p>
        </div>
        <Show when=move || !images.read().is_empty()>
            <section class="posting" aria-label="Images to attach">
                <h3>{icon(Icon::Image)} "Images"</h3>
                <p class="hint">"No network’s composer takes images from a link, so attach them there."</p>
                <ul>{move || images.get().into_iter().enumerate().map(download).collect_view()}</ul>
            </section>
        </Show>
    }
}

fn hand_over(network: Network) -> impl IntoView {
    let (store, editing) = (use_store(), expect_context::<Editing>());
    let parts = editing.parts(network);
    let part =
        move |index: usize| Signal::derive(move || parts.read().get(index).cloned().unwrap_or_default());
    let composer = move || network.composer(&store.team().settings.account(network).server, &part(0).read());
    let reply = move |index: usize| {
        view! { <div class="button-row"><span class="hint">"Reply with part " {index + 1}</span> <CopyButton text=part(index) name=format!("part {}", index + 1) /></div> }
    };
    let caution = move || {
        let team = store.team();
        let (_, length) = editing.post.read().too_long(&team.settings).find(|(long, _)| *long == network)?;
        Some(
            view! { <p class="caution">"This copy " {length.complaint(team.settings.limit(network))} "."</p> },
        )
    };
    // A post can be "posted" without an approval, from an import or from before the rule.
    let may_go_out = move || editing.post.read().content.may_go_out(&store.team().settings);
    let posted = Derived::new(move |_| editing.post.read().content.posted.get(&network).cloned());
    view! {
        <Show when=move || !parts.read().is_empty()>
            <section class="posting" aria-label=format!("Post on {}", network.name())>
                <h3><span aria-hidden="true">{network_mark(network)}</span> {network.name()}</h3>
                {caution}
                <Show when=may_go_out>
                    <div class="button-row">
                        <CopyButton text=part(0) name=format!("the text for {}", network.name()) />
                        <a class="button small" href=composer target="_blank" rel="noreferrer external">{icon(Icon::Sent)} "Open in " {network.name()}</a>
                    </div>
                    <For each=move || 1..parts.read().len() key=|index| *index children=reply />
                </Show>
                {move || match posted.get() {
                    Some(posted) => record(editing, network, posted).into_any(),
                    None => mark(editing, network).into_any(),
                }}
            </section>
        </Show>
    }
}

fn mark(editing: Editing, network: Network) -> impl IntoView {
    let link = RwSignal::new(String::new());
    let submit = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        editing.apply(Op::MarkPosted { network, link: link.get() });
    };
    view! {
        <form class="form-row" on:submit=submit>
            <input aria-label="Link to the post" placeholder="Link to the post, if you like" inputmode="url" disabled=move || editing.is_locked() bind:value=link />
            <button class="button" disabled=move || editing.is_locked()>{icon(Icon::Check)} "Mark as posted"</button>
        </form>
    }
}

fn record(editing: Editing, network: Network, Posted { at, link }: Posted) -> impl IntoView {
    let store = use_store();
    view! {
        <div class="button-row posting-done">
            <span>{icon(Icon::Check)} " Posted " {move || locale::moment(store.team().zone.local(at), store.today.get())}</span>
            {(!link.is_empty()).then(|| view! { <a class="link" href=link target="_blank" rel="noreferrer external">"View"</a> })}
            <button class="link" disabled=move || editing.is_locked() on:click=move |_| editing.apply(Op::UnmarkPosted(network))>"Not posted after all"</button>
        </div>
    }
}
