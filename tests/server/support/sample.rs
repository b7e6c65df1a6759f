//! A small team with every kind of row, difference and post field, and reading a team whole.

use std::io::Cursor;

use chrono::Weekday;
use postboard::plan::{
    AccountKey, Action, Field, Media, Network, NewPost, Op, Page, Post, Search, account::AccountChange,
    delivery::GoAhead, media::Placement, slots::Slot, team::SettingsChange,
};
use serde_json::{Value, json};

use super::*;

pub async fn fill(site: &Site, ada: &Caller) {
    let ben = site.member("ben", "editor").await;
    let vi = site.member("vi", "viewer").await;
    let agent = ada.token("Claude", false).await;
    ada.token("Reader", true).await;
    ada.post("/api/invitations", &json!({"name": "Cy", "role": "editor"})).await.ok::<Value>();
    site.cli("user reset-password vi@example.com").ok();
    site.cli("settings set week-start sunday").ok();
    ada.set(SettingsChange::Account(AccountKey::first(Network::Bluesky), AccountChange::On(true))).await;

    let mut png = Cursor::new(Vec::new());
    image::RgbImage::new(4, 3).write_to(&mut png, image::ImageFormat::Png).unwrap();
    let image: Media = ada.post_bytes("/api/images", png.into_inner()).await.ok();
    let post = ada.create(NewPost { labels: vec!["news".into()], ..titled("Café launch 🚀") }).await;
    for op in [
        edit(&post, LINKEDIN, "新製品を発表します"),
        edit(&post, Field::Notes, "A NUL \0 and a \"quote\""),
        Op::AddMedia(image.clone()),
        edit(&post, Field::Alt(image.id), "A square"),
        Op::AddLabel("product".into()),
        Op::RestoreVersion(5),
        Op::Schedule(at("2027-02-01 10:00")),
        Op::SetOwner(Some(ben.session().await.me.id)),
    ] {
        ada.change(post.id, op).await;
    }
    let commented = vi.change(post.id, Op::Comment("Nice".into())).await;
    ben.change(post.id, Op::Approve { seen: commented.revision }).await;
    ada.change(
        post.id,
        Op::MarkPosted { account: AccountKey::X, link: "https://x.test/1".into(), copy: None },
    )
    .await;
    ada.post("/api/presence", &json!({"editor": "0000000001", "post": post.id})).await.ok::<()>();

    let both = [(X, "One".into()), (LINKEDIN, "Two".into())].into();
    let half = ada.create(NewPost { text: both, ..NewPost::default() }).await;
    ada.change(half.id, Op::Approve { seen: 1 }).await;
    ada.change(half.id, mark_posted(AccountKey::X)).await;
    let time = "2026-12-30T10:00:00".parse().ok();
    ada.change(half.id, Op::CorrectPosted { account: AccountKey::X, link: None, time }).await;
    let text = [(LINKEDIN, String::new())].into();
    ada.change(half.id, Op::Edit { base: 1, text, labels: None, starts_version: true }).await;

    let long = ada.create(titled("Too long")).await;
    ada.change(long.id, edit(&long, Field::Copy(AccountKey::first(Network::Bluesky)), &"👨‍👩‍👧‍👦".repeat(130)))
        .await;
    ada.change(long.id, Op::RequestReview).await;
    let disputed = ada.create(titled("Disputed")).await;
    ben.change(disputed.id, Op::RequestChanges("Shorter, please".into())).await;
    ada.change(ada.create(titled("Dropped")).await.id, Op::Trash).await;
    fill_accounts(ada, &ben, image).await;
    fill_publishing(site, ada).await;
    agent.draft("By an agent").await;
    eventually(async || ada.get("/api/tokens").await.text().contains(r#""used_at":1"#)).await;
    let sheet = "Title,Date,Time,X,Labels\nImported,2027-03-13,9:00,Hello,news\n";
    ada.post_bytes("/api/imports/000000000001?name=plan.csv", sheet).await.ok::<Value>();
    ada.post("/api/me/feed", &()).await.ok::<String>();
    let moved = ada.perform(Action::on(disputed.id, Op::Schedule(at("2027-03-01 09:00")))).await;
    ada.undo(&[moved.logged.unwrap()], false).await.ok::<Value>();
}

/// An approved post for several accounts, with all that each can have, and one that was erased.
async fn fill_accounts(ada: &Caller, ben: &Caller, image: Media) {
    let (maya, mastodon) = (
        ada.add_account(Network::Linkedin, "Maya").await,
        ada.add_account(Network::Mastodon, "Example").await,
    );
    for change in
        [AccountChange::Picture(Some(image.id)), AccountChange::Poster(Some(ben.session().await.me.id))]
    {
        ada.set(SettingsChange::Account(maya, change)).await;
    }
    let noon = "12:00:00".parse().unwrap();
    ada.set(SettingsChange::AddSlots(vec![Slot { day: Weekday::Tue, time: noon, account: Some(maya) }]))
        .await;

    let pdf: Media = ada.post_bytes("/api/images", files::pdf(2, 0)).await.ok();
    let video: Media = ada.post_bytes("/api/images", files::MP4.with(&[0; 16])).await.ok();
    let place = |file: &Media, account, part| {
        Op::PlaceMedia(vec![(file.id, Placement { accounts: [account].into(), part })])
    };
    let post = ada.create(titled("For everyone")).await;
    for op in [
        Op::AddAccount(maya),
        Op::AddAccount(mastodon),
        edit(&post, X, "One\n---\nTwo"),
        edit(&post, Field::FirstComment(maya), "The link"),
        edit(&post, Field::ContentWarning(mastodon), "Work"),
        Op::SetTimes { when: Some(at("2027-02-02 10:00")), times: [(maya, Some(noon))].into() },
        Op::AddMedia(pdf.clone()),
        place(&pdf, maya, 0),
        Op::AddMedia(video.clone()),
        place(&video, AccountKey::X, 1),
    ] {
        ada.change(post.id, op).await;
    }
    ben.change(post.id, Op::Approve { seen: ada.stored(post.id).await.revision }).await;

    let secret = ada.change(ada.create(titled("Secret")).await.id, Op::Trash).await;
    ada.delete(&format!("/api/posts/{}", secret.id)).await.ok::<Value>();
}

/// A connection with one post queued and one taken out again, and a sign-in at a network that has only begun.
async fn fill_publishing(site: &Site, ada: &Caller) {
    site.cli("account connect x --webhook http://127.0.0.1:1/hook").ok();
    for title in ["Queued", "Taken out"] {
        let post = ada.create(NewPost { when: Some(at("2027-04-01 10:00")), ..titled(title) }).await;
        ada.change(
            post.id,
            Op::Queue(GoAhead { seen: post.content.seen(&ada.session().await.team), only: None, now: None }),
        )
        .await;
        if title == "Taken out" {
            ada.change(post.id, edit(&post, X, "Changed")).await;
        }
    }
    ada.post("/api/network-apps", &json!({"app": "linkedin", "id": "id", "secret": "secret"}))
        .await
        .ok::<Value>();
    ada.post("/api/connections/linkedin/sign-in", &json!({})).await.ok::<Value>();
}

impl Caller {
    /// Those in the trash too.
    pub async fn every_post(&self) -> Vec<Post> {
        let mut posts = Vec::new();
        for trashed in [false, true] {
            let mut search = Search { limit: 100, ..Search::default() };
            search.filter.trashed = trashed;
            loop {
                let page: Page = self.post("/api/search", &search).await.ok();
                posts.extend(page.posts.iter().map(|post| Post::clone(post)));
                search.after = page.next;
                if search.after.is_none() {
                    break;
                }
            }
        }
        posts
    }

    /// Everything that an admin can read.
    pub async fn everything(&self) -> Value {
        let team = self.session().await.team;
        let mut posts = Vec::new();
        for post in self.every_post().await {
            let id = post.id;
            let mut images = Vec::new();
            let sizes = post.content.media.iter().flat_map(|file| [(file, "original"), (file, "thumbnail")]);
            for (image, size) in sizes.filter(|(file, size)| file.kind.is_image() || *size == "original") {
                let file = self.get(&format!("/api/images/{}/{size}", image.id)).await;
                assert_eq!(file.status, 200);
                images.push(hex::encode(file.bytes));
            }
            posts.push(json!({
                "history": self.get(&format!("/api/posts/{id}/history/{}", post.revision)).await.ok::<Value>(),
                "comments": self.get(&format!("/api/posts/{id}/comments/100")).await.ok::<Value>(),
                "found": self.post("/api/search", &Search { query: post.heading(), limit: 100, ..Search::default() })
                    .await.ok::<Page>().posts.iter().map(|post| post.id).collect::<Vec<_>>(),
                "images": images,
                "post": post,
            }));
        }
        let mut everything = json!({"settings": team.settings, "people": team.people, "posts": posts});
        for list in ["activity", "imports", "invitations", "tokens"] {
            everything[list] = self.get(&format!("/api/{list}")).await.ok();
        }
        everything
    }
}
