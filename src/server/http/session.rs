//! Signing in and out.

use axum::{
    Json,
    extract::State,
    http::{HeaderMap, header},
    response::{IntoResponse, Response},
};
use serde_json::json;

use super::{Web, extract::Body};
use crate::{
    plan::{
        Code, Result,
        wire::{Join, PasswordReset, Session, Setup, SignIn, Visit},
    },
    server::db::{self, secrets::Kind},
};

pub async fn show(State(web): State<Web>, headers: HeaderMap) -> Result<Json<Visit>> {
    // Taken before the team is read, so that the stream brings any change that the answer misses.
    let position = db::counters(&mut *web.app.db.reader().await?).await?.position;
    Ok(Json(match web.cookie_caller(&headers).await {
        Ok(caller) => Visit::SignedIn(Session {
            me: caller.person,
            team: caller.team,
            now: web.app.clock.now(),
            position,
            public_url: web.options.public_url.clone(),
        }),
        Err(error) if error.code != Code::SignedOut => return Err(error),
        Err(_) if db::users::any(&mut *web.app.db.reader().await?).await? => Visit::SignedOut,
        Err(_) => Visit::NeedsSetup,
    }))
}

pub async fn sign_in(State(web): State<Web>, Body(attempt): Body<SignIn>) -> Result<Response> {
    Ok(signed_in(&web, &web.app.sign_in(attempt).await?))
}

pub async fn set_up(State(web): State<Web>, Body(setup): Body<Setup>) -> Result<Response> {
    Ok(signed_in(&web, &web.app.set_up(setup).await?))
}

pub async fn join(State(web): State<Web>, Body(join): Body<Join>) -> Result<Response> {
    Ok(signed_in(&web, &web.app.join(join).await?))
}

pub async fn reset_password(State(web): State<Web>, Body(reset): Body<PasswordReset>) -> Result<Response> {
    Ok(signed_in(&web, &web.app.reset_password(reset).await?))
}

pub async fn sign_out(State(web): State<Web>, headers: HeaderMap) -> Result<Response> {
    match web.cookie_caller(&headers).await {
        Ok(caller) => web.app.revoke(caller.person.id, caller.secret).await?,
        Err(error) if error.code != Code::SignedOut => return Err(error),
        Err(_) => {}
    }
    Ok(with_cookie(&web, "", 0))
}

pub fn signed_in(web: &Web, secret: &str) -> Response {
    with_cookie(web, secret, Kind::SignIn.lifetime())
}

/// Host-only. `Lax`, so that a link to a post from a chat or a calendar opens signed in.
fn with_cookie(web: &Web, secret: &str, seconds: i64) -> Response {
    let (name, secure) = (web.cookie_name(), if web.is_https() { "; Secure" } else { "" });
    let cookie = format!("{name}={secret}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}");
    ([(header::SET_COOKIE, cookie)], Json(json!({"ok": true}))).into_response()
}
