//! Handing a post to a webhook, its links to the files, and its receiver's reports.

use std::sync::Arc;

use axum::response::Response as Answer;
use base64::{Engine, prelude::BASE64_STANDARD};
use hmac::{Hmac, KeyInit, Mac};
use postboard::plan::{AccountKey, Field, NewPost, PostId, delivery::State};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use super::{
    scripted::{Asked, Scripted, answer, dropped, too_many},
    support::dated,
};
use crate::support::{files::*, *};

const KEY: AccountKey = AccountKey::X;
const PATH: &str = "/hooks/a-secret-path";
const LIVE: &str = "https://x.com/acme/status/1";

struct Bench {
    site: Site,
    ada: Caller,
    receiver: Scripted,
    secret: String,
}

impl Bench {
    /// `script` is given how many posts came before.
    async fn new(script: impl Fn(usize) -> Answer + Send + 'static) -> Self {
        Self::with(Scripted::start(move |asked| script(asked.earlier)).await).await
    }

    async fn with(receiver: Scripted) -> Self {
        let (site, ada) = Site::with_ada().await;
        let secret =
            site.cli(&format!("account connect x --webhook {}{PATH}", receiver.address)).ok().to_owned();
        Self { site, ada, receiver, secret }
    }

    async fn send(&self, new: NewPost) -> (PostId, State) {
        let post = self.ada.create(new).await.id;
        self.ada.queue(post).await;
        (post, self.site.outcome(&self.ada, post, KEY).await.state)
    }

    fn last(&self) -> Asked {
        self.receiver.asked(PATH).pop().unwrap()
    }

    /// Of an address in the last event.
    fn path(&self, pointer: &str) -> String {
        let address = self.last().json().pointer(pointer).unwrap().as_str().unwrap().to_owned();
        address.strip_prefix(&self.site.anonymous.address).unwrap().to_owned()
    }

    async fn report(&self, report: Value) -> String {
        self.site.anonymous.post(&self.path("/data/report_url"), &report).await.verdict()
    }
}

fn hello() -> NewPost {
    dated(&[(KEY, "Hello")])
}

fn taken() -> Answer {
    answer(200, Value::Null)
}

#[tokio::test]
async fn one_signed_event_holds_the_whole_post_and_keeps_its_id_when_it_is_repeated() {
    let bench =
        Bench::new(|earlier| if earlier == 0 { too_many("retry-after", "600".into()) } else { taken() })
            .await;
    let mut new = dated(&[(KEY, "One\n---\nTwo")]);
    new.text.insert(Field::FirstComment(KEY), "Three".into());
    assert_eq!(bench.send(new).await.1, State::HandedOver);

    let [first, second] = &bench.receiver.asked(PATH)[..] else { panic!("not two attempts") };
    let (id, data) = (second.header("webhook-id"), &second.json()["data"]);
    assert_eq!([first.header("webhook-id"), data["id"].as_str().unwrap()], [id, id]);
    let [began, ended] =
        [first, second].map(|asked| asked.header("webhook-timestamp").parse::<i64>().unwrap());
    assert!(ended - began >= 600);
    let key = BASE64_STANDARD.decode(bench.secret.strip_prefix("whsec_").unwrap()).unwrap();
    let signed = Hmac::<sha2::Sha256>::new_from_slice(&key).unwrap().chain_update(format!("{id}.{ended}."));
    let signature = BASE64_STANDARD.encode(signed.chain_update(&second.body).finalize().into_bytes());
    assert_eq!(second.header("webhook-signature"), format!("v1,{signature}"));
    assert_eq!(second.json()["type"], "post.due");
    assert_eq!(each(&data["parts"], "/text"), ["One", "Two"]);
    assert_eq!([&data["text"], &data["first_comment"], &data["account"]["key"]], ["One", "Three", "x"]);

    let seen = bench.ada.get("/api/session").await.text() + &bench.site.contents().await.concat();
    assert!(!seen.contains(PATH) && !seen.contains(&bench.secret));
}

#[tokio::test]
async fn a_link_to_a_file_needs_no_sign_in_cannot_be_changed_and_expires() {
    let bench = Bench::new(|_| taken()).await;
    let (picture, video) = (png(9), MP4.with(&noise(MB + 9)));
    let (image, clip) = (bench.ada.upload(&picture).await, bench.ada.upload(&video).await);
    let (image_id, clip_id) = (image.id.to_string(), clip.id.to_string());
    let post = bench.ada.create(NewPost { media: vec![image], ..hello() }).await;
    bench.ada.post_now(post.id).await;
    bench.ada.wait_for(post.id, KEY, State::HandedOver).await;
    let (stranger, original) = (&bench.site.anonymous, bench.path("/data/media/0/url"));
    assert_eq!(stranger.get(&original).await.bytes, picture);
    let jpeg = stranger.get(&bench.path("/data/media/0/jpeg_url")).await;
    assert_eq!(image::guess_format(&jpeg.bytes).unwrap().to_mime_type(), jpeg.header("content-type"));
    assert_eq!([jpeg.header("content-type"), jpeg.header("cache-control")], ["image/jpeg", "no-store"]);

    let until = original.split('/').nth(3).unwrap();
    for (part, other) in
        [(&*image_id, &*clip_id), (until, "9999999999"), ("original", "fitted"), ("/files/", "/files/00")]
    {
        assert_eq!(stranger.get(&original.replace(part, other)).await.verdict(), "404 not_found", "{other}");
    }

    bench.send(NewPost { media: vec![clip], ..hello() }).await;
    assert_says(&stranger.get(&original).await.message(), &["expired"]);
    let link = bench.path("/data/media/0/url");
    let end = stranger.with_header("range", &format!("bytes={}-", MB - 1)).get(&link).await;
    assert!(end.status == 206 && end.bytes == video[MB - 1..]);
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let head = client.head(format!("{}{link}", stranger.address)).send().await.unwrap();
    assert_eq!(head.headers()["content-length"], video.len().to_string());
}

#[tokio::test]
async fn a_failure_can_be_reported_until_a_link_has_been() {
    let bench = Bench::new(|_| taken()).await;
    let (post, _) = bench.send(hello()).await;
    let (failure, success) =
        (json!({"status": "failed", "reason": "Too tall"}), json!({"status": "posted", "link": LIVE}));
    let forged = bench.path("/data/report_url").replace("/report/", "/report/00");
    assert_eq!(bench.site.anonymous.post(&forged, &failure).await.verdict(), "404 not_found");
    assert_eq!(
        bench.report(json!({"status": "posted", "link": "javascript:1"})).await,
        "400 invalid_input link"
    );
    assert_eq!(bench.report(json!({})).await, "400 invalid_input");

    assert_eq!(bench.report(failure.clone()).await, "200");
    let failed = bench.ada.stored(post).await;
    assert!(failed.content.posted.is_empty() && failed.deliveries[&KEY].state == State::Failed);
    assert_says(failed.deliveries[&KEY].reason.as_ref().unwrap(), &["“Too tall”"]);

    let first = bench.path("/data/report_url");
    bench.ada.post_now(post).await;
    bench.ada.wait_for(post, KEY, State::HandedOver).await;
    assert_eq!(bench.site.anonymous.post(&first, &failure).await.verdict(), "404 not_found");
    assert_eq!(bench.report(success.clone()).await, "200");
    let posted = bench.ada.stored(post).await;
    assert_eq!(posted.content.posted[&KEY].link, LIVE);
    assert_eq!(bench.report(success.clone()).await, "200");
    assert_eq!(bench.report(failure).await, "409 already_posted");
    assert_eq!(bench.ada.stored(post).await, posted);
    bench.site.skip_minutes(8 * 24 * 60);
    assert_eq!(bench.report(success).await, "404 not_found");
}

#[tokio::test]
async fn a_lost_answer_or_a_server_error_is_unknown_until_a_report_comes() {
    let bench = Bench::new(|earlier| if earlier == 0 { dropped() } else { answer(502, Value::Null) }).await;
    for (status, state) in [("posted", State::HandedOver), ("failed", State::Failed)] {
        bench.site.clock.set(NOW);
        let (post, outcome) = bench.send(hello()).await;
        assert_eq!(outcome, State::Unknown);
        assert_eq!(bench.report(json!({"status": status})).await, "200");
        assert_eq!(bench.ada.delivery(post, KEY).await.state, state);
    }
    assert_eq!(bench.receiver.asked(PATH).len(), 2);
}

#[tokio::test]
async fn a_report_that_comes_before_the_answer_stands() {
    let answers = Arc::new(Semaphore::new(0));
    let waiting = answers.clone();
    let receiver = Scripted::slowly(move |asked| {
        let answers = waiting.clone();
        async move {
            answers.acquire().await.unwrap().forget();
            if asked.earlier < 2 { taken() } else { answer(500, Value::Null) }
        }
    });
    let bench = Bench::with(receiver.await).await;
    let reports = [("posted", State::HandedOver), ("failed", State::Failed), ("posted", State::HandedOver)];
    for (earlier, (status, state)) in reports.into_iter().enumerate() {
        let post = bench.ada.create(hello()).await.id;
        bench.ada.post_now(post).await;
        eventually(async || bench.receiver.asked(PATH).len() > earlier).await;
        assert_eq!(bench.report(json!({"status": status, "link": LIVE})).await, "200");
        let reported = bench.ada.delivery(post, KEY).await;
        answers.add_permits(1);
        let jobs = "SELECT task FROM jobs WHERE task LIKE '%deliver%'";
        eventually(async || {
            bench.site.skip_minutes(1);
            bench.site.folder.sql(jobs).await.is_empty()
        })
        .await;
        assert_eq!((reported.state, bench.ada.delivery(post, KEY).await), (state, reported));
    }
}

#[tokio::test]
async fn a_refusal_names_only_the_host_and_a_webhook_that_is_gone_ends_the_connection() {
    let bench = Bench::new(|earlier| answer([404, 410][earlier], json!({"message": PATH}))).await;
    for words in ["HTTP 404", "no longer exists"] {
        bench.site.clock.set(NOW);
        let (post, state) = bench.send(hello()).await;
        let reason = bench.ada.delivery(post, KEY).await.reason.unwrap();
        assert!(state == State::Failed && reason.contains(words) && !reason.contains(PATH), "{reason}");
    }
    bench.site.skip_minutes(25 * 60);
    let next_check = "SELECT CAST(run_at AS TEXT) FROM jobs WHERE task NOT LIKE '%deliver%'";
    let now = bench.site.clock.now().0;
    eventually(async || bench.site.folder.sql(next_check).await[0].parse::<i64>().unwrap() > now + 3_600)
        .await;
    assert!(bench.ada.session().await.team.publishing.connections[&KEY].outage.is_some());
}
