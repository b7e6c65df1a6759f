//! Queueing posts, and waiting for what comes of them.

use std::sync::Arc;

use postboard::{
    plan::{
        AccountKey, Action, Field, NewPost, Op, Post, PostId,
        connection::{Remote, Route},
        delivery::{Delivery, GoAhead, State},
    },
    server::{Credentials, NewConnection},
};

use crate::support::*;

impl Site {
    /// As `with_ada`, with `address` standing in for every host that is not loopback.
    pub async fn calling(address: &str) -> (Self, Caller) {
        let folder = Folder::new().await;
        folder.set_stand_in(address);
        let site = Self::on(folder).await;
        let ada = site.set_up().await;
        (site, ada)
    }

    /// Without signing in at the network.
    pub async fn connect(&self, account: AccountKey, (credentials, remote): (Credentials, Remote)) {
        let new = NewConnection { route: Route::Direct, remote, credentials, owner: None };
        self.app.publisher.connect(account, new).await.unwrap();
    }

    /// Lets the clock run fast until the delivery is no longer under way, and returns it.
    pub async fn outcome(&self, caller: &Caller, post: PostId, account: AccountKey) -> Delivery {
        eventually(async || {
            // Only while no job runs, so that none loses its lease.
            let next = "SELECT CAST(MIN(run_at) AS TEXT) FROM jobs WHERE task LIKE '%deliver%'
                        HAVING COUNT(*) > 0 AND COUNT(lease) = 0";
            let is_done = !caller.delivery(post, account).await.state.is_under_way();
            if !is_done && let Some(next) = self.folder.sql(next).await.pop() {
                self.clock.set(self.clock.now().max(postboard::plan::Instant(next.parse().unwrap())));
            }
            is_done
        })
        .await;
        caller.delivery(post, account).await
    }
}

/// For Mon 2027-01-04 10:00, two days after the tests' clock.
pub fn dated(copy: &[(AccountKey, &str)]) -> NewPost {
    let text = copy.iter().map(|(account, text)| (Field::Copy(*account), (*text).to_owned())).collect();
    NewPost { text, when: Some(at("2027-01-04 10:00")), ..NewPost::default() }
}

impl Caller {
    pub async fn try_queue(&self, post: PostId) -> Response {
        let seen = self.stored(post).await.content.seen(&self.session().await.team);
        self.attempt(Action::on(post, Op::Queue(GoAhead { seen, only: None, now: None }))).await
    }

    pub async fn queue(&self, post: PostId) -> Arc<Post> {
        self.try_queue(post).await.ok::<postboard::plan::Outcome>().posts.remove(0)
    }

    pub async fn try_post_now(&self, post: PostId) -> Response {
        let (seen, now) = (
            self.stored(post).await.content.seen(&self.session().await.team),
            Some(self.session().await.now),
        );
        self.attempt(Action::on(post, Op::Queue(GoAhead { seen, only: None, now }))).await
    }

    pub async fn post_now(&self, post: PostId) -> Arc<Post> {
        self.try_post_now(post).await.ok::<postboard::plan::Outcome>().posts.remove(0)
    }

    pub async fn delivery(&self, post: PostId, account: AccountKey) -> Delivery {
        self.stored(post).await.deliveries.remove(&account).expect("it has no delivery")
    }

    /// Without moving the clock.
    pub async fn wait_for(&self, post: PostId, account: AccountKey, state: State) -> Delivery {
        eventually(async || self.delivery(post, account).await.state == state).await;
        self.delivery(post, account).await
    }
}
