//! One card for each post. Cards have no listeners of their own: `drag` and `keys` listen for all of them.

use std::sync::Arc;

use leptos::prelude::*;

use crate::{
    client::{
        address, locale,
        shell::use_screen,
        store::use_store,
        ui::{brief_memo, icon, label_chip, network_mark, tint},
        webmcp::use_agents,
    },
    plan::{Need, Post, PostId, Status, Team},
};

const PREVIEW_BYTES: usize = 160;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// On a day or an hour.
    Brief,
    /// In the tray or the list, with the start of its copy and its labels.
    Full,
}

#[component]
pub fn Cards(#[prop(into)] posts: Signal<Vec<Arc<Post>>>, shape: Shape) -> impl IntoView {
    let ids = Memo::new(move |_| posts.read().iter().map(|post| post.id).collect::<Vec<_>>());
    view! { <For each=move || ids.get() key=|id| *id children=move |id| card(id, shape) /> }
}

#[derive(PartialEq)]
struct Look {
    post: Arc<Post>,
    team: Arc<Team>,
    is_due: bool,
    is_selected: bool,
    is_glanced_at: bool,
    is_spotlit: bool,
}

fn card(id: PostId, shape: Shape) -> impl IntoView {
    let (store, screen, agents) = (use_store(), use_screen(), use_agents());
    let look = brief_memo(move || {
        let post = store.post(id)?;
        Some(Look {
            is_due: post.status() == Status::Scheduled && post.at() <= Some(store.ticking_now()),
            is_selected: screen.selection.read().contains(&id),
            is_glanced_at: agents.glanced_at.read().contains(&id),
            is_spotlit: screen.spotlight.get() == Some(id),
            team: store.team(),
            post,
        })
    });
    let class = move || {
        let look = look.read();
        let look = look.as_ref()?;
        let flags = [
            ("card", true),
            ("full", shape == Shape::Full),
            ("marked", look.post.marked),
            ("posted", look.post.status() == Status::Posted),
            ("selected", look.is_selected),
            ("glanced", look.is_glanced_at),
            ("spotlit", look.is_spotlit),
        ];
        Some(
            flags
                .into_iter()
                .filter_map(|(name, is_set)| is_set.then_some(name))
                .collect::<Vec<_>>()
                .join(" "),
        )
    };
    let first_tint = move || {
        look.read()
            .as_ref()
            .and_then(|look| Some(tint(&look.team.settings, look.post.content.labels.first()?)))
    };
    let face = move || look.read().as_ref().map(|look| face(look, shape));
    view! {
        <div class=class data-post=id.to_string() data-tint=first_tint>
            <a class="card-link" href=address::of_post(id) draggable="false">{face}</a>
            {untrack(|| store.can_edit()).then(|| view! { <button class="card-menu" tabindex="-1" aria-label="Move to…">{icon("more")}</button> })}
        </div>
    }
}

fn face(look: &Look, shape: Shape) -> impl IntoView + use<> {
    let &Look { ref post, ref team, is_due, is_selected, .. } = look;
    let settings = &team.settings;
    let time = team
        .local_time(post)
        .map(|local| view! { <span class="card-time">{locale::time(local.time())}</span> });
    let state = |name: &'static str, shape: &'static str| {
        view! { <span class="icon card-state" data-icon=shape role="img" aria-label=name title=name></span> }
    };
    let states = [
        (is_selected, "Selected", "selected"),
        (post.awaits() == Some(Need::Review), "Needs review", "eye"),
        (post.awaits() == Some(Need::Changes), "Changes requested", "comment"),
        (post.content.is_approved() && post.status() != Status::Posted, "Approved", "check"),
        (post.status() == Status::Posted, "Posted", "sent"),
        (is_due, "Due", "clock"),
        (post.marked, "Changed by an agent", "sparkle"),
    ];
    let excess = post.too_long(settings).next().filter(|_| post.needs_shortening(settings)).map(|(network, length)| {
        let limit = settings.limit(network);
        let name = format!("The {} copy {}", network.name(), length.complaint(limit));
        let over = length.used.checked_sub(limit).filter(|over| *over > 0).map_or("!".to_owned(), |over| format!("+{over}"));
        view! { <span class="card-excess" role="img" aria-label=name.clone() title=name.clone()>{over}</span> }
    });
    let details = (shape == Shape::Full).then(|| {
        view! {
            <span class="card-preview" dir="auto">{post.preview(PREVIEW_BYTES)}</span>
            <span class="card-labels">{post.content.labels.iter().take(2).map(|label| label_chip(settings, label)).collect_view()}</span>
        }
    });
    view! {
        {time}
        <span class="card-title" dir="auto">{post.heading()}</span>
        <span class="card-networks">{post.content.networks().map(network_mark).collect_view()}</span>
        <span class="card-states">
            {excess} {states.into_iter().filter(|(is_so, ..)| *is_so).map(|(_, name, shape)| state(name, shape)).collect_view()}
        </span>
        {details}
    }
}
