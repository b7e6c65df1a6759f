//! The posts that the palette finds: those with the words in their title first, and those in the trash last.

use std::sync::Arc;

use futures::future::join3;

use crate::{
    client::state::Store,
    plan::{Error, Filter, Page, Post, Result, Search, limits::counted, search::Cursor},
};

const PAGE: usize = 20;
const FROM_THE_TRASH: usize = 3;

#[derive(Clone, Default)]
pub struct Found {
    pub query: String,
    pub posts: Vec<Arc<Post>>,
    pub trashed: Vec<Arc<Post>>,
    all_trashed: usize,
    /// The searches that have more to give, the next one first.
    rest: Vec<Search>,
    error: Option<Error>,
}

impl Found {
    pub async fn search(store: Store, query: String) -> Self {
        let mut found = Self { query: query.clone(), ..Self::default() };
        if query.trim().is_empty() {
            return found;
        }
        let anywhere = Search { query, limit: PAGE, ..Search::default() };
        let in_titles = Search { in_titles_only: true, ..anywhere.clone() };
        let filter = Filter { trashed: true, ..Filter::default() };
        let in_trash = Search { filter, limit: FROM_THE_TRASH, ..anywhere.clone() };
        let (titled, all, trashed) = join3(
            store.search(&in_titles, None),
            store.search(&anywhere, None),
            store.search(&in_trash, None),
        )
        .await;
        found.take(in_titles, titled);
        // The others come only after the last title.
        if found.has_more() {
            found.rest.push(anywhere);
        } else {
            found.take(anywhere, all);
        }
        if let Ok(page) = trashed {
            (found.trashed, found.all_trashed) = (page.posts, page.total);
        }
        found
    }

    pub fn has_more(&self) -> bool {
        !self.rest.is_empty()
    }

    /// A page may hold only posts that were listed for their title, so it goes on until it has a new one.
    pub async fn and_more(mut self, store: Store) -> Self {
        let listed = self.posts.len();
        self.error = None;
        while self.has_more() && self.posts.len() == listed && self.error.is_none() {
            let search = self.rest.remove(0);
            let page = store.search(&search, None).await;
            self.take(search, page);
        }
        self
    }

    fn take(&mut self, search: Search, page: Result<Page>) {
        let after: Option<Cursor> = match page {
            Ok(Page { posts, next, .. }) => {
                let is_new = |post: &Arc<Post>| self.posts.iter().all(|listed| listed.id != post.id);
                let new: Vec<_> = posts.into_iter().filter(is_new).collect();
                self.posts.extend(new);
                next
            }
            Err(error) => {
                self.error = Some(error);
                search.after
            }
        };
        if after.is_some() {
            self.rest.insert(0, Search { after, ..search });
        }
    }

    pub fn note(&self) -> String {
        let unlisted = self.all_trashed - self.trashed.len();
        match &self.error {
            Some(error) => format!("Posts cannot be searched now. {error}"),
            None if unlisted > 0 => {
                format!("The trash has {} with those words.", counted(unlisted, "more post"))
            }
            None if self.query.trim().is_empty() || !self.posts.is_empty() => String::new(),
            None if self.trashed.is_empty() => "No post holds all of those words.".to_owned(),
            None => "Only the trash holds all of those words.".to_owned(),
        }
    }
}
