//! What the imitation of Mastodon, in the browser tests, cannot be made to show.

use std::sync::{Arc, Mutex};

use axum::response::Response;
use postboard::{
    plan::{AccountKey, Network, NewPost, connection::Remote, delivery::State},
    server::Credentials,
};
use serde_json::{Value, json};

use super::{
    scripted::{Asked, Scripted, answer, dropped, too_many},
    support::dated,
};
use crate::support::{files::*, *};

const TOKEN: &str = "the-access-token";

/// A server that ignores idempotency keys, as some do. It already has the same words, from the day before.
#[derive(Clone)]
struct Instance {
    statuses: Arc<Mutex<Vec<Value>>>,
}

impl Instance {
    fn new() -> Self {
        let old = json!({"id": "0", "created_at": "2027-01-01T09:00:00.000Z", "text": "Hello"});
        Self { statuses: Arc::new(Mutex::new(vec![old])) }
    }

    fn answer(&self, asked: &Asked) -> Response {
        let mut statuses = self.statuses.lock().unwrap();
        match Vec::from_iter(asked.path.split('/').skip(4))[..] {
            ["accounts", "verify_credentials"] => answer(200, json!({"id": "7", "username": "acme"})),
            ["accounts", "7", "statuses"] => answer(200, statuses.iter().rev().cloned().collect()),
            ["statuses"] => {
                let (id, new) = (statuses.len().to_string(), asked.json());
                let media = new["media_ids"].as_array().unwrap().iter().map(|id| json!({"id": id}));
                let status = json!({
                    "id": id,
                    "url": format!("https://social.example/@acme/{id}"),
                    "created_at": "2027-01-04T09:10:00.000Z",
                    "text": new["status"],
                    "in_reply_to_id": new["in_reply_to_id"],
                    "media_attachments": Vec::from_iter(media),
                });
                statuses.push(status.clone());
                answer(200, status)
            }
            ["statuses", id, "source"] => answer(200, statuses[id.parse::<usize>().unwrap()].clone()),
            _ => answer(404, json!({"error": "Not found"})),
        }
    }

    fn texts(&self) -> String {
        each(&self.statuses.lock().unwrap()[1..].into(), "/text").join(" ")
    }
}

struct Bench {
    site: Site,
    ada: Caller,
    key: AccountKey,
    instance: Instance,
    server: Scripted,
}

impl Bench {
    /// `twist` answers instead of the server where it will.
    async fn new(twist: impl Fn(&Instance, &Asked) -> Option<Response> + Send + 'static) -> Self {
        let instance = Instance::new();
        let twisted = instance.clone();
        let server =
            Scripted::start(move |asked| twist(&twisted, asked).unwrap_or_else(|| twisted.answer(asked)))
                .await;
        let (site, ada) = Site::calling(&server.address).await;
        let key = ada.add_account(Network::Mastodon, "Acme").await;
        let credentials = Credentials {
            server: "https://social.example".into(),
            token: TOKEN.into(),
            ..Credentials::default()
        };
        let remote = Remote { id: "social.example/7".into(), name: "Acme".into(), handle: "acme".into() };
        site.connect(key, (credentials, remote)).await;
        Self { site, ada, key, instance, server }
    }

    /// Returns once it is no longer under way.
    async fn send(&self, copy: &str, file: Option<&[u8]>) -> (State, String) {
        let media = match file {
            Some(file) => vec![self.ada.upload(file).await],
            None => Vec::new(),
        };
        let post = self.ada.create(NewPost { media, ..dated(&[(self.key, copy)]) }).await.id;
        self.ada.queue(post).await;
        let delivery = self.site.outcome(&self.ada, post, self.key).await;
        (delivery.state, delivery.reason.or(delivery.link).unwrap_or_default())
    }
}

fn is_posting(asked: &Asked) -> bool {
    asked.path.ends_with("/v1/statuses")
}

#[tokio::test]
async fn a_server_error_for_a_post_that_exists_is_not_a_reason_to_post_again() {
    let bench = Bench::new(|instance, asked| {
        is_posting(asked).then(|| {
            // The first is lost on its way there. Each later one is stored, and answered with an error.
            if asked.earlier == 0 {
                return dropped();
            }
            instance.answer(asked);
            answer(500, Value::Null)
        })
    })
    .await;
    let (state, link) = bench.send("Hello\n---\nHello", None).await;
    assert_eq!((state, link.as_str()), (State::Posted, "https://social.example/@acme/1"));
    assert_eq!(bench.instance.texts(), "Hello Hello");
    let sent = bench.server.asked("/v1/statuses");
    let keys = Vec::from_iter(sent.iter().map(|asked| asked.header("idempotency-key")));
    assert!(keys[0] == keys[1] && keys[1] != keys[2], "{keys:?}");
    assert_eq!(sent[2].json()["in_reply_to_id"], "1");
}

#[tokio::test]
async fn a_lost_answer_is_unknown_where_the_posts_cannot_be_read() {
    let bench = Bench::new(|_, asked| match asked.path.ends_with("/7/statuses") {
        true => Some(answer(403, json!({"error": "This action is outside the authorized scopes"}))),
        false => is_posting(asked).then(dropped),
    })
    .await;
    assert_eq!(bench.send("Hello", None).await.0, State::Unknown);
    assert_eq!(bench.server.asked("/v1/statuses").len(), 1);
}

#[tokio::test]
async fn a_video_is_attached_once_it_is_processed_and_finds_its_post_again() {
    let bench = Bench::new(|instance, asked| match asked.path.strip_prefix("/social.example/api/")? {
        "v2/media" => Some(answer(202, json!({"id": "clip"}))),
        "v1/media/clip" => Some(answer(if asked.earlier == 0 { 206 } else { 200 }, json!({"id": "clip"}))),
        "v1/statuses" => {
            instance.answer(asked);
            Some(dropped())
        }
        _ => None,
    })
    .await;
    let video = MP4.with(&noise(MB + 1));
    assert_eq!(bench.send("Watch", Some(&video)).await.0, State::Posted);
    assert_eq!((bench.instance.texts().as_str(), bench.server.asked("/media/clip").len()), ("Watch", 2));
    let form = &bench.server.asked("/v2/media")[0].body;
    let start = form.windows(8).position(|bytes| *bytes == video[..8]).unwrap();
    assert!(form[start..].starts_with(&video));
    assert_says(&String::from_utf8_lossy(&form[..start]), &[".mp4\"", "video/mp4"]);
}

#[tokio::test]
async fn an_image_is_fitted_to_the_servers_own_limits() {
    let bench = Bench::new(|_, asked| match asked.path.strip_prefix("/social.example/api/")? {
        "v2/instance" => {
            Some(answer(200, json!({"configuration": {"media_attachments": {"image_matrix_limit": 500}}})))
        }
        "v2/media" => Some(answer(200, json!({"id": "picture"}))),
        _ => None,
    })
    .await;
    let mut square = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(40, 40).write_to(&mut square, image::ImageFormat::Png).unwrap();
    assert_eq!(bench.send("Look", Some(square.get_ref())).await.0, State::Posted);
    let form = &bench.server.asked("/v2/media")[0].body;
    let start = form.windows(4).position(|bytes| bytes == b"\x89PNG").unwrap();
    assert_eq!(image::load_from_memory(&form[start..]).unwrap().width(), 21);
}

#[tokio::test]
async fn it_waits_when_told_to_and_quotes_a_refusal_without_the_token() {
    let bench = Bench::new(|_, asked| match (is_posting(asked), asked.earlier) {
        (true, 0) => Some(too_many("x-ratelimit-reset", "2027-01-04T09:05:00.000000Z".into())),
        (true, 2) => Some(answer(422, json!({"error": format!("Text is too long for {TOKEN}")}))),
        _ => None,
    })
    .await;
    let (state, reason) = bench.send("One\n---\nTwo", None).await;
    assert!(bench.site.clock.now() >= utc("2027-01-04 09:05"));
    assert_eq!((state, bench.instance.texts().as_str()), (State::Failed, "One"));
    assert_says(&reason, &["not part 2", "social.example refused it: “Text is too long for …”"]);
}
