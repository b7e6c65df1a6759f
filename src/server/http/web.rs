//! The server's options and shared state, and what follows from them for a request's headers.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::http::{HeaderMap, HeaderValue, header};
use axum_extra::extract::CookieJar;
use tokio_util::sync::CancellationToken;

use super::{agent::Agent, write_limit::WriteLimit};
use crate::{
    plan::{Channel, Error, Result},
    server::{App, auth::Caller},
};

pub struct Options {
    pub listen: SocketAddr,
    /// A scheme and host, with no path.
    pub public_url: Option<String>,
    pub origin_trial_token: Option<HeaderValue>,
    /// The only peers whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpAddr>,
    /// For one agent; 0 for no limit.
    pub writes_per_minute: usize,
}

/// What every handler is given.
#[derive(Clone)]
pub struct Web {
    pub app: Arc<App>,
    pub options: Arc<Options>,
    pub writes: Arc<WriteLimit>,
    pub stopping: CancellationToken,
}

impl Web {
    pub fn is_https(&self) -> bool {
        self.options.public_url.as_ref().is_some_and(|url| url.starts_with("https:"))
    }

    /// The prefix keeps other hosts of the domain from setting it, and browsers allow it only on HTTPS.
    pub fn cookie_name(&self) -> &'static str {
        if self.is_https() { "__Host-postboard" } else { "postboard" }
    }

    pub async fn cookie_caller(&self, headers: &HeaderMap) -> Result<Caller> {
        let cookies = CookieJar::from_headers(headers);
        let cookie = cookies.get(self.cookie_name()).ok_or_else(Error::signed_out)?;
        self.app.auth.signed_in_caller(cookie.value()).await
    }

    /// `None` if the request has no bearer token.
    pub async fn token_caller(&self, headers: &HeaderMap) -> Option<Result<Caller>> {
        let (scheme, secret) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
        if !scheme.eq_ignore_ascii_case("bearer") {
            return None;
        }
        Some(self.app.auth.token_caller(secret.trim()).await)
    }

    pub fn agent(&self, caller: Caller, channel: Channel, headers: &HeaderMap) -> Agent {
        Agent {
            app: self.app.clone(),
            caller,
            channel,
            origin: self.origin(headers),
            writes: self.writes.clone(),
        }
    }

    pub fn origin(&self, headers: &HeaderMap) -> String {
        let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
        let listen = || self.options.listen.to_string();
        self.options
            .public_url
            .clone()
            .unwrap_or_else(|| format!("http://{}", host.map_or_else(listen, str::to_owned)))
    }
}
