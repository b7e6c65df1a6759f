//! Threads' addresses, and who may call them.

mod containers;
mod errors;

use serde_json::{Value, json};

use self::errors::{error, invalid};
pub use self::{containers::fetch_file, errors::too_many};
use super::{
    exchange::{Answer, Answered, Incoming},
    oauth::{self, APP_SECRET},
    world::{DAY, Published, World},
};

/// `fetched` is the file that the request names, if that could be had.
pub fn answer(world: &mut World, request: &Incoming, fetched: Option<Vec<u8>>) -> Answered {
    if (request.method.as_str(), request.path.as_str()) == ("POST", "oauth/access_token") {
        error(101, 0, "Error validating application").unless(oauth::names_the_app(request))?;
        let granted = oauth::redeem(world, request).ok_or_else(|| invalid("Invalid verification code"))?;
        return Answer::ok(json!({"access_token": oauth::access(world, &granted, 3_600)["access_token"]}));
    }
    let token =
        world.tokens.get(request.token()).filter(|token| !token.is_revoked && world.now() < token.ends_at);
    let token =
        token.cloned().ok_or_else(|| error(190, 0, &format!("Error validating {}", request.token())))?;
    let (me, grant) = (world.profiles[&token.profile].1.clone(), request.parameter("grant_type"));
    let needs =
        |scope: &str| error(10, 0, "Application does not have permission").unless(token.allows(scope));
    needs("threads_basic")?;
    match (request.method.as_str(), request.segments().as_slice()) {
        ("GET", ["access_token"])
            if grant == "th_exchange_token" && request.parameter("client_secret") == APP_SECRET =>
        {
            Answer::ok(oauth::access(world, &token, 60 * DAY))
        }
        ("GET", ["refresh_access_token"]) if grant == "th_refresh_token" => {
            invalid("The token is less than a day old").unless(world.now() >= token.issued_at.plus(DAY))?;
            Answer::ok(oauth::access(world, &token, 60 * DAY))
        }
        ("GET", ["v1.0", "me"]) => Answer::ok(json!({"id": me.id, "username": me.handle, "name": me.name})),
        ("POST", ["v1.0", user, "threads"]) if *user == me.id => {
            needs("threads_content_publish")?;
            needs(if request.parameter("reply_to_id").is_empty() {
                "threads_basic"
            } else {
                "threads_manage_replies"
            })?;
            containers::create(world, user, request, fetched)
        }
        ("POST", ["v1.0", user, "threads_publish"]) if *user == me.id => {
            needs("threads_content_publish")?;
            containers::publish(world, user, request.parameter("creation_id"))
        }
        ("GET", ["v1.0", user, list @ ("threads" | "replies")]) if *user == me.id => {
            needs(if *list == "replies" { "threads_read_replies" } else { "threads_basic" })?;
            let since = request.parameter("since").parse().unwrap_or(0);
            let posts = world
                .listed_posts(user)
                .filter(|post| post.at.0 >= since && post.parent.is_some() == (*list == "replies"));
            let posts = posts.take(request.parameter("limit").parse().unwrap_or(25).min(100));
            Answer::ok(json!({"data": Vec::from_iter(posts.map(|post| listed(post, &me.handle, request)))}))
        }
        ("GET", ["v1.0", id]) if world.containers.contains_key(*id) => containers::status(world, &me.id, id),
        ("GET", ["v1.0", id]) if let Some(post) = world.live_posts(&me.id).find(|post| post.id == *id) => {
            Answer::ok(listed(post, &me.handle, request))
        }
        _ => Err(invalid("Unsupported request")),
    }
}

/// With only the fields that were asked for. The first hashtag has become the topic, and lost its sign.
fn listed(post: &Published, handle: &str, request: &Incoming) -> Value {
    let fields = [
        ("id", json!(post.id)),
        ("text", json!(post.text.replacen('#', "", 1))),
        ("permalink", json!(format!("https://www.threads.com/@{handle}/post/{}", post.id))),
        ("replied_to", json!({"id": post.parent})),
    ];
    fields
        .into_iter()
        .filter(|(name, _)| request.parameter("fields").split(',').any(|asked| asked == *name))
        .collect()
}
