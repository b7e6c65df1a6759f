//! One card for each post. Cards have no listeners of their own: `clicks`, `drag` and `keys` listen for all of them.

mod accounts;
mod media;
mod shape;
mod states;

use std::{collections::BTreeSet, sync::Arc};

use leptos::prelude::*;
pub use shape::Shape;

use super::keyed::{Keyed, KeyedItem};
use crate::{
    client::{
        platform::locale,
        state::{Screen, Store, address, store::Listing, use_agents, use_screen, use_store, webmcp::Agents},
        ui::{classes, label_chip, tint},
    },
    plan::{AccountKey, Field, Instant, Post, PostId, Status, Team},
};

const PREVIEW_BYTES: usize = 240;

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
            is_due: post.next_at() <= Some(self.now)
                && post.status() == Status::Scheduled
                && !post.goes_out_by_itself(),
            is_selected: self.selection.contains(&post.id),
            is_glanced_at: self.glanced_at.contains(&post.id),
            is_spotlit: self.spotlight == Some(post.id),
        };
        posts.iter().map(card).collect()
    }
}

/// The cards of a list that has no days.
#[component]
pub fn ListedCards(listing: Listing, shape: Shape) -> impl IntoView {
    let (store, screen, agents) = (use_store(), use_screen(), use_agents());
    let cards =
        Memo::new(move |_| CardContext::read(store, screen, agents).cards(&listing.posts.read(), shape));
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
        let states = self.states();
        // The number that says "too long" is as wide as two icons.
        let icons = states.len() + usize::from(post.too_long(settings).next().is_some());
        let room = self.shape.room_for_marks(time.as_deref().unwrap_or_default(), icons);
        let (marked, spelled) = self.accounts(room);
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
                    {self.marks(&marked, room)}
                    {(!states.is_empty()).then(|| view! { <span class="card-states">{states}</span> })}
                    {self.details(&spelled)}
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
            (self.shape.class(), true),
            ("narrow", self.shape.is_narrow()),
            ("posted", self.post.status() == Status::Posted),
            ("selected", self.is_selected),
            ("glanced", self.is_glanced_at),
            ("spotlit", self.is_spotlit),
        ])
    }

    /// What only the larger shapes show.
    fn details(&self, spelled: &[AccountKey]) -> Vec<AnyView> {
        let parts = [self.preview(), self.spelled(spelled), self.thumbnail(), self.labels()];
        parts.into_iter().flatten().collect()
    }

    fn preview(&self) -> Option<AnyView> {
        // Without a title, the heading is already the start of the copy.
        let has_title = || !self.post.content.text(Field::Title).trim().is_empty();
        let is_shown = self.shape.is_listed() || (matches!(self.shape, Shape::Tall(_)) && has_title());
        let preview = is_shown.then(|| self.post.preview(PREVIEW_BYTES)).filter(|text| !text.is_empty())?;
        let preview = view! {
            <span class="card-preview" dir="auto" translate="no">
                {preview}
            </span>
        };
        Some(preview.into_any())
    }

    fn labels(&self) -> Option<AnyView> {
        let chips =
            self.post.content.labels.iter().take(2).map(|label| label_chip(&self.team.settings, label));
        self.shape
            .is_listed()
            .then(|| view! { <span class="card-labels">{chips.collect_view()}</span> }.into_any())
    }
}
