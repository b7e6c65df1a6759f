//! LinkedIn, X and Threads as their documents describe them, on one loopback port that is a server's stand-in.

mod exchange;
mod faults;
mod linkedin;
mod oauth;
mod serving;
mod threads;
mod world;
mod x;

use std::sync::{Arc, MutexGuard};

use postboard::{
    plan::connection::{Remote, Route},
    server::{Clock, NewConnection},
};
use tokio::{net::TcpListener, task::JoinHandle};
use url::Url;

pub use self::{
    faults::{Call, Fault, Request},
    oauth::{APP_ID, APP_SECRET},
    world::{Kind, Published, Rules},
};
use self::{serving::Shared, world::World};

pub struct Fakes {
    /// For `Folder::set_stand_in`.
    pub address: String,
    shared: Arc<Shared>,
    serving: JoinHandle<()>,
}

impl Fakes {
    /// Tokens, uploads and limits run out by `clock`.
    pub async fn start(clock: &Clock) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, shared) = (format!("http://{}", listener.local_addr().unwrap()), Shared::new(clock));
        let router = serving::router(&shared);
        Self {
            address,
            shared,
            serving: tokio::spawn(async { axum::serve(listener, router).await.unwrap() }),
        }
    }

    fn world(&self) -> MutexGuard<'_, World> {
        self.shared.world.lock().unwrap()
    }

    /// A new profile or page. The other methods name it by its `id`.
    pub fn add(&self, kind: Kind, name: &str) -> Remote {
        self.world().add(kind, name)
    }

    /// What signing in now would give, for `Publisher::connect`.
    pub fn connection(&self, remote: &Remote) -> NewConnection {
        let credentials = oauth::credentials(&mut self.world(), &remote.id);
        NewConnection { route: Route::Direct, remote: remote.clone(), credentials, owner: None }
    }

    /// Allows the app as `profile` on the network's page at `address`. Returns where that sends the browser.
    pub fn approve(&self, address: &str, profile: &str) -> Url {
        oauth::approve(&mut self.world(), &address.parse().unwrap(), profile)
    }

    /// Its live posts, replies and comments, the earliest first.
    pub fn published(&self, profile: &str) -> Vec<Published> {
        self.world().live_posts(profile).cloned().collect()
    }

    pub fn texts(&self, profile: &str) -> Vec<String> {
        self.published(profile).into_iter().map(|post| post.text).collect()
    }

    /// As its owner would, on the network itself.
    pub fn post_by_hand(&self, profile: &str, text: &str) {
        self.world().publish(profile, Published { text: text.to_owned(), ..Published::default() });
    }

    pub fn delete(&self, post: &str) {
        self.world().deleted.insert(post.to_owned());
    }

    /// Its access tokens run out now.
    pub fn expire(&self, profile: &str) {
        self.world().expire(profile);
    }

    /// Its owner withdraws the app's access.
    pub fn revoke(&self, profile: &str) {
        self.world().revoke(profile);
    }

    pub fn set(&self, change: impl FnOnce(&mut Rules)) {
        change(&mut self.world().rules);
    }

    /// Adds to the faults that await calls of that kind, one each.
    pub fn fail_next(&self, call: Call, fault: Fault) {
        self.shared.faults.lock().unwrap().waiting.push((call, fault));
    }

    /// `hook` is told of each request as it arrives, and may pick a fault for it. It must not call these fakes.
    pub fn on_request(&self, hook: impl FnMut(&Request) -> Option<Fault> + Send + 'static) {
        self.shared.faults.lock().unwrap().hook = Some(Box::new(hook));
    }

    /// Lets the requests go on that hang now.
    pub fn release(&self) {
        self.shared.release.send_replace(());
    }

    /// How many of that kind have arrived.
    pub fn count(&self, call: Call) -> usize {
        self.shared.faults.lock().unwrap().seen.iter().filter(|seen| **seen == call).count()
    }

    /// Threads fetches files from a server's public address, which leads to `site`, on loopback.
    pub fn fetch_files_from(&self, site: &str) {
        self.world().site = Some(site.to_owned());
    }

    /// Answers a GET for `address`, such as "example.com/page", for a link's card.
    pub fn serve(&self, address: &str, media_type: &'static str, body: impl Into<Vec<u8>>) {
        self.world().pages.insert(address.to_owned(), (media_type, body.into()));
    }
}

impl Drop for Fakes {
    fn drop(&mut self) {
        self.serving.abort();
    }
}
