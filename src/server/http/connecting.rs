//! Connecting accounts, and the address that networks send people back to.

use std::collections::BTreeSet;

use axum::{
    Json,
    extract::{Path, Query, State, rejection::QueryRejection},
    http::{HeaderMap, header},
    response::Redirect,
};

use super::{
    Web,
    errors::no_such_address,
    extract::{Body, parsed},
};
use crate::{
    plan::{Code, Network, Result, UserId},
    server::{auth::Caller, connecting::Callback},
    wire::connecting::{AppCredentials, Choice, ConnectionWarning, PastedSecret, SignInStart, Standing},
};

pub async fn save_app(
    State(web): State<Web>,
    caller: Caller,
    Body(app): Body<AppCredentials>,
) -> Result<Json<()>> {
    web.app.connector.save_app(&caller, app).await.map(Json)
}

pub async fn warnings(State(web): State<Web>, caller: Caller) -> Result<Json<Vec<ConnectionWarning>>> {
    web.app.connector.warnings(&caller).await.map(Json)
}

pub async fn standing(
    State(web): State<Web>,
    caller: Caller,
    Path(key): Path<String>,
) -> Result<Json<Standing>> {
    web.app.connector.standing(&caller, parsed(&key)?).await.map(Json)
}

pub async fn disconnect(State(web): State<Web>, caller: Caller, Path(key): Path<String>) -> Result<Json<()>> {
    web.app.connector.disconnect_as(&caller, parsed(&key)?).await.map(Json)
}

pub async fn begin_sign_in(
    State(web): State<Web>,
    caller: Caller,
    Path(key): Path<String>,
    headers: HeaderMap,
    Body(start): Body<SignInStart>,
) -> Result<Json<String>> {
    // The page's own origin shows HTTPS even if the operator has given no public address.
    let of_page = headers.get(header::ORIGIN).and_then(|origin| origin.to_str().ok()).map(str::to_owned);
    let origin = web.options.public_url.clone().or(of_page).unwrap_or_else(|| web.origin(&headers));
    Ok(Json(web.app.connector.begin_sign_in(&caller, parsed(&key)?, start, &origin).await?.into()))
}

/// A browser sends its `SameSite=Lax` cookie here, since it navigates. The redirect keeps the code out of its history.
pub async fn callback(
    State(web): State<Web>,
    caller: Result<Caller>,
    Path(network): Path<String>,
    query: Result<Query<Callback>, QueryRejection>,
) -> Result<Redirect> {
    let network = Network::from_key(&network).ok_or_else(no_such_address)?;
    let Query(callback) = query.unwrap_or_default();
    let was_awaited = match caller {
        Ok(caller) => web.app.connector.finish_sign_in(&caller, network, &callback).await?,
        Err(error) if error.code == Code::SignedOut => false,
        Err(error) => return Err(error),
    };
    Ok(Redirect::to(&match callback.account() {
        Some(account) if was_awaited => format!("/connect/{account}"),
        Some(account) => format!("/connect/{account}?lapsed"),
        None => "/settings/accounts".to_owned(),
    }))
}

pub async fn try_secret(
    State(web): State<Web>,
    caller: Caller,
    Path(key): Path<String>,
    Body(pasted): Body<PastedSecret>,
) -> Result<Json<()>> {
    web.app.connector.try_secret(&caller, parsed(&key)?, pasted).await.map(Json)
}

pub async fn choose(
    State(web): State<Web>,
    caller: Caller,
    Path(key): Path<String>,
    Body(choice): Body<Choice>,
) -> Result<Json<()>> {
    web.app.connector.choose(&caller, parsed(&key)?, choice).await.map(Json)
}

pub async fn give_up(State(web): State<Web>, caller: Caller, Path(key): Path<String>) -> Result<Json<()>> {
    web.app.connector.give_up(&caller, parsed(&key)?).await.map(Json)
}

pub async fn connect_webhook(
    State(web): State<Web>,
    caller: Caller,
    Path(key): Path<String>,
    Body(url): Body<String>,
) -> Result<Json<String>> {
    web.app.connector.connect_webhook_as(&caller, parsed(&key)?, &url).await.map(Json)
}

pub async fn check(State(web): State<Web>, caller: Caller, Path(key): Path<String>) -> Result<Json<()>> {
    web.app.connector.check(&caller, parsed(&key)?).await.map(Json)
}

pub async fn limit_queuers(
    State(web): State<Web>,
    caller: Caller,
    Path(key): Path<String>,
    Body(queuers): Body<Option<BTreeSet<UserId>>>,
) -> Result<Json<()>> {
    web.app.connector.limit_queuers(&caller, parsed(&key)?, queuers).await.map(Json)
}

pub async fn make_link(
    State(web): State<Web>,
    caller: Caller,
    Path(key): Path<String>,
) -> Result<Json<String>> {
    web.app.connector.make_link(&caller, parsed(&key)?).await.map(Json)
}

pub async fn withdraw_link(
    State(web): State<Web>,
    caller: Caller,
    Path(key): Path<String>,
) -> Result<Json<()>> {
    web.app.connector.withdraw_link(&caller, parsed(&key)?).await.map(Json)
}

pub async fn open_link(
    State(web): State<Web>,
    caller: Caller,
    Path(key): Path<String>,
    Body(secret): Body<String>,
) -> Result<Json<()>> {
    web.app.connector.open_link(&caller, parsed(&key)?, &secret).await.map(Json)
}
