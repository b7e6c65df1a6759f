//! Getting and keeping a token for Threads. It lasts 60 days, and can be renewed only until then.

use async_trait::async_trait;
use reqwest::Method;
use url::Url;

use super::api;
use crate::{
    plan::{Network, connection::Remote},
    server::networks::{Authorization, Credentials, Failure, Session, SignIn, oauth},
};

const SCOPES: &str = "threads_basic,threads_content_publish,threads_manage_replies,threads_read_replies";
/// So a server can be off for seven weeks without losing the connection.
const RENEW_AFTER_SECONDS: i64 = 7 * 24 * 3_600;

pub struct ThreadsSignIn;

#[async_trait]
impl SignIn for ThreadsSignIn {
    fn address(&self, authorization: &Authorization) -> Result<Url, Failure> {
        oauth::consent_address("https://threads.net/oauth/authorize", authorization, &[("scope", SCOPES)])
    }

    async fn exchange(
        &self,
        session: &Session,
        Authorization { app, callback, .. }: &Authorization,
        code: &str,
    ) -> Result<(Credentials, Vec<Remote>), Failure> {
        let request =
            session.outbound.request(Method::POST, &format!("{}/oauth/access_token", api::HOST))?.form(&[
                ("grant_type", "authorization_code"),
                ("code", code),
                ("redirect_uri", callback),
                ("client_id", &app.id),
                ("client_secret", &app.secret),
            ]);
        let brief =
            oauth::granted(api::send(session, request).await?, oauth::code_refused(Network::Threads))?;
        let token = brief.required("/access_token")?;
        let brief = session.with(Credentials { token, app: Some(app.clone()), ..Credentials::default() });
        let grant = [("grant_type", "th_exchange_token"), ("client_secret", &app.secret)];
        let session = session.with(lasting(&brief, "access_token", &grant).await?);
        let remote = profile(&session).await?;
        Ok((session.credentials, vec![remote]))
    }
}

pub async fn renew(session: &Session) -> Result<Credentials, Failure> {
    lasting(session, "refresh_access_token", &[("grant_type", "th_refresh_token")]).await
}

pub async fn profile(session: &Session) -> Result<Remote, Failure> {
    let me = api::call(session, api::reading(session, "me", "id,username,name")?).await?;
    let handle = me.required("/username")?;
    Ok(Remote {
        id: me.required("/id")?,
        name: me.required("/name").unwrap_or_else(|_| handle.clone()),
        handle,
    })
}

/// Trades the session's token for one of 60 days.
async fn lasting(session: &Session, path: &str, grant: &[(&str, &str)]) -> Result<Credentials, Failure> {
    let request = session.outbound.request(Method::GET, &format!("{}/{path}", api::HOST))?;
    let (request, now) =
        (request.query(grant).query(&[("access_token", &session.credentials.token)]), session.clock.now());
    let reply = api::call(session, request).await?;
    Ok(Credentials {
        token: reply.required("/access_token")?,
        renew_at: Some(now.plus(RENEW_AFTER_SECONDS)),
        ends_at: Some(oauth::end_of("expires_in", &reply, now).ok_or_else(|| reply.unreadable())?),
        ..Credentials::default()
    })
}
