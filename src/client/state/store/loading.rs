//! Loads what is on screen and its neighbours, and lets go of the rest.

use std::sync::Arc;

use leptos::prelude::*;
use web_sys::AbortSignal;

use super::{Connection, update};
use crate::{
    client::{
        platform::{api, tasks},
        state::Store,
    },
    plan::{Code, DateRange, Month, Page, Post, PostId, Result, Search},
    wire::Activity,
};

/// Searches and other people's changes bring posts too; after this many, the unwanted ones go.
const SLACK: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Load {
    Done,
    Busy,
    Failed,
}

type Months = Vec<(Month, Load)>;
type Holder = Memo<Vec<Arc<Post>>>;

#[derive(Clone, Copy)]
pub struct Loading {
    months: RwSignal<Months>,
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
    pub(super) fn start_with(self, month: Month, posts: Vec<Arc<Post>>) {
        self.change(|replica| replica.learn(posts));
        self.loading.months.set(vec![(month, Load::Done)]);
    }

    /// Loads the posts of `days` for as long as the current owner lives.
    pub fn show_days(self, days: Memo<Option<DateRange>>) {
        let Loading { era, attempt, .. } = self.loading;
        // A month is a different stretch of time in another zone.
        let zone = Memo::new(move |_| self.team().zone.name.clone());
        let mut loaded_for = (era.get_untracked(), zone.get_untracked());
        // At once, so that the request leaves before the calendar is drawn.
        let loading = RenderEffect::new(move |_| {
            attempt.track();
            let start = (era.get(), zone.get());
            let is_fresh = std::mem::replace(&mut loaded_for, start.clone()) == start;
            self.change_months(&|months| months.retain(|(_, load)| is_fresh && *load != Load::Failed));
            let shown: Vec<Month> = days.get().into_iter().flat_map(DateRange::months).collect();
            let has_some = untrack(|| shown.iter().any(|month| self.load_of(month.days()) == Load::Done));
            shown.into_iter().for_each(|month| self.begin_month(month, has_some));
        });
        StoredValue::new_local(loading);
    }

    /// Loads `around` too, and lets go of every other month.
    pub fn hold_days(self, around: Memo<Option<DateRange>>) {
        let (months, is_waiting) = (self.loading.months, StoredValue::new(false));
        Effect::new(move || {
            drop((around.get(), months.read()));
            if is_waiting.try_update_value(|is_waiting| std::mem::replace(is_waiting, true)) == Some(true) {
                return;
            }
            self.tasks.spawn(async move {
                // Reading the neighbours must not hold up the frame that shows the days between them.
                tasks::painted().await;
                is_waiting.set_value(false);
                let wanted: Vec<Month> = around.get().into_iter().flat_map(DateRange::months).collect();
                self.change_months(&|months| {
                    months.retain(|(month, load)| wanted.contains(month) || *load == Load::Busy)
                });
                if months.read().iter().all(|(_, load)| *load != Load::Busy) {
                    self.tidy();
                    wanted.into_iter().for_each(|month| self.begin_month(month, false));
                }
            });
        });
    }

    fn change_months(self, change: &dyn Fn(&mut Months)) {
        let mut months = self.loading.months.get_untracked();
        change(&mut months);
        update(self.loading.months, &months);
    }

    /// With `after_painting`, it leaves the next frame to the posts that are already here.
    fn begin_month(self, month: Month, after_painting: bool) {
        if self.loading.months.read_untracked().iter().all(|(held, _)| *held != month) {
            self.change_months(&|months| months.push((month, Load::Busy)));
            self.tasks.spawn(async move {
                if after_painting {
                    tasks::painted().await;
                }
                self.load_month(month).await;
            });
        }
    }

    async fn load_month(self, month: Month) {
        let (era, _in_flight) = (self.loading.era.get_untracked(), self.loading.in_flight.get_value());
        let posts = self.request::<Vec<Arc<Post>>>(api::get(format!("months/{month}"))).await;
        if era == self.loading.era.get_untracked() {
            let load = posts
                .map_or(Load::Failed, |posts| self.change(|replica| (replica.learn(posts), Load::Done).1));
            self.change_months(&|months| {
                months.iter_mut().filter(|(held, _)| *held == month).for_each(|held| held.1 = load);
            });
        }
    }

    pub fn load_of(self, days: DateRange) -> Load {
        let months = self.loading.months.read();
        days.months()
            .map(|month| months.iter().find(|(held, _)| *held == month).map_or(Load::Busy, |(_, load)| *load))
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
                if self.connection.get_untracked() == Connection::Live
                    && self.replica.read_value().vouches_for(id) =>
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
        let spans: Vec<_> =
            months.read_untracked().iter().map(|(month, _)| zone.span(month.days())).collect();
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
