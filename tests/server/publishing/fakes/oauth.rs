//! The fake networks' consent pages, codes and tokens.

use std::collections::BTreeMap;

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use postboard::server::{ClientApp, Credentials};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use url::Url;

use super::{
    exchange::Incoming,
    world::{Code, DAY, Kind, Token, World},
};

pub const APP_ID: &str = "the-app";
pub const APP_SECRET: &str = "the-apps-secret";

/// The consent page, and the scopes that an app with the right products may ask for.
fn offer(kind: Kind) -> (&'static str, &'static str) {
    const LINKEDIN: &str = "https://www.linkedin.com/oauth/v2/authorization";
    match kind {
        Kind::LinkedinMember => (LINKEDIN, "openid profile w_member_social"),
        Kind::LinkedinPage => (LINKEDIN, "w_organization_social r_organization_social rw_organization_admin"),
        Kind::X => (
            "https://x.com/i/oauth2/authorize",
            "tweet.read tweet.write users.read media.write offline.access",
        ),
        Kind::Threads => (
            "https://threads.net/oauth/authorize",
            "threads_basic threads_content_publish threads_manage_replies threads_read_replies",
        ),
    }
}

fn consent(world: &World, profile: &str, scopes: &str, seconds: i64) -> Token {
    let (scopes, now) = (scopes.split([' ', ',']).map(str::to_owned).collect(), world.now());
    Token {
        profile: profile.to_owned(),
        scopes,
        issued_at: now,
        ends_at: now.plus(seconds),
        is_revoked: false,
    }
}

pub fn approve(world: &mut World, address: &Url, profile: &str) -> Url {
    let (kind, asked) = (world.profiles[profile].0, BTreeMap::from_iter(address.query_pairs().into_owned()));
    let (page, offered) = offer(kind);
    assert_eq!(address.as_str().split('?').next(), Some(page));
    assert_eq!([&asked["response_type"], &asked["client_id"]], ["code", APP_ID]);
    let token = consent(world, profile, &asked["scope"], if kind == Kind::X { 30 } else { 30 * 60 });
    assert!(token.scopes.iter().all(|scope| offered.split(' ').any(|known| known == scope)), "{address}");
    assert!(kind != Kind::X || asked["code_challenge_method"] == "S256");
    let (code, callback) = (format!("code-{}", world.new_id()), asked["redirect_uri"].clone());
    let back = Url::parse_with_params(&callback, [("code", &code), ("state", &asked["state"])]).unwrap();
    world.codes.insert(code, Code { token, callback, challenge: asked.get("code_challenge").cloned() });
    back
}

/// A code works once, for a short while, and only with what it was asked for with.
pub fn redeem(world: &mut World, request: &Incoming) -> Option<Token> {
    let code = world.codes.remove(request.parameter("code"))?;
    let proof = BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(request.parameter("code_verifier")));
    let is_right = request.parameter("grant_type") == "authorization_code"
        && request.parameter("redirect_uri") == code.callback
        && code.challenge.is_none_or(|challenge| challenge == proof);
    (is_right && world.now() < code.token.ends_at).then_some(code.token)
}

pub fn names_the_app(request: &Incoming) -> bool {
    [request.parameter("client_id"), request.parameter("client_secret")] == [APP_ID, APP_SECRET]
}

/// A token endpoint's answer, with an access token like `granted`.
pub fn access(world: &mut World, granted: &Token, seconds: i64) -> Value {
    let (secret, now) = (format!("access-token-{}", world.new_id()), world.now());
    world
        .tokens
        .insert(secret.clone(), Token { issued_at: now, ends_at: now.plus(seconds), ..granted.clone() });
    json!({"access_token": secret, "expires_in": seconds})
}

pub fn refresh_token(world: &mut World, granted: &Token, seconds: i64) -> String {
    let secret = format!("refresh-token-{}", world.new_id());
    world
        .refresh_tokens
        .insert(secret.clone(), Token { ends_at: world.now().plus(seconds), ..granted.clone() });
    secret
}

pub fn credentials(world: &mut World, profile: &str) -> Credentials {
    let (kind, now) = (world.profiles[profile].0, world.now());
    let granted = consent(world, profile, offer(kind).1, 0);
    let (lasts, renew_after, ends_after, refresh_lasts) = match kind {
        Kind::X => (7_200, Some(6_000), None, Some(180 * DAY)),
        Kind::Threads => (60 * DAY, Some(7 * DAY), Some(60 * DAY), None),
        _ if world.rules.linkedin_gives_refresh_tokens => {
            (60 * DAY, Some(53 * DAY), Some(365 * DAY), Some(365 * DAY))
        }
        _ => (60 * DAY, None, Some(60 * DAY), None),
    };
    Credentials {
        server: String::new(),
        token: access(world, &granted, lasts)["access_token"].as_str().unwrap().to_owned(),
        refresh_token: refresh_lasts.map(|seconds| refresh_token(world, &granted, seconds)),
        app: Some(ClientApp { id: APP_ID.to_owned(), secret: APP_SECRET.to_owned() }),
        renew_at: renew_after.map(|seconds| now.plus(seconds)),
        ends_at: ends_after.map(|seconds| now.plus(seconds)),
    }
}
