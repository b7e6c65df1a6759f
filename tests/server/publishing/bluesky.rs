//! What Bluesky's own server, in the browser tests, cannot be made to show.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use axum::response::{Html, IntoResponse, Response};
use postboard::{
    plan::{
        AccountKey, Network, NewPost, PostId,
        connection::Remote,
        delivery::{Delivery, State},
    },
    server::Credentials,
};
use serde_json::{Value, json};

use super::{
    scripted::{Asked, Scripted, answer, dropped, too_many},
    support::dated,
};
use crate::support::{files::*, *};

/// It has the PDS's rules for records and the size of their blobs.
#[derive(Clone, Default)]
struct Pds {
    records: Arc<Mutex<HashMap<String, Value>>>,
}

impl Pds {
    fn answer(&self, asked: &Asked) -> Response {
        let mut records = self.records.lock().unwrap();
        let found = |key: &str, value: &Value| {
            answer(
                200,
                json!({"uri": format!("at://did:plc:acme/app.bsky.feed.post/{key}"), "cid": "cid", "value": value}),
            )
        };
        match asked.path.rsplit('.').next().unwrap() {
            "getSession" => answer(200, json!({"active": true})),
            "uploadBlob" => answer(200, json!({"blob": {"size": asked.body.len()}})),
            "getServiceAuth" => answer(200, json!({"token": format!("for {}", asked.query["aud"])})),
            "putRecord" => {
                let (key, record) =
                    (asked.json()["rkey"].as_str().unwrap().to_owned(), asked.json()["record"].take());
                if record["embed"]["external"]["thumb"]["size"].as_u64() > Some(1_000_000) {
                    return answer(400, json!({"error": "InvalidRequest", "message": "blob too big"}));
                }
                found(&key, records.entry(key.clone()).or_insert(record))
            }
            "getRecord" => match records.get(&asked.query["rkey"]) {
                Some(record) => found(&asked.query["rkey"], record),
                None => answer(400, json!({"error": "RecordNotFound"})),
            },
            _ => answer(404, Value::Null),
        }
    }
}

struct Bench {
    site: Site,
    ada: Caller,
    key: AccountKey,
    pds: Pds,
    server: Scripted,
}

impl Bench {
    /// `twist` answers instead of the PDS where it will, and for every other host.
    async fn new(twist: impl Fn(&Pds, &Asked) -> Option<Response> + Send + 'static) -> Self {
        let pds = Pds::default();
        let twisted = pds.clone();
        let server =
            Scripted::start(move |asked| twist(&twisted, asked).unwrap_or_else(|| twisted.answer(asked)))
                .await;
        let (site, ada) = Site::calling(&server.address).await;
        let key = ada.add_account(Network::Bluesky, "Acme").await;
        let credentials: Credentials = serde_json::from_value(json!({
            "server": "https://pds.example",
            "token": "first",
            "refresh_token": "refresh",
            "app": {"id": "did:plc:acme", "secret": "aaaa-bbbb-cccc-dddd"},
        }))
        .unwrap();
        let remote = Remote { id: "did:plc:acme".into(), name: "Acme".into(), handle: "acme.example".into() };
        site.connect(key, (credentials, remote)).await;
        Self { site, ada, key, pds, server }
    }

    async fn queue(&self, copy: &str, files: &[Vec<u8>]) -> PostId {
        let mut media = Vec::new();
        for file in files {
            media.push(self.ada.upload(file).await);
        }
        let post = self.ada.create(NewPost { media, ..dated(&[(self.key, copy)]) }).await;
        self.ada.queue(post.id).await.id
    }

    async fn send(&self, copy: &str, files: &[Vec<u8>]) -> Delivery {
        self.site.outcome(&self.ada, self.queue(copy, files).await, self.key).await
    }

    /// In the order of their keys.
    fn records(&self) -> Vec<Value> {
        let mut records = Vec::from_iter(self.pds.records.lock().unwrap().clone());
        records.sort_by(|one, other| one.0.cmp(&other.0));
        records.into_iter().map(|(_, record)| record).collect()
    }
}

fn is(asked: &Asked, method: &str, earlier: usize) -> bool {
    asked.path.ends_with(method) && asked.earlier == earlier
}

#[tokio::test]
async fn a_thread_whose_answers_are_lost_goes_out_once_and_in_order() {
    let bench = Bench::new(|pds, asked| {
        // The first part arrives, and the second does not.
        if is(asked, "putRecord", 0) {
            pds.answer(asked);
        }
        (is(asked, "putRecord", 0) || is(asked, "putRecord", 1)).then(dropped)
    })
    .await;
    assert_eq!(bench.send("One\n---\nTwo\n---\nThree", &[]).await.state, State::Posted);
    assert_eq!(each(&bench.records().into(), "/text"), ["One", "Two", "Three"]);
    let sent = bench.server.asked("putRecord");
    assert_eq!((sent.len(), sent[1].json()), (4, sent[2].json()));
}

#[tokio::test]
async fn a_page_with_a_huge_or_broken_picture_or_none_at_all_never_fails_the_post() {
    let mut huge = std::io::Cursor::new(Vec::new());
    let noisy = image::RgbImage::from_fn(640, 600, |_, _| image::Rgb(rand::random()));
    noisy.write_to(&mut huge, image::ImageFormat::Png).unwrap();
    assert!(huge.get_ref().len() > 1_000_000);
    let bench = Bench::new(move |_, asked| {
        Some(match asked.path.strip_prefix("/acme.com/")? {
            "huge.png" => huge.get_ref().clone().into_response(),
            "endless.png" => vec![0; 11 * MB].into_response(),
            "broken.png" => "not a picture".into_response(),
            "down" => dropped(),
            page => Html(format!("<title>Q&amp;A</title><meta property=og:image content={page}.png>"))
                .into_response(),
        })
    })
    .await;
    let copy = ["huge", "endless", "broken", "down"].map(|page| format!("acme.com/{page}")).join("\n---\n");
    assert_eq!(bench.send(&copy, &[]).await.state, State::Posted);
    let records = bench.records();
    assert_eq!(each(&records.clone().into(), "/embed/external/title"), ["Q&A", "Q&A", "Q&A", "-"]);
    let has_thumb = records.iter().map(|record| record["embed"]["external"]["thumb"].is_object());
    assert_eq!(Vec::from_iter(has_thumb), [true, false, false, false]);
}

#[tokio::test]
async fn a_video_goes_through_the_video_service_even_if_that_has_had_it_before() {
    let bench = Bench::new(|_, asked| {
        Some(match (asked.path.strip_prefix("/video.bsky.app/xrpc/app.bsky.video.")?, asked.earlier) {
            ("uploadVideo", 0) => answer(200, json!({"jobId": "job", "state": "JOB_STATE_CREATED"})),
            ("uploadVideo", 1) => answer(409, json!({"jobId": "job", "error": "already_exists"})),
            ("uploadVideo", _) => answer(401, json!({"error": "unconfirmed_email"})),
            (_, 0) => answer(200, json!({"jobStatus": {"jobId": "job", "state": "JOB_STATE_ENCODING"}})),
            _ => answer(200, json!({"jobStatus": {"jobId": "job", "blob": {"size": 7}}})),
        })
    })
    .await;
    let video = [MP4.with(&noise(2 * MB))];
    for copy in ["Watch", "Again"] {
        assert_eq!(bench.send(copy, &video).await.state, State::Posted);
        bench.site.clock.set(NOW);
    }
    let embed = json!({
        "$type": "app.bsky.embed.video", "video": {"size": 7}, "alt": "", "aspectRatio": {"width": 1920, "height": 1080},
    });
    assert_eq!(Vec::from_iter(bench.records().iter().map(|record| &record["embed"])), [&embed, &embed]);
    let upload = &bench.server.asked("uploadVideo")[0];
    assert_eq!(upload.header("authorization"), "Bearer for did:web:pds.example");
    assert_eq!(upload.header("content-length"), video[0].len().to_string());
    assert!(upload.body == video[0]);

    let refused = bench.send("Once more", &video).await;
    assert_eq!(refused.state, State::Failed);
    assert_says(&refused.reason.unwrap(), &["unconfirmed_email", "email is verified"]);
}

#[tokio::test]
async fn it_waits_for_as_long_as_it_is_told() {
    let reset = utc("2027-01-04 09:20");
    let bench = Bench::new(move |_, asked| {
        is(asked, "putRecord", 0).then(|| too_many("ratelimit-reset", reset.0.to_string()))
    })
    .await;
    let post = bench.queue("Hello", &[]).await;
    assert_eq!(bench.site.outcome(&bench.ada, post, bench.key).await.state, State::Posted);
    assert!(bench.ada.stored(post).await.content.posted[&bench.key].at >= reset);
}

#[tokio::test]
async fn a_session_that_has_ended_is_opened_again_until_the_app_password_is_deleted() {
    let bench = Bench::new(|_, asked| {
        let is_last_post = asked.path.ends_with("putRecord") && asked.json()["record"]["text"] == "Last";
        let is_old = asked.path.ends_with("putRecord") && asked.header("authorization") == "Bearer first";
        if is_old || is_last_post || asked.path.ends_with("refreshSession") {
            Some(answer(400, json!({"error": "ExpiredToken"})))
        } else if is(asked, "createSession", 0) {
            Some(answer(200, json!({"accessJwt": "second", "refreshJwt": "another"})))
        } else {
            asked
                .path
                .ends_with("createSession")
                .then(|| answer(401, json!({"error": "AuthenticationRequired"})))
        }
    })
    .await;
    assert_eq!(bench.send("Hello", &[]).await.state, State::Posted);
    let login = bench.server.asked("createSession")[0].json();
    assert_eq!(login, json!({"identifier": "did:plc:acme", "password": "aaaa-bbbb-cccc-dddd"}));

    bench.site.clock.set(NOW);
    let failed = bench.send("Last", &[]).await;
    assert_eq!(failed.state, State::Failed);
    assert_says(&failed.reason.unwrap(), &["no longer takes the app password", "Connect the account again"]);
}

#[tokio::test]
async fn signing_in_leads_to_the_accounts_own_server() {
    let bench = Bench::new(|_, asked| {
        let service = json!([{"id": "#atproto_pds", "serviceEndpoint": "https://own.example"}]);
        let session = json!({
            "did": "did:plc:acme", "handle": "acme.example", "accessJwt": "a", "refreshJwt": "r",
            "didDoc": {"service": service},
        });
        (asked.path == "/entry.example/xrpc/com.atproto.server.createSession").then(|| answer(200, session))
    })
    .await;
    let connect =
        "account connect bluesky --server https://entry.example --handle @acme.example --secret-stdin";
    let mut command = postboard(bench.site.folder.path(), connect);
    tokio::task::spawn_blocking(move || run(&mut command, "aaaa-bbbb-cccc-dddd\n")).await.unwrap().ok();
    assert_eq!(bench.server.asked("createSession")[0].json()["identifier"], "acme.example");
    assert_eq!(bench.send("Hello", &[]).await.state, State::Posted);
    assert_eq!(bench.server.asked("putRecord")[0].path, "/own.example/xrpc/com.atproto.repo.putRecord");
}
