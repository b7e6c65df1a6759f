//! X's addresses, and who may call them.

mod errors;
mod posts;
mod uploads;

use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::json;

use self::errors::problem;
pub use self::errors::too_many;
use super::{
    exchange::{Answer, Answered, Incoming},
    oauth::{self, APP_ID, APP_SECRET},
    world::{DAY, World},
};

pub fn answer(world: &mut World, request: &Incoming) -> Answered {
    if (request.method.as_str(), request.path.as_str()) == ("POST", "2/oauth2/token") {
        return grant(world, request);
    }
    let token =
        world.tokens.get(request.token()).filter(|token| !token.is_revoked && world.now() < token.ends_at);
    let token = token.cloned().ok_or_else(|| problem(401, "Unauthorized"))?;
    let (me, reads) =
        (world.profiles[&token.profile].1.clone(), token.allows("tweet.read") && token.allows("users.read"));
    match (request.method.as_str(), request.segments().as_slice()) {
        ("GET", ["2", "users", "me"]) if reads => {
            Answer::ok(json!({"data": {"id": me.id, "name": me.name, "username": me.handle}}))
        }
        ("GET", ["2", "users", id, "tweets"]) if reads => posts::timeline(world, id, request),
        ("POST", ["2", "tweets"]) if reads && token.allows("tweet.write") => {
            posts::create(world, &me.id, &request.json())
        }
        (method, ["2", "media", path @ ..]) if token.allows("media.write") => {
            uploads::answer(world, &me.id, method, path, request)
        }
        _ => Err(problem(403, "Forbidden")),
    }
}

fn grant(world: &mut World, request: &Incoming) -> Answered {
    let basic = format!("Basic {}", BASE64_STANDARD.encode(format!("{APP_ID}:{APP_SECRET}")));
    Answer::new(401, json!({"error": "unauthorized_client"}))
        .unless(request.header("authorization") == basic)?;
    let granted = match request.parameter("grant_type") {
        "refresh_token" => world.refresh_tokens.remove(request.parameter("refresh_token")),
        _ => oauth::redeem(world, request),
    };
    let refused =
        json!({"error": "invalid_request", "error_description": "Value passed for the token was invalid."});
    let granted = granted.filter(|granted| !granted.is_revoked && world.now() < granted.ends_at);
    let granted = granted.ok_or_else(|| Answer::new(400, refused))?;
    let mut answer = oauth::access(world, &granted, 7_200);
    if granted.allows("offline.access") {
        answer["refresh_token"] = oauth::refresh_token(world, &granted, 180 * DAY).into();
    }
    Answer::ok(answer)
}
