//! Getting and keeping a token for X. It lasts two hours, and each refresh token works once.

use async_trait::async_trait;
use reqwest::Method;
use url::Url;

use super::api;
use crate::{
    plan::{Network, connection::Remote},
    server::networks::{
        Authorization, ClientApp, Credentials, Failure, Session, SignIn, oauth, reply::Reply,
    },
};

const SCOPES: &str = "tweet.read tweet.write users.read media.write offline.access";
/// Long enough for a video's upload to end on the token that it began with.
const MARGIN_SECONDS: i64 = 20 * 60;

pub struct XSignIn;

#[async_trait]
impl SignIn for XSignIn {
    fn address(&self, authorization: &Authorization) -> Result<Url, Failure> {
        let challenge = oauth::challenge(authorization);
        let more = [("scope", SCOPES), ("code_challenge", &challenge), ("code_challenge_method", "S256")];
        oauth::consent_address("https://x.com/i/oauth2/authorize", authorization, &more)
    }

    async fn exchange(
        &self,
        session: &Session,
        authorization: &Authorization,
        code: &str,
    ) -> Result<(Credentials, Vec<Remote>), Failure> {
        let grant = [
            ("grant_type", "authorization_code"),
            ("code", code),
            ("redirect_uri", &authorization.callback),
            ("code_verifier", &authorization.verifier),
        ];
        let session =
            session.with(token(session, &authorization.app, &grant, oauth::code_refused(Network::X)).await?);
        let remote = profile(&session).await?;
        Ok((session.credentials, vec![remote]))
    }
}

pub async fn renew(session: &Session) -> Result<Credentials, Failure> {
    let Credentials { refresh_token: Some(refresh_token), app: Some(app), .. } = &session.credentials else {
        return Err(Failure::Expired);
    };
    let grant = [("grant_type", "refresh_token"), ("refresh_token", refresh_token)];
    token(session, app, &grant, oauth::renewal_refused(Network::X)).await
}

/// X charges for this as one user read, once a day at most.
pub async fn profile(session: &Session) -> Result<Remote, Failure> {
    let me = api::call(session, api::request(session, Method::GET, "users/me")?).await?;
    Ok(Remote {
        id: me.required("/data/id")?,
        name: me.text("/data/name").to_owned(),
        handle: me.text("/data/username").to_owned(),
    })
}

async fn token(
    session: &Session,
    app: &ClientApp,
    grant: &[(&str, &str)],
    refusal: Failure,
) -> Result<Credentials, Failure> {
    let request = session.outbound.request(Method::POST, "https://api.x.com/2/oauth2/token")?;
    let (request, now) = (request.basic_auth(&app.id, Some(&app.secret)).form(grant), session.clock.now());
    let reply = oauth::granted(Reply::to(request, Network::X, session).await?, refusal)?;
    Ok(Credentials {
        server: String::new(),
        token: reply.required("/access_token")?,
        refresh_token: Some(reply.required("/refresh_token")?),
        app: Some(app.clone()),
        renew_at: oauth::end_of("expires_in", &reply, now).map(|end| end.plus(-MARGIN_SECONDS)),
        ends_at: None,
    })
}
