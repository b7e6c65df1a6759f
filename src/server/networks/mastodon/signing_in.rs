//! Getting a token, or trying one that a person has made. Each server has its own apps, so one is registered first.

use async_trait::async_trait;
use reqwest::Method;
use url::Url;

use super::api;
use crate::{
    plan::connection::Remote,
    server::networks::{Authorization, ClientApp, Credentials, Failure, Session, SignIn, any_server, oauth},
};

/// Reading is for finding a post whose answer was lost.
const SCOPES: &str = "read:accounts read:statuses write:media write:statuses";

pub struct MastodonSignIn;

fn at(session: &Session, server: &str, credentials: Credentials) -> Result<Session, Failure> {
    Ok(session.with(Credentials { server: any_server::origin(server)?, ..credentials }))
}

pub async fn register(session: &Session, server: &str, callback: &str) -> Result<ClientApp, Failure> {
    let session = &at(session, server, Credentials::default())?;
    let app = [("client_name", "Postboard"), ("redirect_uris", callback), ("scopes", SCOPES)];
    let reply = api::call(session, api::anonymous(session, Method::POST, "/api/v1/apps")?.form(&app)).await?;
    Ok(ClientApp { id: reply.required("/client_id")?, secret: reply.required("/client_secret")? })
}

pub async fn with_token(
    session: &Session,
    server: &str,
    token: &str,
) -> Result<(Credentials, Remote), Failure> {
    let session =
        at(session, server, Credentials { token: token.trim().to_owned(), ..Credentials::default() })?;
    let remote = profile(&session).await?;
    Ok((session.credentials, remote))
}

pub async fn profile(session: &Session) -> Result<Remote, Failure> {
    let reply = api::get(session, "/api/v1/accounts/verify_credentials").await?;
    let user = reply.required("/username")?;
    Ok(Remote {
        // Ids are each server's own.
        id: format!("{}/{}", reply.source, reply.required("/id")?),
        handle: format!("{user}@{}", reply.source),
        name: reply.required("/display_name").ok().filter(|name| !name.is_empty()).unwrap_or(user),
    })
}

/// As its own server knows it.
pub fn account_id(remote: &Remote) -> &str {
    remote.id.rsplit('/').next().unwrap_or_default()
}

#[async_trait]
impl SignIn for MastodonSignIn {
    fn address(&self, authorization: &Authorization) -> Result<Url, Failure> {
        let page = format!("{}/oauth/authorize", any_server::origin(&authorization.server)?);
        let challenge = oauth::challenge(authorization);
        let more = [("scope", SCOPES), ("code_challenge", &challenge), ("code_challenge_method", "S256")];
        oauth::consent_address(&page, authorization, &more)
    }

    async fn exchange(
        &self,
        session: &Session,
        authorization: &Authorization,
        code: &str,
    ) -> Result<(Credentials, Vec<Remote>), Failure> {
        let Authorization { app, server, callback, verifier, .. } = authorization;
        let session = &at(session, server, Credentials { app: Some(app.clone()), ..Credentials::default() })?;
        let request = api::anonymous(session, Method::POST, "/oauth/token")?.form(&[
            ("grant_type", "authorization_code"),
            ("code", code),
            ("client_id", &app.id),
            ("client_secret", &app.secret),
            ("redirect_uri", callback),
            ("code_verifier", verifier),
        ]);
        let reply = any_server::send(session, request).await?;
        if !reply.is_success() {
            let reason = reply.reason("error", session);
            return Err(Failure::Refused(format!(
                "{} refused the sign-in: {reason}. Start again.",
                reply.source
            )));
        }
        let (credentials, remote) = with_token(session, server, &reply.required("/access_token")?).await?;
        Ok((credentials, vec![remote]))
    }
}
