//! What every request must pass, and the headers on every answer.

use axum::{
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};
use tower_http::csrf::{CsrfLayer, ProtectionError};
use url::{Host, Url};

use super::Web;
use crate::plan::{Code, Result};

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self'; img-src 'self' data:; media-src 'self'; connect-src 'self'; object-src 'none'; \
    base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

type Refusal = fn(ProtectionError) -> Response;

pub fn refuse_other_sites(web: &Web) -> anyhow::Result<CsrfLayer<Refusal>> {
    let mut csrf = CsrfLayer::new();
    if let Some(origin) = &web.options.public_url {
        csrf = csrf.add_trusted_origin(origin)?;
    }
    let refusal: Refusal = |_| {
        Code::Forbidden
            .because("A page on another site sent this request, so it was refused.")
            .into_response()
    };
    Ok(csrf.with_rejection_response(refusal))
}

/// Keeps out a page whose own name has been pointed at this server. Without a public address, such a name cannot
/// be told from a LAN name; the page then has no cookie, and is a stranger like any other.
pub async fn refuse_other_hosts(State(web): State<Web>, request: Request, next: Next) -> Result<Response> {
    if let Some(public) = &web.options.public_url
        && !matches!(request.uri().path(), "/healthz" | "/readyz")
        && !request.headers().get_all(header::HOST).iter().all(|host| is_ours(host, public))
    {
        return Err(Code::Forbidden.because(format!(
            "This Postboard answers only at {public}. A proxy must pass on the Host header."
        )));
    }
    Ok(next.run(request).await)
}

/// MCP's specification asks for this whatever the host: a rebound page sends its own name as both.
pub fn refuse_other_origins(web: &Web, headers: &HeaderMap) -> Result<()> {
    let is_allowed = |origin: &HeaderValue| {
        let host = origin.to_str().ok().and_then(|origin| origin.split_once("://"));
        let host = host.and_then(|(_, host)| HeaderValue::from_str(host).ok());
        host.is_some_and(|host| is_ours(&host, web.options.public_url.as_deref().unwrap_or_default()))
    };
    if headers.get_all(header::ORIGIN).iter().all(is_allowed) {
        return Ok(());
    }
    Err(Code::Forbidden.because(
        "A page sent this from a name that is not this server's. Its operator can set --public-url.",
    ))
}

/// Nobody else can serve a page from this server's IP address or from `localhost`, and some proxies send those.
fn is_ours(host: &HeaderValue, public: &str) -> bool {
    match Authority::try_from(host.as_bytes()).ok().and_then(|authority| Host::parse(authority.host()).ok()) {
        Some(Host::Domain(name)) => {
            name == "localhost" || Url::parse(public).is_ok_and(|url| url.host_str() == Some(&name))
        }
        address => address.is_some(),
    }
}

pub async fn add_headers(State(web): State<Web>, mut response: Response) -> Response {
    let always = [
        ("cache-control", "no-store"),
        ("content-security-policy", CONTENT_SECURITY_POLICY),
        ("cross-origin-resource-policy", "same-origin"),
        ("referrer-policy", "same-origin"),
        ("x-content-type-options", "nosniff"),
        ("x-frame-options", "DENY"),
    ];
    let on_https = web.is_https().then_some(("strict-transport-security", "max-age=31536000"));
    for (name, value) in always.into_iter().chain(on_https) {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
