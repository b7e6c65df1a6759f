//! Signing in and out.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    Json,
    extract::{ConnectInfo, RawQuery, State},
    http::{HeaderMap, header},
    response::{AppendHeaders, IntoResponse, Response},
};
use axum_extra::extract::CookieJar;
use serde_json::json;

use super::{Web, extract::Body};
use crate::{
    plan::{Code, Month, Post, Result, Team},
    server::{
        auth::{BROWSER_SECONDS, SIGN_IN_SECONDS},
        live_updates::Cursor,
    },
    wire::{Join, LinkCheck, LinkFacts, PasswordReset, Session, Setup, SignIn, Visit},
};

/// The query may name a month, or be `today`: public/loader.js asks so for the month in view.
pub async fn show(
    State(web): State<Web>,
    RawQuery(month): RawQuery,
    headers: HeaderMap,
) -> Result<Json<Visit>> {
    // Taken before the team is read, so that the stream brings any change that the answer misses.
    let Cursor { epoch, position, .. } = web.app.live_updates.end_of_log().await?;
    Ok(Json(match web.cookie_caller(&headers).await {
        Ok(caller) => Visit::SignedIn(Session {
            first_month: first_month(&web, &caller.team, month.as_deref()).await?,
            me: caller.person,
            team: caller.team,
            now: web.app.clock.now(),
            epoch,
            position,
            public_url: web.options.public_url.clone(),
        }),
        Err(error) if error.code != Code::SignedOut => return Err(error),
        Err(_) if web.app.auth.has_accounts().await? => Visit::SignedOut,
        Err(_) => Visit::NeedsSetup,
    }))
}

async fn first_month(web: &Web, team: &Team, name: Option<&str>) -> Result<Option<(Month, Vec<Arc<Post>>)>> {
    let month = match name {
        Some("today") => Some(Month::of(team.today(web.app.clock.now()))),
        name => name.and_then(|name| name.parse().ok()),
    };
    let Some(month) = month else { return Ok(None) };
    let span = team.zone.span(month.grid(team.settings.week_starts_on));
    Ok(Some((month, web.app.posts.during(span).await?)))
}

pub async fn sign_in(
    State(web): State<Web>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    Body(attempt): Body<SignIn>,
) -> Result<Response> {
    let address = client_address(peer.ip(), &headers, &web.options.trusted_proxies);
    let secret = web.app.auth.sign_in(attempt, address, browser_secret(&web, &headers).as_deref()).await?;
    signed_in(&web, &headers, &secret).await
}

pub async fn check_link(State(web): State<Web>, Body(link): Body<LinkCheck>) -> Result<Json<LinkFacts>> {
    web.app.auth.check_link(link).await.map(Json)
}

pub async fn set_up(
    State(web): State<Web>,
    headers: HeaderMap,
    Body(setup): Body<Setup>,
) -> Result<Response> {
    signed_in(&web, &headers, &web.app.setup.run(setup).await?).await
}

pub async fn join(State(web): State<Web>, headers: HeaderMap, Body(join): Body<Join>) -> Result<Response> {
    signed_in(&web, &headers, &web.app.auth.join(join).await?).await
}

pub async fn reset_password(
    State(web): State<Web>,
    headers: HeaderMap,
    Body(reset): Body<PasswordReset>,
) -> Result<Response> {
    signed_in(&web, &headers, &web.app.auth.reset_password(reset).await?).await
}

pub async fn sign_out(State(web): State<Web>, headers: HeaderMap) -> Result<Response> {
    end_sign_in(&web, &headers).await?;
    Ok(with_cookies(&web, &headers, vec![(web.cookie_name().to_owned(), "", 0)]))
}

async fn end_sign_in(web: &Web, headers: &HeaderMap) -> Result<()> {
    match web.cookie_caller(headers).await {
        Ok(caller) => web.app.auth.revoke(caller.person.id, caller.secret).await,
        Err(error) if error.code == Code::SignedOut => Ok(()),
        Err(error) => Err(error),
    }
}

/// The new sign-in replaces the one that the browser had.
async fn signed_in(web: &Web, headers: &HeaderMap, secret: &str) -> Result<Response> {
    end_sign_in(web, headers).await?;
    let browser = web.app.auth.remember_browser(secret, browser_secret(web, headers).as_deref()).await?;
    let mut cookies = vec![(web.cookie_name().to_owned(), secret, SIGN_IN_SECONDS)];
    if let Some(secret) = &browser {
        cookies.push((browser_cookie(web), secret, BROWSER_SECONDS));
    }
    Ok(with_cookies(web, headers, cookies))
}

fn browser_cookie(web: &Web) -> String {
    format!("{}-browser", web.cookie_name())
}

fn browser_secret(web: &Web, headers: &HeaderMap) -> Option<String> {
    CookieJar::from_headers(headers).get(&browser_cookie(web)).map(|cookie| cookie.value().to_owned())
}

/// Each proxy adds its own peer at the end. What comes before the last untrusted address is the client's invention.
fn client_address(peer: IpAddr, headers: &HeaderMap, proxies: &[IpAddr]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter();
    let mut forwarded = lines.flat_map(|line| line.as_bytes().split(|byte| *byte == b','));
    let mut address = peer;
    while proxies.contains(&address.to_canonical())
        && let Some(earlier) =
            forwarded.next_back().and_then(|text| str::from_utf8(text).ok()?.trim().parse().ok())
    {
        address = earlier;
    }
    address
}

/// Host-only. `Lax`, so that a link to a post from a chat or a calendar opens signed in.
fn with_cookies(web: &Web, headers: &HeaderMap, cookies: Vec<(String, &str, i64)>) -> Response {
    // The page's own origin shows HTTPS even if the operator has given no public address.
    let is_from_https =
        headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
    let secure = if web.is_https() || is_from_https { "; Secure" } else { "" };
    let lines = cookies.into_iter().map(|(name, secret, seconds)| {
        let line = format!("{name}={secret}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Lax{secure}");
        (header::SET_COOKIE, line)
    });
    (AppendHeaders(lines), Json(json!({"ok": true}))).into_response()
}
