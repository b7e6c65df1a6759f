//! LinkedIn's addresses, and who may call them.

mod errors;
mod posts;
mod uploads;

use percent_encoding::percent_decode_str;
use serde_json::json;

pub use self::errors::too_many;
use self::errors::{denied, error, missing};
use super::{
    exchange::{Answer, Answered, Incoming},
    oauth,
    world::{DAY, Token, World},
};

pub fn answer(world: &mut World, request: &Incoming) -> Answered {
    let segments = request.segments();
    match (request.host.as_str(), request.method.as_str(), segments.as_slice()) {
        ("www.linkedin.com", "POST", ["oauth", "v2", "accessToken"]) => grant(world, request),
        ("www.linkedin.com", "PUT", ["dms-uploads", id]) => {
            uploads::put(world, request, id, &bearer(world, request)?)
        }
        ("www.linkedin.com", "PUT", ["dms-uploads", id, piece]) => {
            uploads::put_piece(world, request, id, piece)
        }
        ("api.linkedin.com", method, path) => api(world, request, method, path),
        _ => Err(missing()),
    }
}

fn api(world: &mut World, request: &Incoming, method: &str, path: &[&str]) -> Answered {
    let token = bearer(world, request)?;
    if path[0] == "rest" {
        let version = request.header("linkedin-version");
        error(400, "VERSION_MISSING", "A version must be present.").unless(!version.is_empty())?;
        error(426, "NONEXISTENT_VERSION", &format!("Requested version {version}01 is not active"))
            .unless(version == world.rules.linkedin_version)?;
        error(400, "ILLEGAL_ARGUMENT", "Rest.li 2.0.0 is needed")
            .unless(request.header("x-restli-protocol-version") == "2.0.0")?;
    }
    error(400, "ILLEGAL_ARGUMENT", "Syntax exception in path variables")
        .unless(!request.path.contains(':') && !request.raw_query.contains(':'))?;
    let decoded = |urn: &str| percent_decode_str(urn).decode_utf8_lossy().into_owned();
    let me = world.profiles[&token.profile].1.clone();
    let (writes_pages, reads_pages) =
        (token.allows("w_organization_social"), token.allows("r_organization_social"));
    let (writes, manages) =
        (writes_pages || token.allows("w_member_social"), token.allows("rw_organization_admin"));
    match (method, path) {
        ("GET", ["v2", "userinfo"]) if token.allows("openid") && token.allows("profile") => {
            Answer::ok(json!({"sub": me.id.strip_prefix("urn:li:person:"), "name": me.name}))
        }
        ("GET", ["rest", "organizationAcls"]) if manages && request.parameter("q") == "roleAssignee" => {
            let role = |role, page: &str| json!({"role": role, "organization": page, "state": "APPROVED"});
            let roles = [role("ADMINISTRATOR", &me.id), role("ANALYST", "urn:li:organization:7")];
            Answer::ok(json!({"elements": roles, "paging": {"links": []}}))
        }
        ("GET", ["rest", "organizations", id]) if manages && me.id == format!("urn:li:organization:{id}") => {
            Answer::ok(json!({"localizedName": me.name, "vanityName": me.handle}))
        }
        ("POST", ["rest", "posts"]) if writes => posts::create(world, &me.id, &request.json()),
        ("GET", ["rest", "posts"]) if reads_pages => posts::list(world, &me.id, request),
        ("POST", [root, "socialActions", urn, "comments"]) if writes_pages || (writes && *root == "v2") => {
            posts::comment(world, &me.id, &decoded(urn), &request.json())
        }
        ("GET", ["rest", "socialActions", urn, "comments"]) if reads_pages => {
            posts::comments(world, &decoded(urn))
        }
        ("POST", ["rest", kind @ ("images" | "videos" | "documents")]) if writes => {
            uploads::act(world, &me.id, kind, request)
        }
        ("GET", ["rest", kind @ ("images" | "videos" | "documents"), urn])
            if writes_pages || *kind != "images" =>
        {
            uploads::status(world, &decoded(urn))
        }
        _ => Err(denied()),
    }
}

fn bearer(world: &World, request: &Incoming) -> Result<Token, Answer> {
    let token = world.tokens.get(request.token());
    let token = token.ok_or_else(|| error(401, "INVALID_ACCESS_TOKEN", "Invalid access token"))?;
    error(401, "REVOKED_ACCESS_TOKEN", "The token has been revoked by the user").unless(!token.is_revoked)?;
    error(401, "EXPIRED_ACCESS_TOKEN", "The token has expired").unless(world.now() < token.ends_at)?;
    Ok(token.clone())
}

fn grant(world: &mut World, request: &Incoming) -> Answered {
    Answer::new(401, json!({"error": "invalid_client"})).unless(oauth::names_the_app(request))?;
    let refused = || Answer::new(400, json!({"error": "invalid_request"}));
    let refresh_token = if request.parameter("grant_type") == "refresh_token" {
        request.parameter("refresh_token").to_owned()
    } else {
        let granted = oauth::redeem(world, request).ok_or_else(refused)?;
        if !world.rules.linkedin_gives_refresh_tokens {
            return Answer::ok(oauth::access(world, &granted, 60 * DAY));
        }
        oauth::refresh_token(world, &granted, 365 * DAY)
    };
    let granted = world.refresh_tokens.get(&refresh_token).cloned().ok_or_else(refused)?;
    let left = granted.ends_at.0 - world.now().0;
    refused().unless(left > 0 && !granted.is_revoked)?;
    let mut answer = oauth::access(world, &granted, left.min(60 * DAY));
    (answer["refresh_token"], answer["refresh_token_expires_in"]) = (refresh_token.into(), left.into());
    Answer::ok(answer)
}
