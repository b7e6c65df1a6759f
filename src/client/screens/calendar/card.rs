//! One card for each post. Cards have no listeners of their own: `clicks`, `drag` and `keys` listen for all of them.

use std::{collections::BTreeSet, sync::Arc};

use leptos::prelude::*;

use super::keyed::{Keyed, KeyedItem};
use crate::{
    client::{
        platform::locale,
        state::{Screen, Store, address, store::Listing, use_agents, use_screen, use_store, webmcp::Agents},
        ui::{Icon, classes, icon, label_chip, network_mark, tint},
    },
    plan::{Instant, Need, Post, PostId, Settings, Status, Team, limits::listed},
};

const PREVIEW_BYTES: usize = 160;

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// On a day or an hour.
    Brief,
    /// In the tray or the list, with the start of its copy and its labels.
    Full,
}

#[derive(PartialEq)]
pub struct Card {
    post: Arc<Post>,
    team: Arc<Team>,
    shape: Shape,
    can_move: bool,
    is_due: bool,
    is_selected: bool,
    is_glanced_at: bool,
    is_spotlit: bool,
}

/// Everything besides its post that decides how a card looks.
pub struct CardContext {
    team: Arc<Team>,
    now: Instant,
    can_move: bool,
    selection: BTreeSet<PostId>,
    glanced_at: BTreeSet<PostId>,
    spotlight: Option<PostId>,
}

impl CardContext {
    pub fn read(store: Store, screen: Screen, agents: Agents) -> Self {
        Self {
            team: store.team(),
            now: store.ticking_now(),
            can_move: store.can_edit(),
            selection: screen.selection.get(),
            glanced_at: agents.calls.glanced_at.get(),
            spotlight: screen.spotlight.get(),
        }
    }

    pub fn cards(&self, posts: &[Arc<Post>], shape: Shape) -> Keyed<Card> {
        let card = |post: &Arc<Post>| Card {
            post: post.clone(),
            team: self.team.clone(),
            shape,
            can_move: self.can_move,
            is_due: post.at() <= Some(self.now) && post.status() == Status::Scheduled,
            is_selected: self.selection.contains(&post.id),
            is_glanced_at: self.glanced_at.contains(&post.id),
            is_spotlit: self.spotlight == Some(post.id),
        };
        posts.iter().map(card).collect()
    }
}

/// The cards of a list that has no days.
#[component]
pub fn ListedCards(listing: Listing) -> impl IntoView {
    let (store, screen, agents) = (use_store(), use_screen(), use_agents());
    let cards = Memo::new(move |_| {
        CardContext::read(store, screen, agents).cards(&listing.posts.read(), Shape::Full)
    });
    screen.count_as_in_view(listing.posts);
    move || cards.get()
}

impl KeyedItem for Card {
    fn key(&self) -> impl PartialEq {
        self.post.id
    }

    fn draw(&self) -> AnyView {
        let (post, settings) = (&self.post, &self.team.settings);
        let first_tint = post.content.labels.first().map(|label| tint(settings, label));
        let time = self.team.local_time(post).map(|local| locale::time(local.time()));
        view! {
            <div class=self.class() data-post=post.id.to_string() data-tint=first_tint>
                <a
                    class="card-link"
                    href=address::of_post(post.id)
                    draggable="false"
                    data-stop=post.id.to_string()
                >
                    {time.map(|time| view! { <span class="card-time">{time}</span> })}
                    <span class="card-title" dir="auto" translate="no">
                        {post.heading()}
                    </span>
                    <span class="card-networks">
                        {post
                            .content
                            .accounts()
                            .map(|account| network_mark(account.network()))
                            .collect_view()}
                    </span>
                    {self.states()}
                    {(self.shape == Shape::Full).then(|| details(post, settings))}
                </a>
                {self
                    .can_move
                    .then(|| {
                        view! { <button class="card-menu" tabindex="-1" aria-label="Move to…"></button> }
                    })}
            </div>
        }
        .into_any()
    }
}

impl Card {
    fn class(&self) -> String {
        classes(&[
            ("card", true),
            ("full", self.shape == Shape::Full),
            ("marked", self.post.marked),
            ("posted", self.post.status() == Status::Posted),
            ("selected", self.is_selected),
            ("glanced", self.is_glanced_at),
            ("spotlit", self.is_spotlit),
        ])
    }

    fn states(&self) -> Option<impl IntoView + use<>> {
        let (post, settings) = (&self.post, &self.team.settings);
        let (done, to_go) = (post.content.posted.keys().copied(), post.content.unposted());
        let is_half_posted = !post.content.posted.is_empty() && post.status() != Status::Posted;
        let half = match is_half_posted {
            true => format!(
                "Posted on {}; {} to go",
                listed(done.map(|account| settings.caption(account))),
                listed(to_go.map(|account| settings.caption(account)))
            ),
            false => String::new(),
        };
        let states = [
            (self.is_selected, "Selected", Icon::Selected, "accent"),
            (post.needs(Need::Review, settings), "Needs review", Icon::Eye, "caution"),
            (post.needs(Need::Changes, settings), "Changes requested", Icon::Comment, "caution"),
            (
                post.counts_as_approved(settings) && post.status() != Status::Posted,
                "Approved",
                Icon::Check,
                "good",
            ),
            (post.status() == Status::Posted, "Posted", Icon::Sent, "plain"),
            (is_half_posted, &half, Icon::Half, "good"),
            (self.is_due, "Due", Icon::Clock, "caution"),
            (post.marked, "Changed by an agent", Icon::Sparkle, "agent"),
        ];
        let state = |(is_so, name, shape, tone): (bool, &str, Icon, &'static str)| {
            is_so.then(|| {
                view! {
                    <span
                        class="card-state"
                        data-tone=tone
                        role="img"
                        aria-label=name.to_owned()
                        title=name.to_owned()
                    >
                        {icon(shape)}
                    </span>
                }
            })
        };
        let states: Vec<_> = states.into_iter().filter_map(state).collect();
        let excess = post.too_long(settings).next().map(|(network, length)| {
            let limit = settings.limit(network);
            let name = format!("The {} copy {}", network.name(), length.complaint(limit));
            let over = length
                .used
                .checked_sub(limit)
                .filter(|over| *over > 0)
                .map_or("!".to_owned(), |over| format!("+{over}"));
            view! {
                <span class="card-excess" role="img" aria-label=name.clone() title=name.clone()>
                    {over}
                </span>
            }
        });
        (excess.is_some() || !states.is_empty())
            .then(|| view! { <span class="card-states">{excess} {states}</span> })
    }
}

fn details(post: &Post, settings: &Settings) -> impl IntoView + use<> {
    let labels = post.content.labels.iter().take(2).map(|label| label_chip(settings, label));
    view! {
        <span class="card-preview" dir="auto" translate="no">
            {post.preview(PREVIEW_BYTES)}
        </span>
        <span class="card-labels">{labels.collect_view()}</span>
    }
}
