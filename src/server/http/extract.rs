//! What handlers take from a request: the caller, and a JSON body.

use std::{io::Write, time::Duration};

use axum::{
    Json,
    extract::{FromRequest, FromRequestParts, Request},
    http::request::Parts,
};
use futures::TryStreamExt;
use serde::de::DeserializeOwned;
use tokio::time::{Instant, timeout_at};

use super::{Web, connections::PATIENCE, errors::no_such_address};
use crate::{
    plan::{Code, Error, Result, Role, limits},
    server::{
        auth::Caller,
        spool::{self, Spool},
    },
};

/// How much is read past a limit and thrown away. A client that is still sending would otherwise meet a broken
/// connection instead of the refusal.
const DISCARDED_BYTES: usize = 64 * 1024 * 1024;
/// Slower than any real connection. A body that falls behind this is given up on.
const SLOWEST_BYTES_A_SECOND: u64 = 8 * 1024;

/// A person in the page. A token opens only the tools.
impl FromRequestParts<Web> for Caller {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, web: &Web) -> Result<Self> {
        web.cookie_caller(&parts.headers).await
    }
}

/// An id in an address.
pub fn parsed<T: std::str::FromStr>(id: &str) -> Result<T> {
    id.parse().map_err(|_| no_such_address())
}

/// A JSON body whose refusals are ours.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Web> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, _: &Web) -> Result<Self> {
        let bytes = ordinary_body(request.into_body()).await?;
        let Json(value) =
            Json::from_bytes(&bytes).map_err(|error| Code::InvalidInput.because(error.body_text()))?;
        Ok(Self(value))
    }
}

/// Any body but a file.
pub async fn ordinary_body(body: axum::body::Body) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    receive(body, &mut bytes, limits::REQUEST_BYTES, limits::request_too_large).await.map(|()| bytes)
}

/// A file that an editor sends. Anybody else's is read too, and thrown away.
pub async fn uploaded(
    caller: Result<Caller>,
    body: axum::body::Body,
    most: usize,
    too_large: fn() -> Error,
) -> Result<(Caller, Spool)> {
    match caller.and_then(|caller| caller.role.require(Role::Editor).map(|()| caller)) {
        Ok(caller) => {
            let mut file = spool::new();
            receive(body, &mut file, most, too_large).await.map(|()| (caller, file))
        }
        Err(refusal) => {
            // Whether it arrives whole makes no difference to the answer.
            let _ = receive(body, &mut std::io::sink(), most, too_large).await;
            Err(refusal)
        }
    }
}

async fn receive(
    body: axum::body::Body,
    into: &mut impl Write,
    most: usize,
    too_large: fn() -> Error,
) -> Result<()> {
    let broken = || Code::InvalidInput.because("The request did not arrive whole. Send it again.");
    let start = Instant::now() + PATIENCE;
    let deadline = |arrived: usize| start + Duration::from_secs(arrived as u64 / SLOWEST_BYTES_A_SECOND);
    let (mut chunks, mut arrived) = (body.into_data_stream(), 0);
    while arrived <= most + DISCARDED_BYTES
        && let Some(chunk) = timeout_at(deadline(arrived), chunks.try_next())
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or_else(broken)?
    {
        arrived += chunk.len();
        if arrived <= most {
            into.write_all(&chunk).map_err(spool::failure)?;
        }
    }
    if arrived <= most { Ok(()) } else { Err(too_large()) }
}
