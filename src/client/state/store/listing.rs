//! A list that the database pages through, and that the store's signals keep current.

use std::sync::Arc;

use leptos::prelude::*;

use super::{Load, sort_posts};
use crate::{
    client::{
        platform::tasks::{self, Tasks},
        state::Store,
    },
    plan::{
        Filter, Post, Search,
        search::{Cursor, Position, Section},
    },
};

const PAGE: usize = 40;

#[derive(Clone, Copy)]
pub struct Listing {
    /// In order.
    pub posts: Memo<Vec<Arc<Post>>>,
    store: Store,
    filter: Memo<Filter>,
    section: Option<Section>,
    progress: RwSignal<Progress>,
    tasks: Tasks,
}

#[derive(Clone, Copy)]
struct Progress {
    /// Tells an answer for an earlier filter from one for this.
    run: u32,
    load: Load,
    reached: Reached,
    /// How many matches lay past the pages, at the last load.
    beyond: usize,
    is_capped: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Reached {
    Nothing,
    UpTo(Cursor),
    End,
}

impl Listing {
    /// The posts that match: all of them, or only the upcoming ones, the drafts or the past ones.
    pub fn new(store: Store, filter: Memo<Filter>, section: Option<Section>) -> Self {
        let start =
            |run| Progress { run, load: Load::Busy, reached: Reached::Nothing, beyond: 0, is_capped: false };
        let progress = RwSignal::new(start(0));
        let reached = Memo::new(move |_| progress.read().reached);
        let posts = Memo::new(move |_| {
            let (team, filter, now, reached) =
                (store.team(), filter.read(), store.ticking_now(), reached.get());
            let is_listed = |post: &&Arc<Post>| {
                let is_reached = match reached {
                    Reached::UpTo(cursor) => Position::of(post, cursor.now) <= cursor.last,
                    _ => true,
                };
                section.is_none_or(|s| Position::of(post, now).section == s)
                    && is_reached
                    && filter.matches(post, &team)
            };
            let mut listed: Vec<Arc<Post>> = store.posts.read().values().filter(is_listed).cloned().collect();
            let place = |post: &Post| (Position::of(post, now), post.id);
            sort_posts(&mut listed, &|one, other| place(one).cmp(&place(other)));
            // Until the first page comes, the held posts that match stand in for it.
            listed.truncate(if reached == Reached::Nothing { PAGE } else { usize::MAX });
            listed
        });
        store.hold(posts);

        let listing = Self { posts, store, filter, section, progress, tasks: Tasks::new() };
        // Whether a post is too long, on a date or to be queued also depends on the settings.
        let settings = Memo::new(move |_| {
            let team = store.team();
            let limits = team.settings.all_accounts().into_iter().map(|account| team.settings.limit(account));
            let connected = team.publishing.connections.keys().copied();
            (team.zone.name.clone(), limits.collect::<Vec<_>>(), connected.collect::<Vec<_>>())
        });
        Effect::new(move || {
            // Read, not just tracked: a memo that has never been read has no sources.
            drop((filter.read(), settings.read()));
            store.loading.era.track();
            progress.update(|progress| *progress = start(progress.run + 1));
            listing.fetch();
        });
        Effect::new(move || {
            store.track_retries();
            if progress.read_untracked().load == Load::Failed {
                listing.load_more();
            }
        });
        listing
    }

    pub fn load(self) -> Load {
        self.progress.read().load
    }

    pub fn has_more(self) -> bool {
        matches!(self.progress.read().reached, Reached::UpTo(_))
    }

    /// Right only if the filter alone keeps to the section.
    pub fn total(self) -> String {
        let Progress { beyond, is_capped, .. } = self.progress.get();
        let total = self.posts.read().len() + beyond;
        format!("{}{}", crate::plan::limits::grouped(total), if is_capped { "+" } else { "" })
    }

    pub fn load_more(self) {
        if self.progress.read_untracked().load != Load::Busy {
            self.progress.write().load = Load::Busy;
            self.fetch();
        }
    }

    fn fetch(self) {
        let Progress { run, reached, .. } = self.progress.get_untracked();
        let after = match reached {
            Reached::UpTo(cursor) => Some(cursor),
            _ => self.section.map(|section| Cursor::start_of(section, self.store.now())),
        };
        let search = Search { filter: self.filter.get_untracked(), limit: PAGE, after, ..Search::default() };
        self.tasks.spawn(async move {
            // The calendar comes first: a list beside it would compete for the frame.
            if reached == Reached::Nothing && matches!(self.section, None | Some(Section::Drafts)) {
                tasks::painted().await;
            }
            let page = self.store.search(&search, None).await;
            if self.progress.read_untracked().run != run {
                return;
            }
            let Ok(page) = page else { return self.progress.write().load = Load::Failed };
            let next =
                page.next.filter(|next| self.section.is_none_or(|section| next.last.section == section));
            let reached = next.map_or(Reached::End, Reached::UpTo);
            self.progress.set(Progress { run, load: Load::Done, reached, beyond: 0, is_capped: false });
            if next.is_some() {
                let beyond = page.total.saturating_sub(self.posts.read_untracked().len());
                self.progress
                    .update(|progress| (progress.beyond, progress.is_capped) = (beyond, page.total_capped));
            }
        });
    }
}
