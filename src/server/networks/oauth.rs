//! What the networks' OAuth has in common.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use sha2::{Digest, Sha256};
use url::Url;

use super::{Authorization, Failure, reply::Reply};
use crate::plan::{Instant, Network};

/// Where a person allows the app. `more` holds the network's own parameters.
pub fn consent_address(
    page: &str,
    authorization: &Authorization,
    more: &[(&str, &str)],
) -> Result<Url, Failure> {
    let Authorization { app, callback, state, .. } = authorization;
    let usual =
        [("response_type", "code"), ("client_id", &app.id), ("redirect_uri", callback), ("state", state)];
    Url::parse_with_params(page, usual.iter().chain(more))
        .map_err(|_| Failure::Refused("The network’s address is malformed.".to_owned()))
}

/// PKCE's, by the method `S256`.
pub fn challenge(authorization: &Authorization) -> String {
    BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&authorization.verifier))
}

pub fn code_refused(network: Network) -> Failure {
    Failure::Refused(format!(
        "{} did not accept the sign-in. Check the app’s id, its secret and its callback address, and try again.",
        network.name()
    ))
}

pub fn renewal_refused(network: Network) -> Failure {
    Failure::Revoked(format!(
        "{} would not renew the connection: its access was withdrawn, or the app’s secret has changed.",
        network.name()
    ))
}

/// `reply` is a token endpoint's. `refusal` is what it means if that says no.
pub fn granted(reply: Reply, refusal: Failure) -> Result<Reply, Failure> {
    match reply.status {
        _ if reply.is_success() => Ok(reply),
        400 | 401 => Err(refusal),
        429 => Err(reply.slow_down(None)),
        // A 403 may be a firewall's, and says nothing of the grant.
        _ => Err(reply.unreadable()),
    }
}

/// When the lifetime that stands in `field` is over.
pub fn end_of(field: &str, grant: &Reply, now: Instant) -> Option<Instant> {
    grant.json[field].as_i64().map(|seconds| now.plus(seconds))
}
