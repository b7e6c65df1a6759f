//! Loads what is on screen and its neighbours, and lets go of the rest.

use std::{collections::BTreeMap, sync::Arc};

use leptos::prelude::*;
use web_sys::AbortSignal;

use super::{Link, Store};
use crate::{
    client::api,
    plan::{Code, DateRange, Month, Page, Post, PostId, Result, Search, wire::Activity},
};

/// Searches and other people's changes bring posts too; after this many, the unwanted ones go.
const SLACK: usize = 500;
const NEIGHBOURS_AFTER_MILLIS: u32 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Load {
    Done,
    Busy,
    Failed,
}

type Holder = Memo<Vec<Arc<Post>>>;

#[derive(Clone, Copy)]
pub struct Loading {
    months: RwSignal<BTreeMap<Month, Load>>,
    /// Rises when everything must be loaded again; an answer to an older request is dropped.
    pub era: RwSignal<u32>,
    /// Rises when what failed to load is worth another try.
    pub attempt: RwSignal<u32>,
    /// Lists that show posts from outside `months`.
    holders: StoredValue<Vec<Holder>>,
    open: StoredValue<Option<PostId>>,
    held_after_tidying: StoredValue<usize>,
    /// Each load in flight holds a clone.
    in_flight: StoredValue<Arc<()>>,
}

impl Loading {
    pub fn new() -> Self {
        Self {
            months: RwSignal::default(),
            era: RwSignal::default(),
            attempt: RwSignal::default(),
            holders: StoredValue::default(),
            open: StoredValue::default(),
            held_after_tidying: StoredValue::default(),
            in_flight: StoredValue::default(),
        }
    }
}

impl Store {
    /// Holds the posts of `days` for as long as the current owner lives.
    pub fn show_days(self, days: Memo<Option<DateRange>>) {
        let Loading { months, era, attempt, .. } = self.loading;
        // A month is a different stretch of time in another zone.
        let zone = Memo::new(move |_| self.team().zone.name.clone());
        let start = Memo::new(move |_| (era.get(), zone.get()));
        let load = move |before: Option<(u32, String)>| {
            attempt.track();
            let (start, shown) =
                (start.get(), days.get().into_iter().flat_map(DateRange::months).collect::<Vec<_>>());
            let neighbours: Vec<Month> = shown
                .first()
                .map(|m| m.plus(-1))
                .into_iter()
                .chain(shown.last().map(|m| m.plus(1)))
                .collect();
            let is_fresh = before.as_ref() == Some(&start);
            months.write().retain(|month, load| {
                is_fresh && *load != Load::Failed && (shown.contains(month) || neighbours.contains(month))
            });
            let (first, then) = (self.begin_months(shown), self.begin_months(neighbours));
            self.tasks.spawn(async move {
                let load_all = |months: Vec<Month>| {
                    futures::future::join_all(months.into_iter().map(|month| self.load_month(month)))
                };
                load_all(first).await;
                // Reading the neighbours must not hold up the frame that shows these days.
                gloo_timers::future::TimeoutFuture::new(NEIGHBOURS_AFTER_MILLIS).await;
                load_all(then).await;
                self.tidy();
            });
            start
        };
        StoredValue::new_local(RenderEffect::new(load));
    }

    fn begin_months(self, mut wanted: Vec<Month>) -> Vec<Month> {
        let mut months = self.loading.months.write();
        wanted.retain(|month| !months.contains_key(month));
        months.extend(wanted.iter().map(|month| (*month, Load::Busy)));
        wanted
    }

    async fn load_month(self, month: Month) {
        if !self.loading.months.read_untracked().contains_key(&month) {
            return;
        }
        let (era, _in_flight) = (self.loading.era.get_untracked(), self.loading.in_flight.get_value());
        let posts = self.request::<Vec<Arc<Post>>>(api::get(format!("months/{month}"))).await;
        if era == self.loading.era.get_untracked() {
            let load = posts
                .map_or(Load::Failed, |posts| self.change(|replica| (replica.learn(posts), Load::Done).1));
            self.loading.months.write().entry(month).and_modify(|state| *state = load);
        }
    }

    pub fn load_of(self, days: DateRange) -> Load {
        let months = self.loading.months.read();
        days.months()
            .map(|month| months.get(&month).copied().unwrap_or(Load::Busy))
            .max()
            .unwrap_or(Load::Done)
    }

    pub fn retry_loading(self) {
        *self.loading.attempt.write() += 1;
    }

    /// Makes the calling effect run again when loading should be tried again.
    pub fn track_retries(self) {
        self.loading.attempt.track();
    }

    pub async fn search(self, search: &Search, cancel: Option<&AbortSignal>) -> Result<Page> {
        self.tidy_if_crowded();
        let (era, _in_flight) = (self.loading.era.get_untracked(), self.loading.in_flight.get_value());
        let page: Page = self.request(api::post("search", search).until(cancel)).await?;
        self.learn_loaded(era, page.posts.clone());
        Ok(page)
    }

    /// From the signals if they hold the post, or else from the server.
    pub async fn load_post(self, id: PostId, cancel: Option<&AbortSignal>) -> Result<Arc<Post>> {
        let held = self.posts.read_untracked().get(&id).cloned();
        match held {
            Some(post)
                if self.link.get_untracked() == Link::Live && self.replica.read_value().vouches_for(id) =>
            {
                Ok(post)
            }
            // With the stream down it may be behind, but it is what the screen shows.
            Some(post) => {
                self.fetch_post(id, cancel).await.or_else(|_| self.check_signed_in().map(|()| post))
            }
            None => self.fetch_post(id, cancel).await,
        }
    }

    async fn fetch_post(self, id: PostId, cancel: Option<&AbortSignal>) -> Result<Arc<Post>> {
        self.tidy_if_crowded();
        let (era, _in_flight) = (self.loading.era.get_untracked(), self.loading.in_flight.get_value());
        let post: Arc<Post> = self.request(api::get(format!("posts/{id}")).until(cancel)).await?;
        self.learn_loaded(era, vec![post.clone()]);
        Ok(post)
    }

    fn learn_loaded(self, era: u32, posts: Vec<Arc<Post>>) {
        if era == self.loading.era.get_untracked() {
            self.change(|replica| replica.learn(posts));
        }
    }

    /// Loads the agents' recent changes while the current owner lives.
    pub(super) fn show_activity(self) {
        Effect::new(move || {
            self.track_retries();
            self.loading.era.track();
            self.tasks.spawn(async move {
                if let Ok(entries) = self.request::<Vec<Activity>>(api::get("activity")).await {
                    self.change(|replica| replica.learn_activity(&entries));
                }
            });
        });
    }

    /// Holds these posts for as long as the current owner lives.
    pub fn hold(self, posts: Holder) {
        self.loading.holders.write_value().retain(|holder| holder.try_read_untracked().is_some());
        self.loading.holders.write_value().push(posts);
    }

    /// Holds the post in the editor, even through a reload.
    pub fn hold_open(self, id: PostId) {
        self.loading.open.set_value(Some(id));
    }

    pub(super) fn tidy_if_crowded(self) {
        if self.posts.read_untracked().len() > self.loading.held_after_tidying.get_value() + SLACK {
            self.tidy();
        }
    }

    fn tidy(self) {
        // An answer on its way may hold an older revision of a post, which only the newer one keeps out.
        if Arc::strong_count(&self.loading.in_flight.read_value()) > 1 {
            return;
        }
        let Loading { months, holders, open, .. } = self.loading;
        let listed =
            holders.get_value().into_iter().filter_map(|holder| holder.try_get_untracked()).flatten();
        let wanted: std::collections::BTreeSet<PostId> =
            listed.map(|post| post.id).chain(open.get_value()).collect();
        let zone = self.team.read_untracked().zone.clone();
        let spans: Vec<_> = months.read_untracked().keys().map(|month| zone.span(month.days())).collect();
        let is_in_view =
            |post: &Post| post.at().is_some_and(|at| spans.iter().any(|span| span.contains(&at)));
        self.change(|replica| replica.forget_unless(|post| is_in_view(post) || wanted.contains(&post.id)));
        self.loading.held_after_tidying.set_value(self.posts.read_untracked().len());
    }

    pub(super) fn reload(self) {
        let open = self.loading.open.get_value();
        let doubted = self.change(|replica| replica.start_over(open.as_slice()));
        *self.loading.era.write() += 1;
        for id in doubted {
            self.tasks.spawn(async move {
                // It was made after the backup that has been restored.
                if self.fetch_post(id, None).await.is_err_and(|error| error.code == Code::NotFound) {
                    self.change(|replica| replica.forget_unless(|post| post.id != id));
                    self.retry_loading();
                }
            });
        }
    }
}
