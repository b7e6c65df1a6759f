//! Signing in, and staying so. Sign-ins are rationed, so a session is refreshed for as long as it can be.

use reqwest::Method;
use serde_json::{Value, json};

use super::xrpc;
use crate::{
    plan::connection::Remote,
    server::networks::{ClientApp, Credentials, Failure, Session, any_server, reply::Reply},
};

/// A token lasts two hours.
const RENEWAL_SECONDS: i64 = 90 * 60;

/// `server` is where the account signs in, such as bsky.social. Its own PDS may be another.
pub async fn sign_in(
    session: &Session,
    server: &str,
    handle: &str,
    app_password: &str,
) -> Result<(Credentials, Remote), Failure> {
    let login = ClientApp {
        id: handle.trim().trim_start_matches('@').to_owned(),
        secret: app_password.trim().to_owned(),
    };
    let entry = session.with(Credentials {
        server: any_server::origin(server)?,
        app: Some(login.clone()),
        ..Credentials::default()
    });
    let opened = match create(&entry, &login).await {
        Err(Failure::Expired) => Err(Failure::Refused(
            "Bluesky does not know that handle with that app password. Check both, and the server."
                .to_owned(),
        )),
        opened => opened,
    }?;
    let (did, handle) = (opened.required("/did")?, opened.required("/handle")?);
    let mut credentials = tokens(&entry, &opened)?;
    // An account's main password opens far more than posting needs, and is never kept.
    credentials.app = is_app_password(&login.secret).then(|| ClientApp { id: did.clone(), ..login });
    if let Some(server) = own_server(&opened.json["didDoc"]).filter(|own| *own != credentials.server) {
        let own = session.with(Credentials { server, ..credentials.clone() });
        match check(&own).await {
            Ok(()) => credentials = own.credentials,
            // A private PDS may be allowed under another name than the one that it publishes.
            Err(Failure::Refused(_)) => {}
            Err(failure) => return Err(failure),
        }
    }
    let name = display_name(&session.with(credentials.clone()), &did).await.unwrap_or_else(|| handle.clone());
    Ok((credentials, Remote { id: did, name, handle }))
}

pub async fn check(session: &Session) -> Result<(), Failure> {
    let reply = xrpc::call(session, xrpc::query(session, "com.atproto.server.getSession")?).await?;
    if reply.json["active"] == false {
        return Err(Failure::Revoked("The account is not active on Bluesky.".to_owned()));
    }
    Ok(())
}

pub async fn renew(session: &Session) -> Result<Credentials, Failure> {
    let Credentials { refresh_token, app, .. } = &session.credentials;
    let refresh = xrpc::anonymous(session, Method::POST, "com.atproto.server.refreshSession")?;
    let mut renewed =
        xrpc::call(session, refresh.bearer_auth(refresh_token.as_deref().unwrap_or_default())).await;
    // After a restore, the refresh token is one that has been used.
    if let (Err(Failure::Expired), Some(login)) = (&renewed, app) {
        renewed = create(session, login).await;
    }
    match renewed {
        Ok(reply) => tokens(session, &reply),
        Err(Failure::Expired) => {
            Err(Failure::Revoked("Bluesky no longer takes the app password.".to_owned()))
        }
        Err(failure) => Err(failure),
    }
}

async fn create(session: &Session, login: &ClientApp) -> Result<Reply, Failure> {
    let request = xrpc::anonymous(session, Method::POST, "com.atproto.server.createSession")?;
    let body = json!({"identifier": login.id, "password": login.secret});
    let reply = any_server::send(session, request.json(&body)).await?;
    match xrpc::error_of(&reply) {
        "AuthFactorTokenRequired" => Err(Failure::Refused(
            "That is the account’s own password. Make an app password in Bluesky’s settings.".to_owned(),
        )),
        "InvalidRequest" => Err(Failure::Expired),
        _ => xrpc::accepted(session, reply),
    }
}

fn tokens(session: &Session, reply: &Reply) -> Result<Credentials, Failure> {
    Ok(Credentials {
        token: reply.required("/accessJwt")?,
        refresh_token: Some(reply.required("/refreshJwt")?),
        renew_at: Some(session.clock.now().plus(RENEWAL_SECONDS)),
        ..session.credentials.clone()
    })
}

/// Bluesky makes them as four groups of four.
fn is_app_password(password: &str) -> bool {
    password.split('-').map(str::len).eq([4; 4])
}

fn own_server(did_document: &Value) -> Option<String> {
    let is_pds = |service: &&Value| service["id"].as_str().is_some_and(|id| id.ends_with("#atproto_pds"));
    any_server::origin(did_document["service"].as_array()?.iter().find(is_pds)?["serviceEndpoint"].as_str()?)
        .ok()
}

async fn display_name(session: &Session, did: &str) -> Option<String> {
    let profile = [("repo", did), ("collection", "app.bsky.actor.profile"), ("rkey", "self")];
    let request = xrpc::query(session, "com.atproto.repo.getRecord").ok()?.query(&profile);
    xrpc::call(session, request)
        .await
        .ok()?
        .required("/value/displayName")
        .ok()
        .filter(|name| !name.is_empty())
}
