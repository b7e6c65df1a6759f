//! A site with one account that is connected to a fake network.

use std::io::Cursor;

use image::{ImageFormat, RgbImage};
use postboard::plan::{
    AccountKey, Field, NewPost, PostId,
    account::AccountChange,
    connection::{Connection, Remote},
    delivery::{Delivery, State},
    team::SettingsChange,
};

use super::{
    fakes::{Fakes, Kind, Published, Rules},
    support::dated,
};
use crate::support::{files::*, *};

pub const KINDS: [Kind; 4] = [Kind::LinkedinMember, Kind::LinkedinPage, Kind::X, Kind::Threads];

pub struct Rig {
    pub site: Site,
    pub ada: Caller,
    pub fakes: Fakes,
    pub account: AccountKey,
    pub remote: Remote,
}

impl Rig {
    pub async fn new(kind: Kind) -> Self {
        Self::with(kind, |_| {}).await
    }

    pub async fn with(kind: Kind, rules: impl FnOnce(&mut Rules)) -> Self {
        let (folder, clock) = (Folder::new().await, clock_at(NOW));
        let fakes = Fakes::start(&clock).await;
        fakes.set(rules);
        folder.set_stand_in(&fakes.address);
        let site =
            Site::start(folder, clock, |options| options.public_url = Some("https://plan.test".into())).await;
        fakes.fetch_files_from(&site.anonymous.address);
        let (ada, account, remote) =
            (site.set_up().await, AccountKey::first(kind.network()), fakes.add(kind, "Acme"));
        ada.set(SettingsChange::Account(account, AccountChange::On(true))).await;
        site.app.publisher.connect(account, fakes.connection(&remote)).await.unwrap();
        let rig = Self { site, ada, fakes, account, remote };
        rig.checked().await;
        rig
    }

    /// Waits until no job runs or is due, such as a connection's check.
    pub async fn checked(&self) {
        let due =
            format!("SELECT task FROM jobs WHERE lease IS NOT NULL OR run_at <= {}", self.site.clock.now().0);
        eventually(async || self.site.folder.sql(&due).await.is_empty()).await;
    }

    pub async fn skip_days(&self, days: i64) {
        self.site.skip_minutes(days * 24 * 60);
        self.checked().await;
    }

    /// For 10:00, two days from now.
    pub fn copy(&self, text: &str) -> NewPost {
        let day = self.site.clock.now().plus(2 * 24 * 3_600).utc().date();
        NewPost { when: Some(at(&format!("{day} 10:00"))), ..dated(&[(self.account, text)]) }
    }

    pub fn with_comment(&self, text: &str, comment: &str) -> NewPost {
        let mut new = self.copy(text);
        new.text.insert(Field::FirstComment(self.account), comment.to_owned());
        new
    }

    /// Each file comes with its alt text.
    pub async fn with_files(&self, text: &str, files: &[(&[u8], &str)]) -> NewPost {
        let mut new = self.copy(text);
        for (bytes, alt) in files {
            let media = self.ada.upload(bytes).await;
            new.text.insert(Field::Alt(media.id), (*alt).to_owned());
            new.media.push(media);
        }
        new
    }

    /// Presses "Post now", and does not wait.
    pub async fn start(&self, new: NewPost) -> PostId {
        self.ada.post_now(self.ada.create(new).await.id).await.id
    }

    pub async fn outcome(&self, post: PostId) -> Delivery {
        self.site.outcome(&self.ada, post, self.account).await
    }

    pub async fn send(&self, new: NewPost) -> Delivery {
        self.outcome(self.start(new).await).await
    }

    /// Sends it, and returns what that has added on the network.
    pub async fn post(&self, new: NewPost) -> Vec<Published> {
        let before = self.published().len();
        let delivery = self.send(new).await;
        assert_eq!(delivery.state, State::Posted, "{:?}: {:?}", self.account, delivery.reason);
        self.published().split_off(before)
    }

    /// Sends it, and returns why that failed.
    pub async fn failure(&self, new: NewPost) -> String {
        let delivery = self.send(new).await;
        assert_eq!(delivery.state, State::Failed, "{:?}: {:?}", self.account, delivery.reason);
        delivery.reason.unwrap()
    }

    /// Why Queue refuses it.
    pub async fn refusal(&self, new: NewPost) -> String {
        self.ada.try_queue(self.ada.create(new).await.id).await.message()
    }

    pub fn published(&self) -> Vec<Published> {
        self.fakes.published(&self.remote.id)
    }

    pub fn texts(&self) -> Vec<String> {
        self.fakes.texts(&self.remote.id)
    }

    /// As a tab sees it.
    pub async fn connection(&self) -> Connection {
        self.ada.session().await.team.publishing.connections[&self.account].clone()
    }
}

pub fn picture(side: u32, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbImage::new(side, side).write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Five seconds, and more than one piece of an upload.
pub fn video() -> Vec<u8> {
    Movie { ticks: 3_000, ..MP4 }.with(&noise(5 * MB))
}
