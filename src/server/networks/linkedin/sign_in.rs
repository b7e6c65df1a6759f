//! Getting and keeping a token for LinkedIn, and finding whom it can post as.

use std::collections::BTreeSet;

use async_trait::async_trait;
use reqwest::Method;
use url::Url;

use super::api;
use crate::{
    plan::{Network, connection::Remote},
    server::networks::{Authorization, ClientApp, Credentials, Failure, Session, SignIn, oauth},
};

const MEMBER_SCOPES: &str = "openid profile w_member_social";
const PAGE_SCOPES: &str = "w_organization_social r_organization_social rw_organization_admin";
const ROLES_THAT_POST: [&str; 3] =
    ["ADMINISTRATOR", "CONTENT_ADMINISTRATOR", "DIRECT_SPONSORED_CONTENT_POSTER"];
const DAY: i64 = 24 * 3_600;

pub struct LinkedinSignIn;

#[async_trait]
impl SignIn for LinkedinSignIn {
    fn address(&self, authorization: &Authorization) -> Result<Url, Failure> {
        let scopes = if authorization.is_for_a_page { PAGE_SCOPES } else { MEMBER_SCOPES };
        oauth::consent_address(
            "https://www.linkedin.com/oauth/v2/authorization",
            authorization,
            &[("scope", scopes)],
        )
    }

    async fn exchange(
        &self,
        session: &Session,
        authorization: &Authorization,
        code: &str,
    ) -> Result<(Credentials, Vec<Remote>), Failure> {
        let grant =
            [("grant_type", "authorization_code"), ("code", code), ("redirect_uri", &authorization.callback)];
        let credentials =
            token(session, &authorization.app, &grant, oauth::code_refused(Network::Linkedin)).await?;
        let session = session.with(credentials);
        let remotes =
            if authorization.is_for_a_page { pages(&session).await? } else { vec![member(&session).await?] };
        Ok((session.credentials, remotes))
    }
}

pub async fn renew(session: &Session) -> Result<Credentials, Failure> {
    let Credentials { refresh_token: Some(refresh_token), app: Some(app), .. } = &session.credentials else {
        return Err(Failure::Revoked(
            "The connection has expired, and LinkedIn does not renew it.".to_owned(),
        ));
    };
    let grant = [("grant_type", "refresh_token"), ("refresh_token", refresh_token)];
    token(session, app, &grant, oauth::renewal_refused(Network::Linkedin)).await
}

pub async fn check(session: &Session, remote: &Remote) -> Result<(), Failure> {
    let is_open = match api::is_page(remote) {
        true => page_urns(session).await?.contains(&remote.id),
        false => member(session).await?.id == remote.id,
    };
    let lost = || {
        Failure::Revoked(format!("Whoever connected it can no longer post as {} on LinkedIn.", remote.name))
    };
    if is_open { Ok(()) } else { Err(lost()) }
}

async fn token(
    session: &Session,
    app: &ClientApp,
    grant: &[(&str, &str)],
    refusal: Failure,
) -> Result<Credentials, Failure> {
    let form = [grant, &[("client_id", &app.id), ("client_secret", &app.secret)]].concat();
    let request = session.outbound.request(Method::POST, "https://www.linkedin.com/oauth/v2/accessToken")?;
    let now = session.clock.now();
    let reply = oauth::granted(api::send(session, request.form(&form)).await?, refusal)?;
    let token_end = oauth::end_of("expires_in", &reply, now).ok_or_else(|| reply.unreadable())?;
    // Only LinkedIn's partners get a refresh token, and no renewal puts its end off.
    let refresh_token = reply.required("/refresh_token").ok();
    let refresh_end =
        oauth::end_of("refresh_token_expires_in", &reply, now).filter(|_| refresh_token.is_some());
    let end = refresh_end.map_or(token_end, |end| end.max(token_end));
    Ok(Credentials {
        server: String::new(),
        token: reply.required("/access_token")?,
        app: refresh_token.is_some().then(|| app.clone()),
        refresh_token,
        renew_at: (end > token_end.plus(DAY)).then(|| token_end.plus(-7 * DAY)),
        ends_at: Some(end),
    })
}

async fn member(session: &Session) -> Result<Remote, Failure> {
    let me = api::get(session, "v2/userinfo").await?;
    let id = format!("urn:li:person:{}", me.required("/sub")?);
    Ok(Remote { id, name: me.text("/name").to_owned(), handle: String::new() })
}

async fn page_urns(session: &Session) -> Result<BTreeSet<String>, Failure> {
    let (mut urns, mut start) = (BTreeSet::new(), 0);
    loop {
        let path = format!(
            "rest/organizationAcls?q=roleAssignee&state=APPROVED&start={start}&count={}",
            api::PAGE_SIZE
        );
        let reply = api::get(session, &path).await?;
        let roles = reply.list("/elements")?;
        for role in roles.iter().filter(|role| ROLES_THAT_POST.iter().any(|name| role["role"] == *name)) {
            // LinkedIn's documents show both names.
            urns.extend(
                role["organization"].as_str().or(role["organizationTarget"].as_str()).map(str::to_owned),
            );
        }
        if roles.is_empty() || !api::has_more(&reply) {
            return Ok(urns);
        }
        start += roles.len();
    }
}

/// One by one, since a new app may not read in batches.
async fn pages(session: &Session) -> Result<Vec<Remote>, Failure> {
    let mut pages = Vec::new();
    for id in page_urns(session).await? {
        let Some(number) = id.strip_prefix(api::PAGE_URN) else { continue };
        let (name, handle) = match api::get(session, &format!("rest/organizations/{number}")).await {
            Ok(page) => (page.required("/localizedName")?, page.text("/vanityName").to_owned()),
            // Only a page's full admins may read it, while others may post.
            Err(Failure::Refused(_)) => (format!("Page {number}"), String::new()),
            Err(failure) => return Err(failure),
        };
        pages.push(Remote { id, name, handle });
    }
    if pages.is_empty() {
        let cause = "That LinkedIn member is an admin of no page. Sign in as one of the page’s admins.";
        return Err(Failure::Refused(cause.to_owned()));
    }
    Ok(pages)
}
